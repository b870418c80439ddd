"""Bots that misbehave, and runs that are cut short: no false result, and nothing lost."""

import json
import os
import resource
import shutil
import signal

from case import BUILD, DUEL, PATIENT, SHORT, Case, by_name, faults


class FaultyBots(Case):
    def test_a_crash_is_marked_with_its_cause(self):
        path = self.folder / "result.json"
        crasher = self.make_faulty_bot("Crasher", "crash")
        table, _ = self.finish(self.start(*DUEL, *PATIENT, "--json", path, crasher), 0)
        bots = by_name(json.loads(path.read_text()))
        self.assertRegex(faults(bots["Crasher"])["crashed"], "round 1.*ZeroDivisionError")
        self.assertEqual(faults(bots["gruwel"]), {})
        self.assertIn("ZeroDivisionError", table)

    def test_rejected_intents_are_marked_with_the_servers_reason(self):
        result = self.fight(*DUEL, "--timeout", "500", self.make_faulty_bot("Nan", "nan"))
        self.assertIn("NaN", faults(by_name(result)["Nan"])["rejected"])
        self.assertRegex(self.errors, "warning: Nan .*rejects")

    def test_a_hung_bot_is_named_long_before_the_round_ends(self):
        battle = self.start(*DUEL, "--timeout", "1000", self.make_faulty_bot("Sleeper", "hang"))
        self.read_until(battle, "Booting")
        self.assertRegex(
            battle.stderr.readline(), "warning: Sleeper .*stopped answering in round 1"
        )
        battle.terminate()
        self.finish(battle, 128 + signal.SIGTERM)

    def test_a_second_connection_takes_no_slower_bots_place(self):
        slow = self.make_real_bot("Slow", "sleep 2")
        result = self.fight(
            "--brain", "gruwel", *SHORT, self.make_faulty_bot("Twice", "twice"), slow
        )
        self.assertEqual(set(by_name(result)), {"gruwel", "Twice", "Slow"})

    def test_a_bot_has_time_to_save_when_the_game_ends(self):
        learner = self.make_faulty_bot("Learner", "save")
        self.fight(*DUEL, learner)
        self.assertTrue((learner / "saved").exists())

    def test_logs_keep_all_three_outputs_up_to_a_limit(self):
        logs = self.folder / "logs"
        self.fight(*DUEL, *PATIENT, "--logs", logs, self.make_faulty_bot("Talker", "talk"))
        files = {path.suffix: path.read_text() for path in logs.glob("battle-1/2-Talker.*")}
        self.assertEqual(files[".stdout"], "to stdout\n")
        self.assertEqual(files[".console"], "round 1 turn 8: one\nround 1 turn 8: two\n")
        self.assertRegex(files[".stderr"], r"\Afirstx+\n\[\d+ bytes left out\]\nx+last\n\Z")
        self.assertLess(len(files[".stderr"]), 4.01 * 2**20)

    def test_a_flood_of_errors_takes_no_disk(self):
        done = self.folder / "done"
        flooder = self.make_real_bot("Flooder", f"head -c 50000000 /dev/zero >&2; touch {done}")
        battle = self.start(*DUEL, "--rounds", "1000", flooder)
        self.read_until(battle, "round 1 of")
        self.assertTrue(done.exists())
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
        self.read_until(battle, "Booting")
        shutil.rmtree(build)
        self.finish(battle, 0)
        self.assertEqual(self.saved_battles(), 3)

    def test_a_bot_that_is_edited_ends_the_run(self):
        mine = self.make_real_bot("Mine")
        battle = self.start(*self.flags, "--battles", "1000", mine)
        self.read_until(battle, "battle 1 of")
        with open(mine / "Mine.sh", "a") as script:
            script.write("# better\n")
        self.assertIn("Mine was changed during the run", self.finish(battle, 1)[1])
        self.assertGreater(self.saved_battles(), 0)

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
        self.read_until(battle, "Booting")
        resource.prlimit(battle.pid, resource.RLIMIT_FSIZE, (10_000, 10_000))
        self.assertIn(".battle.gz", self.finish(battle, 1)[1])
        self.assertGreater(self.saved_battles(), 0)
