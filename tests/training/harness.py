"""Runs arena/train and arena/tune as users do, in a temporary folder."""

import json
import os
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["OUTLAST_BUILD"])
SHIPPED = ROOT / "strategy/flagship/weights/outlast.safetensors"
PATIENCE = 280  # seconds; only a hung run needs them

# Without PYTHONPATH, so that a worker has only the code that its tasks bring.
ENVIRONMENT = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}


def battle(name, **fields):
    """A manifest's entry for one quick simulated duel."""
    usual = {"venue": "simulator", "game": "1v1", "rounds": 1, "seed": 1, "brain": "meteor"}
    return {"name": name, **usual, "opponents": ["gruwel"], **fields}


def wait_for(find):
    deadline = time.monotonic() + PATIENCE
    while not (found := find()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return found


class Case(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.work = self.folder / "work"

    def start(self, command, log, **variables):
        """Starts a process, which the test's end stops, with its output in the file `log`."""
        with (self.folder / log).open("w") as output:
            process = subprocess.Popen(
                list(map(str, command)),
                cwd=self.folder,
                env=ENVIRONMENT | {key: str(value) for key, value in variables.items()},
                stdout=output,
                stderr=subprocess.STDOUT,
            )
        self.addCleanup(process.wait)
        self.addCleanup(process.terminate)
        return process

    def read(self, log):
        return (self.folder / log).read_text()

    def finish(self, process, log, status=0):
        process.wait(PATIENCE)
        output = self.read(log)
        self.assertEqual(process.returncode, status, output)
        self.assertNotIn("Traceback", output)
        return output

    def command(self, name, *arguments):
        return [ROOT / "arena" / name, "--work", self.work, *arguments]

    def run_script(self, name, *arguments, status=0):
        return self.finish(self.start(self.command(name, *arguments), "log"), "log", status)

    def write_manifest(self, *battles, **opponents):
        path = self.folder / "manifest.json"
        path.write_text(json.dumps({"format": 1, "opponents": opponents, "battles": battles}))
        return path

    def make_bot(self, path):
        """A bot's directory that runs one of our brains."""
        path.mkdir(parents=True)
        about = {"name": path.name, "version": "1", "authors": ["Outlast"]}
        (path / f"{path.name}.json").write_text(json.dumps(about))
        script = path / f"{path.name}.sh"
        run = f'"{BUILD}/outlast" --brain gruwel --config "{path.name}.json"'
        script.write_text(f'#!/bin/sh\ncd "$(dirname "$0")" && exec {run}\n')
        script.chmod(0o755)
        return path

    def recordings(self):
        return sorted(path.name for path in (self.work / "recordings").iterdir())
