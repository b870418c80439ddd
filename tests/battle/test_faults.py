"""Bots that misbehave, and runs that are cut short: no false result, and nothing lost."""

import json
import os
import resource
import shutil
import signal
import sys
import zipfile

from case import BOTS, BUILD, DUEL, PATIENT, SHORT, Case, by_name, faults, wait_for


class FaultyBots(Case):
    def test_a_crash_is_marked_with_its_cause(self):
        path = self.folder / "result.json"
        crasher = self.make_faulty_bot("Crasher", "crash")
        table, _ = self.finish(self.start(*DUEL, *PATIENT, "--json", path, crasher), 0)
        bots = by_name(json.loads(path.read_text()))
        self.assertRegex(faults(bots["Crasher"])["crashed"], "status 1 in round 1, turn 5: ZeroDiv")
        self.assertEqual(faults(bots["gruwel"]), {})
        self.assertIn("ZeroDivisionError", table)

    def test_a_signal_is_named_whether_or_not_the_bot_is_confined(self):
        bot = self.make_faulty_bot("Wild", "segfault")
        for flags in ([], ["--trust", bot]):
            cause = faults(by_name(self.fight(*DUEL, *PATIENT, *flags, bot))["Wild"])["crashed"]
            self.assertIn("signal 11 (Segmentation fault) in round 1, turn 9: about to fall", cause)

    def test_a_bot_that_throws_and_plays_on_has_not_crashed(self):
        result = self.fight(*DUEL, *PATIENT, self.make_faulty_bot("Thrower", "throw"))
        marks = faults(by_name(result)["Thrower"])
        self.assertEqual(marks, {"threw": "threw in round 1, turn 3: KeyError: 7"})

    def test_rejected_intents_are_marked_with_the_servers_reason(self):
        result = self.fight(*DUEL, "--timeout", "500", self.make_faulty_bot("Nan", "nan"))
        self.assertIn("NaN", faults(by_name(result)["Nan"])["rejected"])
        self.assertRegex(self.errors, "warning: Nan .*rejects")

    def test_a_hung_bot_is_named_long_before_the_round_ends(self):
        battle = self.start(*DUEL, "--timeout", "1000", self.make_faulty_bot("Sleeper", "hang"))
        self.read_until(battle, "practice server")
        self.assertRegex(
            battle.stderr.readline(), "warning: Sleeper .*stopped answering in round 1"
        )
        battle.terminate()
        self.finish(battle, 128 + signal.SIGTERM)

    def test_a_trusted_bot_has_time_to_save_when_the_game_ends(self):
        learner = self.make_faulty_bot("Learner", "save")
        self.fight(*DUEL, "--trust", learner, learner)
        self.assertTrue((learner / "saved").exists())

    def test_logs_keep_all_three_outputs_up_to_a_limit(self):
        logs = self.folder / "logs"
        self.fight(*DUEL, *PATIENT, "--logs", logs, self.make_faulty_bot("Talker", "talk"))
        files = {path.suffix: path.read_text() for path in logs.glob("battle-1/2-Talker.*")}
        self.assertEqual(files[".stdout"], "to stdout\nthe end\n")
        self.assertEqual(files[".console"], "round 1 turn 8: one\nround 1 turn 8: two\n")
        self.assertRegex(files[".stderr"], r"\Afirstx+\n\[\d+ bytes left out\]\nx+last\n\Z")
        self.assertLess(len(files[".stderr"]), 4.01 * 2**20)

    def test_a_flood_of_errors_takes_no_disk(self):
        flooder = self.make_real_bot("Flooder", "head -c 50000000 /dev/zero >&2")
        battle = self.start(*DUEL, "--rounds", "1000", flooder)
        self.read_until(battle, "round 1 of")
        texts = [path for path in self.scratch.rglob("*") if not os.access(path, os.X_OK)]
        self.assertLess(sum(path.stat().st_size for path in texts), 1e6)
        battle.terminate()
        self.finish(battle, 128 + signal.SIGTERM)

    def test_control_characters_never_reach_the_terminal(self):
        name = "A\u009b31m\u202eB\x1b"
        broken = self.make_bot(name, f"#!/bin/sh\necho '{name}' >&2\n")
        flags = ["--rumble", "--game", "1v1", *SHORT, "gruwel", "meteor", broken]
        table, errors = self.finish(self.start(*flags), 0)
        errors += self.fail_to_fight(2, self.folder / name)
        self.assertIn("31m", table)
        self.assertNotRegex(table + errors, "[\u009b\u202e\x1b]")


class Causes(Case):
    def test_the_line_that_an_author_needs_is_given_from_either_stream(self):
        frames = "    at some.Frame(File.java:1)\n" * 200
        outputs = {
            "Sharp": ("/a/b/Sharp.cs(7,20): error CS1002: ; expected\nBuild FAILED.", "no program"),
            "Javac": ("", "J.java:3: error: no symbol\n  ^\n1 error\nerror: compilation failed"),
            "Deep": ("", f'Exception in thread "main" java.io.IOException: no map\n{frames}'),
            "Node": ("", "  throw err;\nError: Cannot find module 'ws'\n    at x\n}\nNode.js v20"),
            "Plain": ("starting", "first words\nlast words"),
        }
        for name, (output, errors) in outputs.items():
            bot = self.make_bot(name, "cat out; cat err >&2; exit 3")
            (bot / "out").write_text(output)
            (bot / "err").write_text(errors)
        flags = ["--rumble", "--game", "1v1", *SHORT, "gruwel", "meteor", bot.parent]
        bots = by_name(self.fight(*flags))
        self.assertEqual(
            {name: bots[name]["left_out"].split("exit status 3: ")[1] for name in outputs},
            {
                "Sharp": "Sharp.cs(7,20): error CS1002: ; expected",
                "Javac": "J.java:3: error: no symbol",
                "Deep": 'Exception in thread "main" java.io.IOException: no map',
                "Node": "Error: Cannot find module 'ws'",
                "Plain": "last words",
            },
        )
        self.assertIn("--trust", self.errors)

    def test_what_a_launcher_leaves_running_counts_only_if_it_succeeded(self):
        failing = self.make_bot("Failing", "sleep 600 >/dev/null 2>&1 &\nexit 1")
        forking = self.make_bot("Forking", f"(sleep 0.5; '{BUILD}/outlast' --brain meteor) &")
        for flags in ([], ["--trust", failing.parent]):
            errors = self.fail_to_fight(1, *DUEL, *flags, failing)
            self.assertIn("never joined, and ended with exit status 1", errors)
            self.assertIn("Forking", by_name(self.fight(*DUEL, *flags, forking)))


class StandInServer(Case):
    def be_refused(self, release, *flags):
        """Returns the run's errors. The server's jar holds only its release."""
        with zipfile.ZipFile(self.folder / "robocode-tankroyale-gui-1.jar", "w") as gui:
            gui.writestr("robocode-tankroyale-server.jar", release)
        java = self.folder / "bin/java"
        java.parent.mkdir(exist_ok=True)
        server = f"'{sys.executable}' '{BOTS}/refusing_server.py'"
        java.write_text(f"#!/bin/sh\nexec {server} $(cat server.jar)")
        java.chmod(0o755)
        self.environment["PATH"] = f"{java.parent}:{os.environ['PATH']}"
        return self.fail_to_fight(1, *DUEL, "--official", self.folder, *flags, "meteor")

    def test_a_server_that_refuses_the_game_ends_the_run_with_its_message(self):
        errors = self.be_refused("1.1.0")
        self.assertIn("refused to start the game: Exception: maxTurnCount is 2147483647", errors)
        self.assertNotIn("TPS", errors)

    def test_a_release_that_waits_for_no_bot_is_slowed_to_the_timeout(self):
        self.assertIn("TPS is 100\n", self.be_refused("0.30.0", "--timeout", "10"))

    def test_a_servers_own_jar_comes_before_the_one_in_the_gui(self):
        (self.folder / "robocode-tankroyale-server-2.jar").write_text("0.35.4")
        self.assertIn("TPS is 30\n", self.be_refused("1.1.0", "--timeout", "1000"))


class Interruptions(Case):
    def setUp(self):
        super().setUp()
        self.path = self.folder / "result.json"
        self.flags = [*DUEL, "--jobs", "1", "--json", self.path]

    def saved_battles(self):
        return json.loads(self.path.read_text())["battles"]

    def test_a_rebuild_changes_nothing_in_a_run(self):
        build = self.folder / "build"
        shutil.copytree(BUILD / "bots/Outlast-meteor", build / "bots/Outlast-meteor")
        for program in ("outlast", "outlast-server", "outlast-battle"):
            shutil.copy(BUILD / program, build)
        opponent = build / "bots/Outlast-meteor"
        battle = self.start(*self.flags, "--battles", "3", opponent, build=build)
        self.read_until(battle, "practice server")
        shutil.rmtree(build)
        self.finish(battle, 0)
        self.assertEqual(self.saved_battles(), 3)

    def test_a_trusted_bot_that_is_edited_ends_the_run(self):
        mine = self.make_real_bot("Mine")
        battle = self.start(*self.flags, "--battles", "1000", "--trust", mine, mine)
        self.read_until(battle, "battle 1 of")
        with open(mine / "Mine.sh", "a") as script:
            script.write("# better\n")
        self.assertIn("Mine was changed during the run", self.finish(battle, 1)[1])
        self.assertGreater(self.saved_battles(), 0)

    def test_the_next_run_removes_a_killed_runs_files_and_no_others(self):
        running = self.start(*DUEL, "--rounds", "1000")
        self.read_until(running, "round 1 of")
        kept = set(self.scratch.iterdir()) | {self.scratch / "outlast-thesis"}
        (self.scratch / "outlast-thesis").mkdir()
        before = set(self.survivors())
        killed = self.start(*DUEL, "--rounds", "1000", self.make_real_bot("Mine"))
        self.read_until(killed, "round 1 of")
        left = set(self.scratch.iterdir()) - kept
        killed.kill()
        wait_for(lambda: set(self.survivors()) <= before)
        self.assertEqual([path.exists() for path in left], [True])
        self.assertEqual(self.start(*DUEL).wait(), 0)
        self.assertEqual(set(self.scratch.iterdir()), kept)

    def test_a_hangup_with_no_terminal_left_keeps_the_finished_battles(self):
        battle = self.start(*self.flags, "--battles", "1000")
        self.read_until(battle, "battle 2 of")
        battle.stdout.close()
        battle.stderr.close()
        battle.send_signal(signal.SIGHUP)
        self.assertNotEqual(battle.wait(), 0)
        self.assertGreater(self.saved_battles(), 0)
        self.assertEqual(self.survivors(), [])

    def test_a_full_standard_output_fails_but_keeps_the_json(self):
        with open("/dev/full", "w") as full:
            _, errors = self.finish(self.start(*self.flags, stdout=full), 1)
        self.assertIn("standard output", errors)
        self.assertEqual(self.saved_battles(), 1)

    def test_json_that_cannot_be_written_is_printed(self):
        table, errors = self.finish(self.start(*DUEL, "--json", "/dev/full"), 1)
        self.assertIn("gruwel", table)
        self.assertEqual(
            json.loads(errors.split("It would hold:\n")[1].split("\n")[0])["battles"], 1
        )

    def test_a_recording_that_fills_the_disk_keeps_its_battles_result(self):
        flags = [*self.flags, "--rounds", "3", "--battles", "1000", "--record", self.folder]
        battle = self.start(*flags)
        self.read_until(battle, "practice server")
        resource.prlimit(battle.pid, resource.RLIMIT_FSIZE, (10_000, 10_000))
        self.assertIn(".battle.gz", self.finish(battle, 1)[1])
        self.assertGreater(self.saved_battles(), 0)
