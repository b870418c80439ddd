"""Real battles through the program behind arena/battle. Usage: test_battle.py BUILD_DIR [TEST]"""

import gzip
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

BUILD = Path(sys.argv.pop(1)).resolve()
EXIT_SKIPPED = 77
PATIENT = ["--timeout", "2000"]  # so that a loaded machine makes no bot skip a turn
DUEL = ["--game", "1v1", "--brain", "gruwel", "--rounds", "1"]


class Case(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        self.scratch = self.folder / "scratch"
        self.scratch.mkdir()
        self.environment = {**os.environ, "TMPDIR": str(self.scratch)}

    def start(self, *arguments):
        command = [BUILD / "outlast-battle", *arguments]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(command, env=self.environment, text=True, **pipes)

    def finish(self, battle, status):
        output, errors = battle.communicate()
        self.assertEqual(battle.returncode, status, errors)
        self.assertEqual(self.survivors(), [])
        self.assertEqual(list(self.scratch.iterdir()), [])
        return output, errors

    def survivors(self):
        """The processes that inherited this test's TMPDIR."""
        found = []
        for path in Path("/proc").glob("[0-9]*/environ"):
            try:
                if f"TMPDIR={self.scratch}\0".encode() in path.read_bytes():
                    found.append(path.parent.name)
            except OSError:
                pass
        return found

    def read_until(self, battle, text):
        self.assertTrue(any(text in line for line in battle.stderr), text)

    def fight(self, *arguments):
        output, self.errors = self.finish(self.start("--json", "-", *arguments), 0)
        return json.loads(output)

    def fail_to_fight(self, status, *arguments):
        return self.finish(self.start(*arguments), status)[1]

    def make_bot(self, name, script=None, extension=".sh", **config):
        home = self.folder / "my bots" / name
        home.mkdir(parents=True)
        config = {"name": name, "version": "1", "authors": ["A", "B"], **config}
        (home / f"{name}.json").write_text(json.dumps(config))
        if script:
            (home / f"{name}{extension}").write_text(script)
            (home / f"{name}{extension}").chmod(0o755)
        return home

    def make_real_bot(self, name, first="", **options):
        script = f"#!/bin/sh\n{first}\nexec '{BUILD}/outlast' --brain gruweltje\n"
        return self.make_bot(name, script, **options)

    def make_team(self):
        self.make_real_bot("Member", extension="")
        return self.make_bot("Pair", teamMembers=["Member", "Member"])

    def assert_broken_bot_is_named(self, *flags):
        broken = self.make_bot("Broken", "#!/bin/sh\necho no such library >&2\nexit 1\n", "")
        errors = self.fail_to_fight(1, *flags, "gruwel", broken)
        self.assertRegex(errors, "(?s)Broken .* never joined.*no such library")
        self.assertNotIn("gruwel", errors)


class Practice(Case):
    def test_a_melee_of_ten_ends_in_a_table(self):
        path = self.folder / "result.json"
        battle = self.start("--rounds", "1", "--json", path, "--seed", "1")
        table, progress = self.finish(battle, 0)
        bots = json.loads(path.read_text())["bots"]
        self.assertIn("round 1 of 1", progress)
        self.assertEqual([bot["name"] in table for bot in bots], [True] * 10)
        self.assertEqual(sum(bot["ours"] for bot in bots), 1)
        self.assertAlmostEqual(sum(bot["share"] for bot in bots), 100, 2)

    def test_a_seed_repeats_and_each_battle_is_recorded(self):
        flags = [*DUEL, *PATIENT, "--seed", "5", "--battles", "2", "meteor"]
        first = self.fight(*flags, "--record", self.folder / "games")
        self.assertEqual(first, self.fight(*flags))
        self.assertEqual((first["rounds"], first["bots"][0]["skipped_turns"]), (2, 0))
        games = [gzip.decompress(path.read_bytes()) for path in self.folder.glob("games/*.gz")]
        self.assertEqual([b"GameEndedEvent" in game for game in set(games)], [True, True])

    def test_settings_reach_our_bot_and_not_its_namesake(self):
        feeble = [f"--set=bands.{band}_power=0.1" for band in ("close", "middle", "long")]
        result = self.fight(*DUEL, *PATIENT, *feeble, "--seed", "1", "gruwel")
        damage = {bot["ours"]: bot["bullet_damage"] / bot["hits"] for bot in result["bots"]}
        self.assertLess(damage[True], 1)
        self.assertGreater(damage[False], 1)

    def test_namesakes_keep_the_order_in_which_they_were_listed(self):
        old = self.make_real_bot("Old", "sleep 1")
        new = self.make_real_bot("New")
        (new / "New.json").write_text('{"name": "Old", "version": "2", "authors": ["A"]}')
        bots = self.fight("--brain", "gruwel", "--rounds", "1", old, new, new)["bots"]
        versions = {bot["name"]: bot["version"] for bot in bots if not bot["ours"]}
        self.assertEqual(versions, {"Old": "1", "Old (2)": "2", "Old (3)": "2"})
        self.assertNotIn("warning", self.errors)

    def test_lookalikes_are_told_apart_by_their_directories(self):
        bot = self.make_real_bot("Same")
        copy = shutil.copytree(bot, self.folder / "Same")
        bots = self.fight("--brain", "gruwel", "--rounds", "1", bot, copy)["bots"]
        self.assertIn("Same (my bots/Same)", [bot["name"] for bot in bots])

    def test_a_team_boots_with_the_booters_variables(self):
        notes = self.folder / "notes"
        self.make_real_bot("Member", f'echo "$BOT_AUTHORS/$TEAM_NAME/${{PWD##*/}}" >> {notes}')
        team = self.make_bot("Pair", teamMembers=["Member", "Member"], version="7")
        result = self.fight("--game", "twinduel", "--brain", "gruwel", "--rounds", "1", team)
        rows = {bot["name"]: (bot["team"], bot["ours"]) for bot in result["bots"]}
        self.assertEqual(rows, {"gruwel": (True, True), "Pair": (True, False)})
        self.assertIn("7", [bot["version"] for bot in result["bots"]])
        self.assertEqual(notes.read_text(), "A, B/Pair/Member\n" * 2)

    def test_a_bot_that_ends_before_joining_is_named_with_its_errors(self):
        self.assert_broken_bot_is_named()

    def test_a_bot_that_dawdles_is_named_and_leaves_nothing_behind(self):
        script = "echo thinking >&2\ntrap '' TERM\nsetsid sleep 600 &\nsleep 600\n"
        errors = self.fail_to_fight(1, "--join-timeout", "1", self.make_bot("Slow", script))
        self.assertRegex(errors, "(?s)Slow .* never joined.*thinking")

    def test_ctrl_c_leaves_nothing_behind(self):
        battle = self.start(*DUEL, "--rounds", "1000")
        self.read_until(battle, "round 1 of")
        self.assertEqual(len(self.survivors()), 5)
        battle.send_signal(signal.SIGINT)
        self.finish(battle, 128 + signal.SIGINT)

    def test_a_bot_that_leaves_is_named_and_the_battle_goes_on(self):
        pid_file = self.folder / "pid"
        quitter = self.make_real_bot("Quitter", f"echo $$ > {pid_file}; echo farewell >&2")
        battle = self.start(*DUEL, "--rounds", "1000", quitter)
        self.read_until(battle, "round 1 of")
        os.kill(int(pid_file.read_text()), signal.SIGKILL)
        self.read_until(battle, "warning: Quitter")
        self.read_until(battle, "farewell")
        self.read_until(battle, "round")
        battle.terminate()
        self.finish(battle, 128 + signal.SIGTERM)

    def test_bad_usage_names_its_cause(self):
        broken = self.make_bot("Torn")
        (broken / "Torn.json").write_text('{"name": ')
        for arguments, cause in [
            (["--rounds", "0"], "--rounds"),
            (["nosuch"], 'no brain "nosuch"'),
            (["--set", "nosuch=1"], "nosuch"),
            ([self.folder / "absent"], "absent"),
            ([self.make_bot("Empty")], "Empty.sh"),
            ([broken], "Torn.json"),
            ([self.make_bot("Team", teamMembers=["Missing"])], "Missing"),
            (["--game", "1v1", "gruwel", "meteor"], "one opponent"),
            (["--record", broken / "Torn.json"], "cannot record"),
            (["--official", self.folder], "robocode-tankroyale-server"),
        ]:
            errors = self.fail_to_fight(2, *arguments)
            self.assertIn(cause, errors)
            self.assertNotIn("Booting", errors)


class PythonApi(Case):
    def test_a_bot_on_the_official_api_plays_a_game(self):
        venv = BUILD / "python-api"
        subprocess.run([sys.executable, "-m", "venv", venv], check=True)
        subprocess.run(
            [venv / "bin/pip", "-q", "install", "robocode-tank-royale==1.4.0"], check=True
        )
        notes = self.folder / "notes"
        self.environment["PATH"] = f"{venv}/bin:{os.environ['PATH']}"
        self.environment["SNAKE_NOTES"] = str(notes)
        snake = Path(__file__).parent / "bots/Snake"
        result = self.fight(*DUEL, "--rounds", "2", "--timeout", "200", "--seed", "1", snake)
        self.assertNotIn("warning", self.errors)
        self.assertGreater(next(bot for bot in result["bots"] if not bot["ours"])["shots"], 1)
        told = set(notes.read_text().splitlines()) - {"round 2 ended"}  # it may be stopped first
        self.assertEqual(told, {"fired", "was hit", "round 1 ended"})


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


if __name__ == "__main__":
    if "Official" in sys.argv and not os.environ.get("TANK_ROYALE_JARS"):
        print("TANK_ROYALE_JARS names no folder of official jars")
        sys.exit(EXIT_SKIPPED)
    unittest.main()
