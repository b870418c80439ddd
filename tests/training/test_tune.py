"""arena/tune on local workers."""

import json
import shutil
import signal
import sqlite3
import tarfile
import unittest

import optuna
import psutil
from case import wait_for
from command import Problem
from parameters import as_settings, read_declarations, search_space
from runs import DATA, Run

TOY = [
    "--brain",
    "meteor",
    "--game",
    "1v1",
    "--rounds",
    "1",
    "--battles",
    "2",
    "--ab-battles",
    "2",
    "gruwel",
    "minrisk",
]
TUNED = "legs.length"


def completed_trials(work):
    study = optuna.load_study(study_name="outlast", storage=f"sqlite:///{work}/study.sqlite")
    return study.get_trials(states=[optuna.trial.TrialState.COMPLETE])


class Ranges(unittest.TestCase):
    DECLARED = (
        {"name": "gun.a", "value": 2, "min": 0, "max": 2.5},
        {"name": "gun.b", "value": 0, "min": -8, "max": 8},
        {"name": "gun.on", "value": "on", "choices": ["off", "on"]},
        {"name": "gunner.c", "value": 1, "min": 0, "max": 3.14159},
    )

    def ranges(self, wanted):
        space = search_space(self.DECLARED, wanted, 0.5)
        return {k: getattr(d, "choices", None) or (d.low, d.high) for k, d in space.items()}

    def test_names_groups_and_ranges(self):
        self.assertEqual(self.ranges("gun"), {"gun.a": (1, 2.5), "gun.b": (-4, 4)})
        self.assertEqual(list(self.ranges("all")), ["gun.a", "gun.b", "gunner.c"])
        self.assertEqual(self.ranges("gun.on"), {"gun.on": ("off", "on")})
        self.assertEqual(self.ranges("gun.a=0:1,gun")["gun.a"], (0, 1))
        for wrong in ("gu", "gun,", "gun=0:1", "gun.a=1:3", "gun.a=1:1", "gun.a=1", "gun.a=nan:1"):
            self.assertRaises(Problem, self.ranges, wrong)

    def test_rounding_stays_in_range(self):
        space = search_space(self.DECLARED, "gun.a,gunner.c=0:3.14159", 0.5)
        settings = as_settings({"gun.a": 1.23456, "gunner.c": 3.14159}, space)
        self.assertEqual(settings, ["gun.a=1.235", "gunner.c=3.14159"])

    def test_the_flagship_takes_the_ends_of_every_range(self):
        space = search_space(read_declarations("outlast", []), "all", 0.5)
        for end in ("low", "high"):
            settings = as_settings({name: getattr(space[name], end) for name in space}, space)
            taken = {d["name"]: d["value"] for d in read_declarations("outlast", settings)}
            for name, value in (setting.split("=") for setting in settings):
                self.assertAlmostEqual(taken[name], float(value))


class Study(Run):
    def test_stops_resumes_and_ends_with_a_test(self):
        arguments = [
            *TOY,
            "--tune",
            TUNED,
            "--set",
            f"{TUNED}=80",
            "--trials",
            "3",
            "--workers",
            "1",
        ]
        run = self.start_logged(self.command("tune", *arguments), "first")
        wait_for(lambda: "1 of 10 battles" in self.read("first") or run.poll())
        run.send_signal(signal.SIGSTOP)
        self.addCleanup(run.send_signal, signal.SIGCONT)
        self.assertEqual(self.listening_hosts(psutil.Process(run.pid)), {"127.0.0.1"})
        run.terminate()
        run.send_signal(signal.SIGCONT)
        self.assertIn("Interrupted", self.finish_logged(run, "first", status=130))
        kept = {path: path.stat().st_mtime_ns for path in self.work.glob("rumbles/*/[0-9]*.json")}

        output = self.run_script("tune", *arguments)
        self.assertIn(f"Battles to fight: {10 - len(kept)}\n", output)
        self.assertEqual(kept, {path: path.stat().st_mtime_ns for path in kept})
        trials = completed_trials(self.work)
        self.assertEqual(len({trial.params[TUNED] for trial in trials}), 3)
        self.assertEqual(trials[0].params, {TUNED: 80})
        self.check_result(trials, output)

        self.assertIn("Battles to fight: 0", self.run_script("tune", *arguments))
        output = self.run_script("tune", *arguments, "--rounds", "2", status=1)
        self.assertIn("has another game or pool", output)

    def listening_hosts(self, process):
        hosts = set()
        for each in [process, *process.children()]:
            hosts |= {c.laddr.ip for c in each.net_connections() if c.status == "LISTEN"}
        return hosts

    def check_result(self, trials, output):
        rumbles = {p.stem: json.loads(p.read_text()) for p in self.work.glob("rumbles/*.json")}
        for trial in trials:
            rumble = rumbles[f"trial-{trial.number}"]
            self.assertEqual(trial.value, next(bot["aps"] for bot in rumble["bots"] if bot["ours"]))
        seeds = {name: rumble["rumble"]["seed"] for name, rumble in rumbles.items()}
        self.assertEqual({seeds[f"trial-{trial.number}"] for trial in trials}, {"1"})
        self.assertNotEqual(seeds["test-3x2-b"], "1")

        result = json.loads((self.work / "result.json").read_text())
        best = max(trials[1:], key=lambda trial: trial.value)
        flag = f"--set {TUNED}={best.params[TUNED]:.4g}"
        self.assertEqual((result["trial"], result["pairs"]), (best.number, 2))
        self.assertIn(flag, result["b"]["settings"])
        self.assertNotIn(flag, result["a"]["settings"])
        self.assertIn(flag, output)

    def test_a_study_without_results_starts_afresh(self):
        arguments = [*TOY, "--tune", TUNED, "--workers", "1"]
        for misspelt in ("gruel", "meteo"):
            self.assertRegex(
                self.run_script("tune", *arguments, misspelt, status=1), f"failed:\n.*{misspelt}"
            )

    def test_a_study_of_the_first_release_still_opens(self):
        with tarfile.open(DATA / "study-1.tar.gz") as archive:
            archive.extractall(self.work)
        stored = json.loads((self.work / "result.json").read_text())
        (self.work / "rumbles/test-2x2-b.json").unlink()  # it is merged again
        arguments = [*TOY, "--battles", "1", "--tune", TUNED, "--trials"]
        self.assertIn(f"trial 1: --set {TUNED}=81.45", self.run_script("tune", *arguments, "2"))
        result = json.loads((self.work / "result.json").read_text())
        for key in ("trial", "set", "pairs", "difference"):
            self.assertEqual(result[key], stored[key])
        self.assertIn("has another build", self.run_script("tune", *arguments, "3", status=1))

        shutil.rmtree(self.work / "rumbles")
        self.assertIn("has another build", self.run_script("tune", *arguments, "2", status=1))
        self.assertEqual([round(t.value, 2) for t in completed_trials(self.work)], [30.7, 31.03])

    def test_files_of_others_are_left_alone(self):
        database = sqlite3.connect(self.folder / "grades")
        database.execute("CREATE TABLE grades (name)")
        database.close()
        files = [
            (name, b"mine") for name in ("study.sqlite", "result.json", "rumbles/trial-0.json")
        ]
        files.append(("study.sqlite", (self.folder / "grades").read_bytes()))
        for number, (name, content) in enumerate(files):
            self.work = self.folder / f"work-{number}"
            self.plant(name, content)
            output = self.run_script("tune", *TOY, "--tune", TUNED, status=1)
            self.assertRegex(output, f"{name.partition('/')[0]} .* give another folder")

    def test_mistakes_are_named(self):
        for arguments, message in [
            (["--tune", "absent"], 'no parameter or group "absent"'),
            (["--tune", TUNED, "--set", "absent=1"], "absent"),
            (["--tune", TUNED, "absent.jar"], 'there is no opponent "absent.jar"'),
        ]:
            with self.subTest(message):
                self.assertIn(message, self.run_script("tune", *TOY, *arguments, status=1))
