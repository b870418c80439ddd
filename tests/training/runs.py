"""What the tests of arena/train and arena/tune share."""

import json

from case import PATIENCE, ROOT, Case

DATA = ROOT / "tests/training/data"


def battle(name, **fields):
    """A manifest's entry for one quick simulated duel."""
    usual = {"venue": "simulator", "game": "1v1", "rounds": 1, "seed": 1, "brain": "meteor"}
    return {"name": name, **usual, "opponents": ["gruwel"], **fields}


class Run(Case):
    def setUp(self):
        super().setUp()
        self.work = self.folder / "work"

    def start_logged(self, command, log, **variables):
        """Its output goes to the file `log`, which can be read while it runs."""
        with (self.folder / log).open("w") as output:
            streams = {"stdout": output, "stderr": output, "env": self.environment | variables}
            return self.start(*command[1:], program=command[0], **streams)

    def read(self, log):
        return (self.folder / log).read_text()

    def finish_logged(self, process, log, status=0):
        process.wait(PATIENCE)
        output = self.read(log)
        self.assertEqual(process.returncode, status, output)
        self.assertNotIn("Traceback", output)
        return output

    def command(self, name, *arguments):
        return [ROOT / "arena" / name, "--work", self.work, *arguments]

    def run_script(self, name, *arguments, status=0):
        process = self.start_logged(self.command(name, *arguments), "log")
        return self.finish_logged(process, "log", status)

    def write_manifest(self, *battles, **opponents):
        path = self.folder / "manifest.json"
        path.write_text(json.dumps({"format": 1, "opponents": opponents, "battles": battles}))
        return path

    def plant(self, name, content=b"the user's"):
        """Makes a file in the work folder, which must still be as it was when the test ends."""
        path = self.work / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        self.addCleanup(lambda: self.assertEqual(path.read_bytes(), content))
        return path

    def recordings(self):
        return sorted(path.name for path in self.work.glob("recordings/*.gz"))
