"""Bots on the official Python API."""

import os
import re
import shutil
import subprocess
import sys

from case import BOTS, BUILD, DUEL, Case, by_name, faults

VENV = BUILD / "python-api"
FLAGS = [*DUEL, "--timeout", "200", "--seed", "1"]


class PythonApi(Case):
    @classmethod
    def setUpClass(cls):
        subprocess.run([sys.executable, "-m", "venv", VENV], check=True)
        install = [VENV / "bin/pip", "-q", "install", "robocode-tank-royale==1.4.0"]
        subprocess.run(install, check=True)

    def setUp(self):
        super().setUp()
        self.environment["PATH"] = f"{VENV}/bin:{os.environ['PATH']}"

    def test_a_bot_on_the_official_api_plays_a_game(self):
        result = self.fight(*FLAGS, "--rounds", "2", "--logs", self.folder, BOTS / "Snake")
        self.assertNotIn("warning", self.errors)
        self.assertGreater(by_name(result)["Snake"]["shots"], 1)
        told = {"fired", "was hit", "round 1 ended", "round 2 ended"}
        notes = (self.folder / "battle-1/2-Snake.stdout").read_text()
        self.assertEqual(set(re.findall("told: (.*)", notes)), told)

    def test_a_bot_that_throws_is_marked_and_its_prints_are_logged(self):
        snake = shutil.copytree(BOTS / "Snake", self.folder / "Snake")
        source = (snake / "Snake.py").read_text()
        throw = "self.go()\n            print('hiss')\n            raise KeyError('tail')"
        (snake / "Snake.py").write_text(source.replace("self.go()", throw))
        result = self.fight(*FLAGS, "--logs", self.folder / "logs", snake)
        self.assertIn("KeyError", faults(by_name(result)["Snake"])["threw"])
        self.assertIn("hiss", (self.folder / "logs/battle-1/2-Snake.stdout").read_text())
