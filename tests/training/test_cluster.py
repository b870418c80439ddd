"""Battles on a Dask scheduler and workers that were started by their own commands."""

import json
import re
import shlex
import shutil
import sys
from argparse import Namespace
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection
from pathlib import Path

import psutil
from case import BUILD, wait_for
from cluster import start_local
from distributed import Client, Security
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
        self.make_bot("Guest", "#!/bin/sh\nexec ./brain --brain gruwel\n", folder="bots")
        shutil.copy(BUILD / "outlast", self.folder / "bots/Guest/brain")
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


class OwnScheduler(Run):
    def test_only_holders_of_the_key_are_served(self):
        manifest = self.write_manifest(battle("a"))
        flags = ["--manifest", manifest, "--record-only", "--workers", "0", "--listen", "127.0.0.1"]
        run = self.start_logged(self.command("train", *flags), "log")
        wait_for(lambda: "Waiting for a worker" in self.read("log") or run.poll())
        join = shlex.split(re.search("can join with: (.*)", self.read("log"))[1])
        address, key = join[2], Path(join[4])
        self.assertEqual(key.stat().st_mode & 0o777, 0o600)

        ours = {"tls_ca_file": str(key), "tls_client_cert": str(key)}
        Client(address, security=Security(**ours)).close()
        other = Security.temporary()
        other.tls_ca_file = str(key)
        self.assertRaises(OSError, Client, address, security=other, timeout=2)
        self.assertRaises(OSError, Client, address.replace("tls:", "tcp:"), timeout=2)

        self.start_logged([*DASK, *join[1:], "--host", "127.0.0.1", "--nthreads", "1"], "worker")
        self.finish_logged(run, "log")
        self.assertEqual(self.recordings(), ["a.battle.gz"])
        self.assertFalse(key.exists())

    def test_by_default_every_port_needs_the_key_or_serves_nothing(self):
        options = Namespace(work=self.work, listen=None, workers=1)
        with ExitStack() as stack:
            local = start_local(options, set(), 1, stack)
            (nanny,) = local.workers.values()
            for address in (local.scheduler_address, nanny.address, nanny.worker_address):
                self.assertRegex(address, "^tls://127.0.0.1:")
            (worker,) = local.scheduler.workers.values()
            for port in (local.scheduler.http_server.port, worker.services["dashboard"]):
                with closing(HTTPConnection("127.0.0.1", port)) as connection:
                    connection.request("GET", "/health")
                    self.assertEqual(connection.getresponse().status, 404)
