"""Plain battles on the practice server."""

import gzip
import json
import os
import signal

from case import BUILD, DUEL, FEEBLE, PATIENT, SHIPPED_WEIGHTS, SHORT, Case, by_name


class Practice(Case):
    def test_a_melee_of_ten_ends_in_a_table(self):
        path = self.folder / "result.json"
        battle = self.start("--rounds", "1", "--json", path, "--seed", "1")
        table, progress = self.finish(battle, 0)
        bots = json.loads(path.read_text())["bots"]
        self.assertIn("round 1 of 1", progress)
        self.assertIn("--watch", progress.splitlines()[-1])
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
        feeble = [f"--set={setting}" for setting in FEEBLE]
        result = self.fight(*DUEL, *PATIENT, *feeble, "--seed", "1", "gruwel")
        damage = {bot["ours"]: bot["bullet_damage"] / bot["hits"] for bot in result["bots"]}
        self.assertLess(damage[True], 1)
        self.assertGreater(damage[False], 1)

    def test_namesakes_keep_the_order_in_which_they_were_listed(self):
        old = self.make_real_bot("Old", "sleep 1")
        new = self.make_real_bot("New")
        (new / "New.json").write_text('{"name": "Old", "version": "2", "authors": ["A"]}')
        bots = self.fight("--brain", "gruwel", *SHORT, old, new, new)["bots"]
        versions = {bot["name"]: bot["version"] for bot in bots if not bot["ours"]}
        self.assertEqual(versions, {"Old": "1", "Old (2)": "2", "Old (3)": "2"})
        self.assertNotIn("warning", self.errors)

    def test_a_team_boots_with_the_booters_variables(self):
        check = 'test "$BOT_AUTHORS/$TEAM_NAME/${PWD##*/}" = "A, B/Pair/Member" || exit'
        self.make_real_bot("Member", check)
        team = self.make_bot("Pair", teamMembers=["Member", "Member"], version="7")
        result = self.fight("--game", "twinduel", "--brain", "gruwel", *SHORT, team)
        rows = {bot["name"]: (bot["team"], bot["ours"]) for bot in result["bots"]}
        self.assertEqual(rows, {"gruwel": (True, True), "Pair": (True, False)})
        self.assertIn("7", [bot["version"] for bot in result["bots"]])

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
        battle = self.start(*DUEL, "--rounds", "1000", "--trust", quitter, quitter)
        self.read_until(battle, "round 1 of")
        os.kill(int(pid_file.read_text()), signal.SIGKILL)
        self.read_until(battle, "warning: Quitter")
        self.read_until(battle, "farewell")
        self.read_until(battle, "round")
        battle.terminate()
        self.finish(battle, 128 + signal.SIGTERM)

    def test_bad_usage_names_its_cause(self):
        real = self.make_real_bot("Real")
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
            (["--arena", "399x800"], "--arena"),
            (["--arena", "400x400", "gruwel:100"], "at most"),
            (["--subject", "gruwel", "--brain", "gruwel"], "--subject"),
            (["--subject", real, "--set", "gun=direct"], "for our brains"),
            (["--subject", real, "--ab", "gun=direct"], "for our brains"),
            (["--ab", "gruwel", "--rumble"], "choose one"),
            (["--rumble", "--resume"], "--json"),
            (["--weights", broken / "Torn.json"], "safetensors"),
            (["--logs", broken / "Torn.json"], "--logs"),
            ([real / "Real.sh"], "nor a list"),
        ]:
            errors = self.fail_to_fight(2, *arguments)
            self.assertIn(cause, errors)
            self.assertNotIn("bots play", errors)


class Subjects(Case):
    def test_any_bot_can_be_the_subject_and_then_meets_our_brains(self):
        mine = self.make_real_bot("Mine")
        bots = by_name(self.fight("--game", "1v1", *SHORT, "--subject", mine))
        self.assertEqual(
            {name: bot["ours"] for name, bot in bots.items()}, {"Mine": True, "outlast": False}
        )
        bots = by_name(self.fight(*SHORT, "--subject", mine, "meteor"))
        self.assertEqual(set(bots), {"Mine", "meteor"})

    def test_the_arena_has_the_size_that_was_asked_for(self):
        result = self.fight(*DUEL, "--arena", "450x400", "--record", self.folder)
        with gzip.open(self.folder / "battle-1.battle.gz") as recording:
            start = json.loads(recording.readline())["gameSetup"]
        self.assertEqual((start["arenaWidth"], start["arenaHeight"]), (450, 400))
        self.assertIn("--arena 450x400", result["settings"])

    def test_each_brain_has_its_own_settings(self):
        feeble = ":".join(["gruwel", *FEEBLE])
        bots = by_name(self.fight(*DUEL, *PATIENT, "--seed", "1", feeble))
        self.assertLess(bots[feeble]["bullet_damage"], bots[feeble]["hits"])
        self.assertGreater(bots["gruwel"]["bullet_damage"], bots["gruwel"]["hits"])

    def test_weights_reach_the_brain_under_test_and_mark_its_version(self):
        weights = SHIPPED_WEIGHTS.read_bytes()
        header_size = 8 + int.from_bytes(weights[:8], "little")
        flat = self.folder / "flat.safetensors"
        flat.write_bytes(weights[:header_size].ljust(len(weights), b" "))
        flags = [*SHORT, *PATIENT, "--seed", "1", "meteor", "gruwel"]
        usual, other = self.fight(*flags), self.fight(*flags, "--weights", flat)
        self.assertNotEqual(usual["per_battle"], other["per_battle"])
        self.assertRegex(by_name(other)["outlast"]["version"], r"\+[0-9a-f]{16}$")


class Opponents(Case):
    def test_lookalikes_are_told_apart_by_their_directories(self):
        feeble = "--brain gruwel " + " ".join(f"--set {setting}" for setting in FEEBLE)
        old = self.make_real_bot("Same", "sleep 1", flags=feeble, folder="old")
        new = self.make_real_bot("Same", flags="--brain gruwel", folder="new")
        bots = by_name(self.fight(*SHORT, *PATIENT, "--seed", "1", "--subject", old, new))
        old, new = bots["Same (old/Same)"], bots["Same (new/Same)"]
        self.assertTrue(old["ours"])
        self.assertLessEqual(old["bullet_damage"], old["hits"])
        self.assertGreater(new["bullet_damage"], new["hits"])

    def test_a_folder_gives_its_bots_but_not_the_subject_again(self):
        folder = self.make_team().parent
        self.make_real_bot("Other")
        (folder / "lib").mkdir()
        (folder / "lib/lib.json").write_text("{}")
        (folder / "notes").mkdir()
        (folder / "README.md").write_text("Our class")
        result = self.fight(*SHORT, "--subject", folder / "Other", folder)
        self.assertEqual(set(by_name(result)), {"Other", "Member"})

    def test_a_list_as_windows_saves_it_is_read_from_where_it_lies(self):
        self.make_real_bot("Listed")
        listed = self.folder / "bots.txt"
        listed.write_bytes(b"\xef\xbb\xbfmy bots/Listed \r\n\r\n# a brain\r\nmeteor")
        result = self.fight("--brain", "gruwel", *SHORT, listed)
        self.assertEqual(set(by_name(result)), {"gruwel", "Listed", "meteor"})

    def test_launchers_as_windows_saves_them_boot(self):
        shell = f'#!/bin/sh\r\ncd "$(dirname "$0")"\r\nexec \'{BUILD}/outlast\' --brain meteor\r\n'
        python = (
            "#!/usr/bin/env python3\r\nimport os\r\n"
            f"os.execl('{BUILD}/outlast', 'outlast', '--brain', 'meteor')\r\n"
        )
        bots = [
            self.make_bot("Dos", shell),
            self.make_bot("Marked", "\ufeff" + shell),
            self.make_bot("Bare", python, ""),
        ]
        self.assertEqual(len(self.fight("--brain", "gruwel", *SHORT, *bots)["bots"]), 4)

    def test_a_team_may_list_its_members_with_their_versions(self):
        self.make_real_bot("Solo", version="2.1.0")
        team = self.make_bot("Duo", teamMembers=["Solo 2.1.0", "Solo 2.1.0"])
        result = self.fight("--game", "twinduel", "--brain", "gruwel", *SHORT, team)
        self.assertTrue(by_name(result)["Duo"]["team"])
        self.assertNotIn("warning", self.errors)

    def test_the_callers_booter_variables_reach_no_bot(self):
        self.environment.update(TEAM_ID="1", TEAM_NAME="All", TEAM_VERSION="1", BOT_HOMEPAGE="x")
        notes = self.folder / "notes"
        bot = self.make_real_bot("Alone", f'echo "$TEAM_ID$TEAM_NAME$BOT_HOMEPAGE" > {notes}')
        self.assertEqual(
            [bot["team"] for bot in self.fight(*DUEL, "--trust", bot, bot)["bots"]], [False, False]
        )
        self.assertEqual(notes.read_text(), "\n")
