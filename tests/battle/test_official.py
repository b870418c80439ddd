"""Battles on the official server and booter, whose folder TANK_ROYALE_JARS names."""

import os
import unittest

from case import DUEL, Case, by_name


@unittest.skipUnless(os.environ.get("TANK_ROYALE_JARS"), "TANK_ROYALE_JARS is not set")
class Official(Case):
    def test_a_brain_and_a_team_fight_on_the_official_server(self):
        jars = os.environ["TANK_ROYALE_JARS"]
        result = self.fight(
            "--official", jars, "--brain", "gruwel", "--rounds", "1", self.make_team()
        )
        self.assertEqual(result["venue"], "official server")
        rows = {bot["ours"]: (bot["team"], bot["shots"] > 0) for bot in result["bots"]}
        self.assertEqual(rows, {True: (False, True), False: (True, True)})
        self.assertIsNone(result["bots"][0]["skipped_turns"])

    def test_a_bot_that_ends_before_joining_is_named_with_its_errors(self):
        self.assert_broken_bot_is_named("--official", os.environ["TANK_ROYALE_JARS"])

    def test_the_official_booter_starts_a_trusted_bot(self):
        flags = ["--official", os.environ["TANK_ROYALE_JARS"], *DUEL, "--trust", self.folder]
        bot = self.make_real_bot("Mine", folder="bots")
        self.assertIn("Mine", by_name(self.fight(*flags, bot)))
        (bot / "Mine.sh").chmod(0o644)
        errors = self.fail_to_fight(1, *flags, bot)
        self.assertRegex(errors, "(?s)which has no run bit.*never joined, and ended")
