"""Runs the built commands as a user would, in a scratch folder. OUTLAST_BUILD names the build."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("OUTLAST_BUILD", ROOT / "build")).resolve()
BOTS = ROOT / "tests/battle/bots"
SHIPPED_WEIGHTS = ROOT / "strategy/flagship/weights/outlast.safetensors"
PATIENCE = 280  # seconds; only a hung run needs them
PATIENT = ["--timeout", "2000"]  # so that a loaded machine makes no bot skip a turn
SHORT = ["--rounds", "1", "--arena", "400x400"]
DUEL = ["--game", "1v1", "--brain", "gruwel", *SHORT]
FEEBLE = [f"bands.{band}_power=0.1" for band in ("close", "middle", "long")]


def by_name(result):
    return {bot["name"]: bot for bot in result["bots"]}


def faults(bot):
    return {fault["kind"]: fault["cause"] for fault in bot["faults"]}


def run(program, *arguments, status=0, **options):
    """Runs a program of the build, or any by its whole path. Returns its output, of both streams."""
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "errors": "replace"}
    done = subprocess.run([BUILD / program, *arguments], check=False, **streams, **options)
    assert done.returncode == status, f"status {done.returncode}, not {status}:\n{done.stdout}"
    return done.stdout


def wait_for(find, explain=lambda: "waited in vain"):
    deadline = time.monotonic() + PATIENCE
    while not (found := find()):
        assert time.monotonic() < deadline, explain()
        time.sleep(0.02)
    return found


def temporary_folder(add_cleanup):
    folder = Path(tempfile.mkdtemp())
    add_cleanup(shutil.rmtree, folder)
    return folder


class Case(unittest.TestCase):
    def setUp(self):
        self.folder = temporary_folder(self.addCleanup)
        self.scratch = self.folder / "scratch"
        self.scratch.mkdir()
        self.environment = {**os.environ, "TMPDIR": str(self.scratch), "OUTLAST_BUILD": str(BUILD)}
        self.environment["LC_OUTLAST_TEST"] = str(self.scratch)  # even a confined bot inherits it
        for name in ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY"):  # so that --watch opens no window
            self.environment.pop(name, None)

    def start(self, *arguments, program="outlast-battle", build=BUILD, **options):
        """Starts a program in the test's folder. The options are Popen's."""
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        options = {**streams, "cwd": self.folder, "env": self.environment, **options}
        process = self.enterContext(subprocess.Popen([build / program, *arguments], **options))
        self.addCleanup(process.terminate)
        return process

    def finish(self, process, status):
        """Returns its two streams, once it has ended and left no process or temporary file."""
        output, errors = process.communicate()
        self.assertEqual(process.returncode, status, errors)
        self.assertEqual(self.survivors(), [])
        self.assertEqual(list(self.scratch.iterdir()), [])
        return output, errors

    def survivors(self):
        """The processes that this test has started."""
        found = []
        for path in Path("/proc").glob("[0-9]*/environ"):
            try:
                if f"LC_OUTLAST_TEST={self.scratch}\0".encode() in path.read_bytes():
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

    def make_bot(self, name, script=None, extension=".sh", folder="my bots", **config):
        home = self.folder / folder / name
        home.mkdir(parents=True)
        config = {"name": name, "version": "1", "authors": ["A", "B"], **config}
        (home / f"{name}.json").write_text(json.dumps(config))
        if script:
            (home / f"{name}{extension}").write_text(script)
            (home / f"{name}{extension}").chmod(0o755)
        return home

    def make_real_bot(self, name, first="", flags="--brain gruweltje", **options):
        script = f"#!/bin/sh\n{first}\nexec '{BUILD}/outlast' {flags}\n"
        return self.make_bot(name, script, **options)

    def make_faulty_bot(self, name, behaviour, **options):
        home = self.make_bot(name, f"exec '{sys.executable}' faulty.py {behaviour}\n", **options)
        shutil.copy(BOTS / "faulty.py", home)
        return home

    def make_team(self):
        self.make_real_bot("Member", extension="")
        return self.make_bot("Pair", teamMembers=["Member", "Member"])

    def assert_broken_bot_is_named(self, *flags):
        broken = self.make_bot("Broken", "#!/bin/sh\necho no such library >&2\nexit 1\n", "")
        errors = self.fail_to_fight(1, *flags, "gruwel", broken)
        self.assertRegex(errors, "(?s)Broken .* never joined.*no such library")
        self.assertNotIn("gruwel", errors)
