"""A battle as one call of outlast-battle, in a form that any machine can run."""

import re
from argparse import Namespace
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise, product
from pathlib import Path

from files import checksum

CLASSIC, PRACTICE, OFFICIAL, SIMULATOR = "classic", "practice", "official", "simulator"
VENUE_FLAGS = {
    CLASSIC: ["--robocode"],
    PRACTICE: [],
    OFFICIAL: ["--official"],
    SIMULATOR: ["--sim"],
}

# What each venue needs of the build.
PROGRAMS = {
    CLASSIC: ("outlast-battle", "outlast-classic.jar"),
    PRACTICE: ("outlast-battle", "outlast", "outlast-server"),
    OFFICIAL: ("outlast-battle", "outlast"),
    SIMULATOR: ("outlast-battle",),
}


@dataclass(frozen=True, order=True)
class Installed:
    """A jar or directory of which each worker has its own copy. `path` is this machine's."""

    path: Path
    checksum: str

    @classmethod
    def at(cls, path: Path) -> "Installed":
        return cls(path, checksum(path))


Argument = str | Installed


@dataclass(frozen=True)
class Call:
    venue: str
    arguments: list[Argument]
    weights: dict[str, bytes]  # files that travel with it, by the names in its arguments

    @property
    def installed(self) -> set[Installed]:
        return {argument for argument in self.arguments if isinstance(argument, Installed)}


@dataclass(frozen=True)
class Battle:
    name: str
    call: Call
    output: str  # a pattern for the one file that the call leaves in its working directory
    destination: Path  # where that is kept, on the machine that started the run


def set_flags(settings: Iterable[str]) -> list[str]:
    return [word for setting in settings for word in ("--set", setting)]


def attach(path: Path, weights: dict[str, bytes]) -> str:
    """Adds a weights file to those that travel with a battle, and returns its name there."""
    content = path.read_bytes()
    name = re.sub(r"[^\w.-]", "_", path.name)
    while weights.setdefault(name, content) != content:
        name = f"_{name}"
    return name


def attach_named(brain: str, base: Path, weights: dict[str, bytes]) -> str:
    """The same for each file in an opponent such as outlast:weights=FILE:2."""
    return re.sub("(?<=:weights=)[^:,+]+", lambda file: attach(base / file[0], weights), brain)


def plan_call(
    venue: str, flags: list[str], opponents: list[Argument], base: Path, options: Namespace
) -> Call:
    """Weights files are looked for from `base`. The options give --official and --trust."""
    weights: dict[str, bytes] = {}
    arguments: list[Argument] = [*VENUE_FLAGS[venue]]
    if venue == OFFICIAL:
        arguments.append(Installed.at(options.official))
    for before, flag in pairwise(["", *flags]):
        arguments.append(attach(base / flag, weights) if before == "--weights" else flag)
    for bot, path in product(opponents, options.trust):
        if isinstance(bot, Installed) and bot.path.is_relative_to(path):
            arguments += ["--trust", bot]
        elif isinstance(bot, Installed) and path.is_relative_to(bot.path):  # one of a folder
            arguments += ["--trust", Installed.at(path)]
    named = [attach_named(o, base, weights) if isinstance(o, str) else o for o in opponents]
    return Call(venue, [*arguments, "--", *named], weights)
