"""What arena/train and arena/tune share as programs: messages, errors and progress."""

import fcntl
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from datetime import timedelta
from pathlib import Path
from typing import NoReturn

from battles import VENUE_FLAGS, Call
from options import BUILD, ROOT


class Problem(Exception):
    """Ends the run with its message."""


def say(text: str) -> None:
    """Names come from strangers' files, so control characters are not printed."""
    safe = "".join(c if c.isprintable() or c == "\n" else "?" for c in text)
    print(safe, file=sys.stderr, flush=True)


def run_main(main: Callable[[], None]) -> NoReturn:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        main()
        sys.exit(0)
    except (Problem, ValueError) as problem:
        say(f"error: {problem}")
    except OSError as error:
        say(f"error: {error.filename}: {error.strerror}" if error.filename else f"error: {error}")
    except KeyboardInterrupt:
        say("Interrupted. The same command goes on from here.")
        sys.exit(128 + signal.SIGINT)
    sys.exit(1)


def occupy(work: Path) -> None:
    """Makes the work folder, and keeps other runs out of it until this process ends."""
    work.mkdir(parents=True, exist_ok=True)
    try:
        fcntl.flock(os.open(work, os.O_RDONLY), fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise Problem(f"another run is using {work}; --work chooses another folder") from None


def call(program: str, *arguments: str | Path) -> str:
    """Runs one of the built programs here, and returns its standard output."""
    run = subprocess.run(
        [BUILD / program, *arguments], capture_output=True, text=True, errors="replace", check=False
    )
    if run.returncode != 0:
        raise Problem(run.stderr.strip().removeprefix("error: ") or f"{program} failed")
    return run.stdout


def install_for(calls: list[Call]) -> None:
    """Has arena/battle install and build what these venues and bots need: Java, bubblewrap."""
    needs = {str(item.path) for each in calls for item in each.installed}
    needs |= {flag for each in calls for flag in VENUE_FLAGS[each.venue]}
    if needs and not os.environ.get("OUTLAST_BUILD"):
        script = [str(ROOT / "arena/battle"), "--version", *needs]
        if subprocess.run(script, stdout=subprocess.DEVNULL, check=False).returncode != 0:
            raise Problem("could not prepare the battles")


class Progress:
    """Counts battles, and estimates the time left from their costs, in any one unit."""

    def __init__(self, count: int, cost: float) -> None:
        self.count, self.cost = count, cost
        self.done, self.spent = 0, 0.0
        self.began = time.monotonic()

    def advance(self, name: str, cost: float = 1) -> None:
        self.done += 1
        self.spent += cost
        seconds = (time.monotonic() - self.began) * (self.cost - self.spent) / self.spent
        say(f"{self.done} of {self.count} battles ({name}), {timedelta(0, round(seconds))} left")
