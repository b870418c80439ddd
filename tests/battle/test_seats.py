"""Each seat and team is what the run made it, on either server."""

import json
import os
import re
import subprocess
import sys
import unittest
from pathlib import Path

from case import BOTS, BUILD, DUEL, PATIENT, SHORT, Case, by_name, faults


class Seats:
    def test_a_bot_gets_no_others_name_team_or_seat_and_cannot_steer(self):
        usurper = self.make_faulty_bot("Usurper", "usurp")
        slow = self.make_real_bot("Slow", "sleep 1")
        result = self.fight(*self.server, *SHORT, "--subject", "gruwel+gruwel", usurper, slow)
        rows = {bot["name"]: (bot["team"], bot["ours"]) for bot in result["bots"]}
        others = {"Usurper": (False, False), "Slow": (False, False)}
        self.assertEqual(rows, {"gruwel+gruwel": (True, True), **others})
        self.assertNotIn("crashed", faults(by_name(result)["Usurper"]))
        self.assertNotIn("error", self.errors)

    def test_five_members_that_join_as_no_team_are_one(self):
        self.make_real_bot("Loner", "unset TEAM_ID TEAM_NAME TEAM_VERSION")
        team = self.make_bot("Five", teamMembers=["Loner"] * 5)
        result = self.fight(*self.server, "--game", "teams", "--brain", "meteor", *SHORT, team)
        rows = {bot["name"]: bot["team"] for bot in result["bots"]}
        self.assertEqual(rows, {"meteor": True, "Five": True})


class Practice(Seats, Case):
    server = PATIENT

    def test_an_awaited_bot_needs_its_secret_and_is_waited_for(self):
        mine = self.make_bot("Mine")
        flags = ["--timeout", "100", "--json", "-", "--wait-for", mine]
        battle = self.start(*DUEL, *flags, mine)
        self.read_until(battle, "Waiting for Mine")
        variables = dict(re.findall(r"(\w+)=(\S+)", battle.stderr.readline()))
        for process in self.survivors():
            self.assertNotRegex(Path(f"/proc/{process}/cmdline").read_text(), "(?i)secret")
        stray = [BUILD / "outlast", "--config", mine / "Mine.json", "--secret", "guess"]
        refused = subprocess.run(stray, env=variables, capture_output=True, check=False)
        self.assertEqual(refused.returncode, 3)
        subprocess.run([sys.executable, BOTS / "faulty.py", "pause"], env=variables, check=True)
        bot = by_name(json.loads(self.finish(battle, 0)[0]))["Mine"]
        self.assertEqual((faults(bot), bot["skipped_turns"] or 0), ({}, 0))


@unittest.skipUnless(os.environ.get("TANK_ROYALE_JARS"), "TANK_ROYALE_JARS is not set")
class Official(Seats, Case):
    server = ("--official", os.environ.get("TANK_ROYALE_JARS"))
