"""What the runner does alike at every venue: its pinned results, resuming, merging and its files."""

import json
import shutil
import signal
import unittest

from case import PATIENT, ROOT, SHORT, Case, by_name, run, wait_for

DATA = ROOT / "tests/battle/data"
DUELS = ["--game", "1v1", *SHORT, "--seed", "1"]
VENUES = {"simulator": ["--sim"], "practice server": PATIENT}

# The commands by which release 575b928 wrote data/NAME.json. data/NAME.txt is the table.
SEEDED = "--arena 400x400 --rounds 2 --seed 5"
PINS = {
    "plain": "outlast-sim --battles 3 --brains gruwel:team.share=off,meteor:2 --hide-deaths "
    "--brains gruwel:team.share=off,gruweltje --set bands.close_power=2",
    "ab": "outlast-sim --battles 3 --game 1v1 --brains gruwel:2 --set bands.close_power=2 "
    "--ab bands.close_power=1",
    "tuning": "outlast-sim --battles 10 --game 1v1 --brains gruwel:2 "
    "--tune bands.close_power,bands.close_range",
    "rumble": "outlast-battle --timeout 2000 --rumble --game 1v1 gruwel meteor gruweltje --jobs 1",
}


def shaped_like(old, new):
    """The new results, without the fields that the old ones lack."""
    if isinstance(old, dict):
        return {key: shaped_like(old[key], new[key]) for key in old}
    if isinstance(old, list):
        return [shaped_like(*pair) for pair in zip(old, new, strict=True)]
    return new


class Runner(Case):
    def load(self, name):
        return json.loads((self.folder / name).read_text())

    def battle(self, *arguments, status=0):
        return "".join(self.finish(self.start(*arguments), status))


class Pins(Runner):
    def test_each_schedule_gives_what_it_gave(self):
        for name, command in PINS.items():
            with self.subTest(name):
                program, *flags = f"{command} {SEEDED} --json {name}.json".split()
                table, _ = self.finish(self.start(*flags, program=program), 0)
                self.assertEqual(table, (DATA / f"{name}.txt").read_text())
                old = json.loads((DATA / f"{name}.json").read_text())
                old.pop("difference_interval", None)  # the table has it, by today's test
                self.assertEqual(shaped_like(old, self.load(f"{name}.json")), old)

    def test_results_without_checksums_merge_and_resume_with_todays(self):
        flags = f"{PINS['plain']} {SEEDED} --seed 6 --json new.json".split()
        run(*flags, cwd=self.folder)
        self.assertEqual(self.fight("--merge", DATA / "plain.json", "new.json")["battles"], 6)
        shutil.copy(DATA / "rumble.json", self.folder)
        flags = f"{PINS['rumble']} {SEEDED} --battles 4 --resume --json rumble.json".split()
        self.assertIn("Battles to fight: 1,", run(*flags, cwd=self.folder))


class EveryVenue(Runner):
    def test_a_run_that_goes_on_ends_like_an_unbroken_one(self):
        modes = {"plain": [], "ab": ["--ab", "gruweltje"], "rumble": ["--rumble"]}
        for venue, choice in VENUES.items():
            for mode, flags in modes.items():
                with self.subTest(venue=venue, mode=mode):
                    flags = [*choice, *DUELS, *flags, "--jobs", "1", "--brain", "gruwel", "meteor"]
                    name = f"{venue} {mode}.json"
                    self.battle(*flags, "--battles", "1", "--json", name)
                    self.battle(
                        *flags, "--battles", "2", "--json", name, "--resume", "--record", name[:-5]
                    )
                    fought = list((self.folder / name[:-5]).iterdir())
                    self.assertEqual(len(fought), 2 if mode == "ab" else 1)
                    whole, resumed = (
                        results.get("b", results)
                        for results in (self.fight(*flags, "--battles", "2"), self.load(name))
                    )
                    self.assertEqual(whole["venue"], venue)
                    for old, new in zip(whole["per_battle"], resumed["per_battle"], strict=True):
                        self.assertEqual((old["seed"], old["scores"]), (new["seed"], new["scores"]))

    def test_tuning_works_on_a_server(self):
        flags = [*DUELS, *PATIENT, "--brain", "gruwel", "meteor", "--battles", "1"]
        result = self.fight(*flags, "--tune", "bands.close_range")
        self.assertNotEqual(result["set"]["bands.close_range"], 250)
        self.assertIn("--set bands.close_range=", result["b"]["settings"])

    def test_a_stopped_tuning_goes_on_to_the_same_result(self):
        flags = ["--sim", *DUELS, "--brains", "gruwel:2", "--tune", "bands", "--battles", "120"]
        flags += ["--jobs", "1"]
        tuning = self.start(*flags, "--json", "t.json", "--record", "games")
        wait_for((self.folder / "games/sim-009.battle.gz").exists)
        tuning.send_signal(signal.SIGINT)
        self.finish(tuning, 130)
        self.assertIn(self.load("t.json")["tuning"]["trials"], range(8, 120))
        self.battle(*flags, "--json", "t.json", "--resume")
        self.assertEqual(self.load("t.json"), self.fight(*flags))

    def test_a_simulated_rumble_is_the_same_on_any_number_of_threads(self):
        flags = [
            "--sim",
            "--rumble",
            "--game",
            "classic",
            *SHORT,
            "--seed",
            "2",
            "gruwel:3",
            "meteor:3",
        ]
        one, many = (self.fight(*flags, "--jobs", jobs) for jobs in "15")
        self.assertEqual(one, many)
        self.assertEqual(len(one["bots"]), 6)

    def test_five_play_five(self):
        for choice in VENUES.values():
            result = self.fight(*choice, "--game", "teams", *SHORT, "--brain", "gruwel", "meteor")
            self.assertEqual([bot["team"] for bot in result["bots"]], [True, True])


class Resuming(Runner):
    def test_another_setup_is_refused(self):
        flags = ["--sim", *DUELS, "--brain", "gruwel", "--json", "r.json"]
        self.battle(*flags, "meteor")
        before = self.load("r.json")
        others = [["gruweltje"], ["meteor", "--seed", "2"], ["meteor", "--rounds", "2"]]
        for other in [*others, ["meteor", "--set", "team.share=off"], ["meteor", "--hide-deaths"]]:
            self.assertIn("cannot resume", self.battle(*flags, "--resume", *other, status=2))
        self.assertEqual(self.load("r.json"), before)

    def test_other_contents_under_one_name_are_refused(self):
        bot = self.make_real_bot("Mine")
        plain = [*DUELS, *PATIENT, "--brain", "gruwel", bot]
        rumble = [*plain, "--rumble", "--battles", "2"]
        self.battle(*plain, "--json", "plain.json")
        self.battle(*rumble, "--only", "1", "--json", "1.json")
        (bot / "model.txt").write_text("another")
        self.battle(*plain, "--seed", "2", "--json", "later.json")
        self.battle(*rumble, "--only", "2", "--json", "2.json")
        for files in (["plain.json", "later.json"], ["1.json", "2.json"]):
            self.assertIn("other contents", self.battle("--merge", *files, status=1))
        self.assertIn(
            "other contents", self.battle(*rumble, "--resume", "--json", "1.json", status=2)
        )
        self.assertIn("Mine", self.battle(*plain, "--resume", "--json", "plain.json", status=2))

    def test_a_left_out_bot_plays_once_it_is_mended(self):
        for game in ("1v1", "classic"):
            with self.subTest(game):
                bot = self.make_bot("Mine", "#!/bin/sh\n", folder=game)
                flags = ["--rumble", *DUELS, *PATIENT, "--game", game, "--json", f"{game}.json"]
                flags += ["gruwel", "meteor", bot] + ["--battles", "1"] * (game == "classic")
                self.battle(*flags)
                self.assertTrue(by_name(self.load(f"{game}.json"))["Mine"]["left_out"])
                shutil.rmtree(bot)
                self.make_real_bot("Mine", folder=game, version="2")
                self.battle(*flags, "--resume")
                mine = by_name(self.load(f"{game}.json"))["Mine"]
                self.assertEqual((mine["left_out"], mine["version"]), (None, "2"))
                self.assertGreater(mine["battles"], 0)

    def test_parts_with_battles_missing_rank_nobody(self):
        flags = ["--sim", "--rumble", *DUELS, "gruwel", "meteor", "gruweltje"]
        for part in "123":
            self.battle(*flags, "--only", part, "--json", part)
        said = self.battle("--merge", "1", "3", "--json", "both", "--csv", "r.csv", status=1)
        self.assertIn("2 of 3 battles, so nobody is ranked. Missing: 2\n", said)
        self.assertFalse((self.folder / "r.csv").exists())
        self.assertEqual(self.fight("--merge", "both", "2")["battles"], 3)


class Files(Runner):
    PLAIN = ("--sim", *DUELS, "--brain", "gruwel", "meteor")

    def test_only_plain_results_are_replaced_and_only_by_their_own_kind(self):
        rumble, ab = [*self.PLAIN, "--rumble"], [*self.PLAIN, "--ab", "meteor", "--battles", "1"]
        self.battle(*self.PLAIN, "--json", "plain", "--csv", "csv", "--record", ".")
        self.battle(*rumble, "--json", "rumble")
        self.battle(*ab, "--json", "ab")
        (self.folder / "grades").write_text('{"name": "Ada", "grade": 1}')
        writers = {
            "plain": [*self.PLAIN, "--json"],
            "csv": [*rumble, "--csv"],
            "ab": [*ab, "--json"],
            None: [*rumble, "--json"],
        }
        for name in ("plain", "csv", "rumble", "ab", "grades", "sim-001.battle.gz"):
            for kind, command in writers.items():
                with self.subTest(file=name, writer=kind):
                    before = (self.folder / name).read_bytes()
                    self.battle(*command, name, "--seed", "2", status=0 if kind == name else 2)
                    self.assertEqual((self.folder / name).read_bytes() == before, kind != name)
        self.assertEqual(list(self.folder.glob(".*")), [])

    def test_no_output_is_an_input_or_the_other_output(self):
        self.battle(*self.PLAIN, "--json", "1.json")
        self.battle(*self.PLAIN, "--json", "2.json", "--seed", "2")
        (self.folder / "link").symlink_to("1.json")
        said = self.battle("--merge", "1.json", "2.json", "--json", "link", status=2)
        self.assertIn("destroy an input", said)
        self.assertEqual(self.load("1.json")["battles"], 1)
        self.assertIn(
            "twice", self.battle(*self.PLAIN, "--json", "new", "--csv", "./new", status=2)
        )

    def test_a_second_run_cannot_have_the_file_until_the_first_is_gone(self):
        first = self.start(*self.PLAIN, "--battles", "1000000", "--jobs", "1", "--json", "r.json")
        self.read_until(first, "bots play")
        second = run("outlast-battle", *self.PLAIN, "--json", self.folder / "r.json", status=2)
        self.assertIn("another run is writing", second)
        first.kill()
        first.wait()
        self.battle(*self.PLAIN, "--json", "r.json")
        self.assertEqual(list(self.folder.glob(".*lock")), [])


class Pools(Runner):
    def test_one_over_the_limit_is_refused_before_any_bot_is_read(self):
        for number in range(2001):
            (self.make_bot(f"b{number}", "true") / f"b{number}.json").write_text("unreadable")
        said = self.battle("--rumble", self.folder / "my bots", status=2)
        self.assertEqual(said, "error: a rumble takes from 2 to 2000 bots, not 2001\n")

    def test_what_is_not_ranked_is_in_the_results_with_its_reason(self):
        folder = self.make_team().parent
        (folder / "essay").mkdir()
        flags = [
            "--rumble",
            *DUELS,
            *PATIENT,
            "--json",
            "r.json",
            "--csv",
            "r.csv",
            folder,
            "meteor",
        ]
        table, _ = self.finish(self.start(*flags), 0)
        reasons = {
            bot["name"].split("/")[-1]: bot["left_out"] for bot in self.load("r.json")["bots"]
        }
        self.assertIn("single bots", reasons["Pair"])
        self.assertIn("no bot", reasons["essay"])
        self.assertIn("essay", table)
        self.assertIn("essay", (self.folder / "r.csv").read_text())
        (folder / "essay").rmdir()
        self.assertIn("Battles to fight: 0,", self.battle(*flags, "--resume"))


class Help(unittest.TestCase):
    def test_the_short_help_needs_no_build_and_leaves_out_the_maintainers_flags(self):
        short = run("outlast-battle", "--help")
        self.assertEqual(run(ROOT / "arena/battle", "--help"), short)
        for flag in ("--ab-check", "--signature"):
            self.assertNotIn(flag, short)
            self.assertIn(flag, run("outlast-battle", "--help=all"))
        self.assertNotIn("--robocode", run("outlast-sim", "--help=all"))
