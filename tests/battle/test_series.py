"""A/B tests and rumbles."""

import csv
import json
import time

from case import FEEBLE, PATIENT, SHORT, Case, by_name, wait_for

DUELS = ["--game", "1v1", *SHORT, *PATIENT]


def lineups(rumble):
    """The opponents in each battle, by its number."""
    bots = rumble["bots"]
    return {
        battle["number"]: {bots[i]["name"] for i in battle["bots"] if not bots[i]["ours"]}
        for battle in rumble["per_battle"]
    }


class AbTests(Case):
    def compare(self, old, new):
        flags = [*DUELS, "--seed", "1", "--battles", "30"]
        return self.fight(*flags, "--subject", old, "--ab", new, "meteor")

    def test_a_worse_version_gets_its_verdict(self):
        old = self.make_real_bot("Mine", flags="--brain minrisk --seed 1", folder="old")
        result = self.compare(old, self.make_faulty_bot("Mine", "still"))
        self.assertEqual(result["verdict"], "worse")
        self.assertLess(result["pairs"], 30)
        self.assertTrue(by_name(result["a"])["Mine (old/Mine)"]["ours"])
        self.assertTrue(by_name(result["b"])["Mine (my bots/Mine)"]["ours"])

    def test_a_copy_is_no_different(self):
        flags = "--brain gruweltje --seed 1"
        result = self.compare(*(self.make_real_bot("Mine", flags=flags, folder=at) for at in "ab"))
        self.assertEqual((result["verdict"], result["difference"]), ("equal", 0))

    def test_a_parameter_changes_only_b_and_battles_is_the_limit(self):
        changes = [f"--ab={setting}" for setting in FEEBLE]
        flags = [*DUELS, "--seed", "1", "--battles", "2", "--brain", "gruwel"]
        result = self.fight(*flags, *changes, "meteor")
        self.assertEqual((result["verdict"], result["pairs"]), ("undecided", 2))
        a, b = (by_name(result[variant])["gruwel"] for variant in "ab")
        self.assertGreater(a["bullet_damage"], a["hits"])
        self.assertLess(b["bullet_damage"], b["hits"])


class Rumbles(Case):
    def rumble(self, name, *arguments):
        path = self.folder / name
        self.table, self.errors = self.finish(self.start("--rumble", "--json", path, *arguments), 0)
        return json.loads(path.read_text())

    def test_a_class_is_ranked_in_a_round_robin_without_its_broken_bots(self):
        self.make_real_bot("=1+1")
        self.make_real_bot("Good")
        self.make_bot("Crashes", "#!/bin/sh\necho no such library >&2\n")
        folder = self.make_bot("Empty").parent
        table = self.folder / "ranking.csv"
        bots = by_name(self.rumble("r.json", *DUELS, "--csv", table, folder, "meteor"))
        self.assertIn("no such library", bots.pop("Crashes")["left_out"])
        self.assertIn("holds no bot", bots.pop("Empty")["left_out"])
        self.assertEqual([bot["battles"] for bot in bots.values()], [2, 2, 2])
        self.assertAlmostEqual(sum(bot["aps"] for bot in bots.values()), 150, 2)
        self.assertFalse(any(bot["ours"] for bot in bots.values()))
        self.assertRegex(self.errors, r"1 of \d+ battles, \d:\d\d:\d\d left")
        self.assertIn("Left out: Crashes", self.table)
        names = [row["name"] for row in csv.DictReader(table.read_text().splitlines())]
        self.assertIn("'=1+1", names)

    def test_a_bot_that_never_answers_is_left_out(self):
        sleeper = self.make_faulty_bot("Sleeper", "hang")
        flags = ["--game", "1v1", "--rounds", "50", "--timeout", "100", "--brain", "gruwel"]
        errors = self.fail_to_fight(1, "--rumble", *flags, sleeper)
        self.assertIn("Sleeper is left out: it stopped answering", errors)

    def test_a_subject_that_cannot_play_ends_the_rumble(self):
        broken = self.make_bot("Broken", "#!/bin/sh\n")
        errors = self.fail_to_fight(1, "--rumble", *DUELS, "--subject", broken, "gruwel", "meteor")
        self.assertIn("the subject cannot go on", errors)

    def test_a_killed_rumble_resumes_to_the_same_result(self):
        path = self.folder / "killed.json"
        flags = [*DUELS, "--jobs", "1", "gruwel", "meteor", "gruweltje"]
        gate = self.folder / "gate"
        script = f"mkdir {self.folder}/first || until [ -e {gate} ]; do sleep 0.1; done"
        flags += [
            self.make_real_bot("Late", script, "--brain meteor --seed 1"),
            "--trust",
            "my bots",
        ]
        battle = self.start("--rumble", "--json", path, *flags)
        wait_for(path.exists)
        battle.kill()
        battle.communicate()
        while self.survivors():
            time.sleep(0.05)
        gate.touch()
        self.environment["TMPDIR"] = str(self.folder)  # the killed run could not clear its own
        self.scratch = self.folder / "unused"
        self.scratch.mkdir()

        before = json.loads(path.read_text())
        self.assertIn(before["battles"], range(1, 6))
        self.assertIn("--resume", self.fail_to_fight(2, "--rumble", "--json", path, *flags))
        other = ["--rumble", "--resume", "--json", path, *flags, "minrisk"]
        self.assertIn("cannot resume", self.fail_to_fight(2, *other))
        resumed = self.rumble(path.name, "--resume", *flags)
        self.assertIn(f"Battles to fight: {6 - before['battles']},", self.errors)
        whole = self.rumble("whole.json", "--seed", before["rumble"]["seed"], *flags)
        for name, bot in by_name(whole).items():
            self.assertAlmostEqual(by_name(resumed)[name]["aps"], bot["aps"], 2)

    def test_two_subjects_meet_the_same_lineups_and_are_compared(self):
        flags = ["--game", "classic", *SHORT, *PATIENT, "--battles", "2", "--seed", "3", "meteor:6"]
        one = self.rumble("one.json", "--brain", "gruwel", *flags)
        two = self.rumble("two.json", "--subject", self.make_real_bot("Mine"), *flags)
        self.assertEqual(lineups(one), lineups(two))
        self.assertEqual([len(lineup) for lineup in lineups(one).values()], [3, 3])
        files = [self.folder / "one.json", self.folder / "two.json"]
        result = self.fight("--compare", *files)
        difference = by_name(two)["Mine"]["aps"] - by_name(one)["gruwel"]["aps"]
        self.assertAlmostEqual(result["difference"], difference, 2)
        low, high = result["difference_interval"]
        self.assertTrue(-100 <= low < high <= 100)
        self.assertIn("destroy", self.fail_to_fight(2, "--compare", *files, "--json", files[0]))

    def test_parts_merge_into_the_whole(self):
        flags = [*DUELS, "--seed", "1", "--brain", "gruwel", "meteor", "gruweltje"]
        whole = self.rumble("whole.json", *flags)
        for number in "12":
            self.assertEqual(self.rumble(number, "--only", number, *flags)["battles"], 1)
        merged = self.fight("--merge", self.folder / "2", self.folder / "1")
        self.assertEqual(lineups(merged), lineups(whole))
        self.assertAlmostEqual(by_name(merged)["gruwel"]["aps"], by_name(whole)["gruwel"]["aps"], 2)
