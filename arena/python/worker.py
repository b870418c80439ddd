"""A Dask worker's part in a run: it checks its build and its opponents, and fights battles."""

import asyncio
import os
import shutil
import signal
import subprocess
import sys
import uuid
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from battles import Battle, Installed
from distributed import WorkerPlugin
from files import by_name, checksum, program_checksum

# A worker that is killed must take its battle with it.
END_WITH_PARENT = ["setpriv", "--pdeathsig", "TERM"] if sys.platform == "linux" else []
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL)
SHOWN_LINES = 5  # of a failed call's output


class Fighter(WorkerPlugin):
    """Dask gives a copy to every worker, also to one that joins later. One that passes the checks
    gains the resource `name`, which every battle of the run requires. One that fails logs the
    reason under that topic."""

    def __init__(self, build: Path, programs: dict[str, str], installed: set[Installed]) -> None:
        self.name = f"outlast-{uuid.uuid4().hex}"
        self.build, self.programs, self.installed = build, programs, installed
        self.paths: dict[Installed, Path] = {}
        self.ended = False

    async def setup(self, worker: Any) -> None:
        self.folder = Path(worker.local_directory, self.name)
        self.build = Path(os.environ.get("OUTLAST_BUILD") or self.build)
        try:
            await asyncio.to_thread(self.copy_programs)
            await asyncio.to_thread(self.find_installed)
        except (OSError, ValueError) as reason:
            worker.log_event(self.name, {"refused": worker.address, "reason": str(reason)})
        else:
            await worker.set_resources(**{self.name: worker.state.nthreads})

    def teardown(self, worker: Any) -> None:
        self.ended = True
        shutil.rmtree(self.folder, ignore_errors=True)

    def copy_programs(self) -> None:
        """Battles use the copies, so that building again cannot change a run midway."""
        self.folder.mkdir(exist_ok=True)
        for name, expected in self.programs.items():
            if not (program := self.build / name).is_file():
                raise ValueError(f"it has no {program}; OUTLAST_BUILD names its build folder")
            shutil.copy(program, self.folder)
            if program_checksum(self.folder / name) != expected:
                raise ValueError(f"its build differs: {program}")

    def find_installed(self) -> None:
        folders = os.environ.get("OUTLAST_OPPONENTS")
        found = by_name(Path(f).absolute() for f in folders.split(":") if f) if folders else None
        for item in sorted(self.installed):
            paths = [item.path] if found is None else found.get(item.path.name, [])
            paths = [path for path in paths if path.exists()]
            if not paths:
                raise ValueError(f"it has no {item.path.name}; OUTLAST_OPPONENTS names its folders")
            same = [path for path in paths if checksum(path) == item.checksum]
            if not same:
                raise ValueError(f"its {paths[0]} differs")
            self.paths[item] = same[0]

    def fight(self, battle: Battle) -> bytes | str:
        """The battle's output file, or why there is none. It changes nothing that lasts, so Dask
        may run it again."""
        program = self.folder / "outlast-battle"
        arguments = [a if isinstance(a, str) else self.paths[a] for a in battle.call.arguments]
        # Not among the programs, which a confined bot can read.
        with TemporaryDirectory(dir=self.folder.parent, ignore_cleanup_errors=True) as scratch:
            for name, content in battle.call.weights.items():
                Path(scratch, name).write_bytes(content)
            status, log = self.call([*END_WITH_PARENT, program, *arguments], scratch)
            if any(status in (-number, 128 + number) for number in STOP_SIGNALS):
                raise InterruptedError("it was stopped by a signal")
            outputs = list(Path(scratch).glob(battle.output))
            if status == 0 and len(outputs) == 1:
                return outputs[0].read_bytes()
        return "\n".join(log.strip().splitlines()[-SHOWN_LINES:]) or f"exit status {status}"

    def call(self, command: list[str | Path], directory: str) -> tuple[int, str]:
        with subprocess.Popen(
            command,
            cwd=directory,
            # A confined bot may run what is on the PATH.
            env=os.environ | {"PATH": f"{os.environ['PATH']}:{self.build.resolve()}"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            errors="replace",
        ) as process:
            while True:
                try:
                    log = process.communicate(timeout=1)[1]
                    return process.returncode, log
                except subprocess.TimeoutExpired:
                    if self.ended:
                        process.terminate()
