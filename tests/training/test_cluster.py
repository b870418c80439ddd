"""Battles on a Dask scheduler and workers that were started by their own commands."""

import json
import os
import re
import shutil
import sys
import tempfile
import threading
import unittest
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from unittest import mock

import psutil
from case import BUILD, PATIENCE, wait_for
from cores import reserve_cores
from runs import Run, battle
from test_tune import TOY, TUNED, completed_trials

DASK = [sys.executable, "-m", "dask"]
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def freeze_battle(worker):
    """Returns the worker's battle, held midway, if it has one."""
    with suppress(psutil.NoSuchProcess):
        for child in psutil.Process(worker.pid).children():
            if child.name() == "outlast-battle":
                child.suspend()
                wait_for(lambda child=child: child.status() in ("stopped", "zombie"))
                return child if child.status() == "stopped" else None
    return None


def has_ended(process):
    try:
        return process.status() == "zombie"
    except psutil.NoSuchProcess:
        return True


class RealScheduler(Run):
    def setUp(self):
        super().setUp()
        self.start_logged([*DASK, "scheduler", "--port", "0", *LOOPBACK], "scheduler")
        found = wait_for(lambda: re.search(r"Scheduler at: *(\S+)\n", self.read("scheduler")))
        self.address = found[1]

    def start_worker(self, name, **variables):
        flags = ["--nthreads", "1", "--no-nanny", "--local-directory", self.folder, *LOOPBACK]
        worker = self.start_logged([*DASK, "worker", self.address, *flags], name, **variables)
        wait_for(lambda: "Registered to" in self.read(name))
        return worker

    def test_a_killed_worker_loses_no_battle(self):
        victim = self.start_worker("victim")
        self.start_worker("survivor")
        arguments = [*TOY, "--tune", TUNED, "--trials", "3", "--scheduler", self.address]
        run = self.start_logged(self.command("tune", *arguments), "log")
        frozen = wait_for(lambda: run.poll() is not None or freeze_battle(victim))
        self.assertIsNone(run.poll(), self.read("log"))
        wait_for(lambda: "1 of 10 battles" in self.read("log"))
        victim.kill()
        with suppress(psutil.NoSuchProcess):
            frozen.resume()
        output = self.finish_logged(run, "log")
        wait_for(lambda: has_ended(frozen))

        self.assertIn("has left; its battles go to the others", output)
        rumbles = ["trial-0", "trial-1", "trial-2", "test-3x2-a", "test-3x2-b"]
        fought = re.findall(r"of 10 battles \((.*)\)", output)
        self.assertCountEqual(fought, [f"{name}-{n}" for name in rumbles for n in (1, 2)])
        for name in rumbles:
            rumble = json.loads((self.work / f"rumbles/{name}.json").read_text())
            self.assertCountEqual([each["number"] for each in rumble["per_battle"]], [1, 2])
        self.assertEqual(len(completed_trials(self.work)), 3)

    def test_only_workers_with_the_same_build_and_bots_fight(self):
        self.make_real_bot("Guest", folder="bots")
        checksums = json.loads(self.run_script("train", "--checksums", "bots"))
        entry = battle("a", venue="practice", opponents=["Guest"])
        manifest = self.write_manifest(entry, **checksums)
        arguments = ["--manifest", manifest, "--record-only", "--scheduler", self.address, "bots"]

        (self.folder / "other-build").mkdir()
        for name in ("outlast", "outlast-battle", "outlast-server"):
            shutil.copy(BUILD / name, self.folder / "other-build")
        shutil.copytree(self.folder / "other-build", self.folder / "same-build")
        with (self.folder / "other-build/outlast").open("ab") as program:
            program.write(b"\0")
        (self.make_real_bot("Guest", folder="other-bots") / "more").touch()
        strangers = [
            self.start_worker("one", OUTLAST_BUILD="other-build"),
            self.start_worker("two", OUTLAST_OPPONENTS="other-bots"),
        ]
        output = self.run_script("train", *arguments, status=1)
        self.assertIn("is refused: its build differs: other-build/outlast", output)
        self.assertRegex(output, "is refused: its .*/other-bots/Guest differs")
        self.assertIn("every worker is refused", output)

        # One that joins later, and keeps its copies elsewhere, is taken.
        for stranger in strangers:
            stranger.terminate()
            stranger.wait()
        run = self.start_logged(self.command("train", *arguments), "log")
        wait_for(lambda: "Waiting for a worker" in self.read("log") or run.poll())
        (self.folder / "bots").rename(self.folder / "moved")
        self.start_worker("three", OUTLAST_BUILD="same-build", OUTLAST_OPPONENTS="moved")
        self.finish_logged(run, "log")
        self.assertEqual(self.recordings(), ["a.battle.gz"])


class Cores(unittest.TestCase):
    def test_no_two_battles_share_one(self):
        locks = self.enterContext(tempfile.TemporaryDirectory())
        self.enterContext(mock.patch("tempfile.tempdir", locks))
        allowed = os.sched_getaffinity(0)
        together = threading.Barrier(len(allowed), timeout=PATIENCE)

        def hold(_):
            with reserve_cores(1):
                (core,) = os.sched_getaffinity(0)
                mark = Path(locks, f"in-use-{core}")
                mark.touch(exist_ok=False)
                together.wait()
                mark.unlink()
            self.assertEqual(os.sched_getaffinity(0), allowed)
            return core

        # Twice as many battles as cores: half of them must wait.
        with ThreadPoolExecutor(2 * len(allowed)) as pool:
            self.assertCountEqual(pool.map(hold, range(2 * len(allowed))), 2 * list(allowed))
        with reserve_cores(len(allowed) + 1):
            self.assertEqual(os.sched_getaffinity(0), allowed)
