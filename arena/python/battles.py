"""A battle as one call of outlast-battle or outlast-sim, in a form that any machine can run."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

CLASSIC, PRACTICE, OFFICIAL, SIMULATOR = "classic", "practice", "official", "simulator"

# What each venue needs of the build. The first is the one that is called.
PROGRAMS = {
    CLASSIC: ("outlast-battle", "outlast-classic.jar"),
    PRACTICE: ("outlast-battle", "outlast", "outlast-server"),
    OFFICIAL: ("outlast-battle", "outlast"),
    SIMULATOR: ("outlast-sim",),
}


@dataclass(frozen=True)
class Installed:
    """A jar or directory of which each worker has its own copy. `path` is this machine's."""

    path: Path
    checksum: str


Argument = str | Installed


@dataclass(frozen=True)
class Battle:
    name: str
    venue: str
    arguments: Sequence[Argument]
    weights: dict[str, bytes]  # files that travel with it, by the names in its arguments
    output: str  # a pattern for the one file that the call leaves in its working directory
    destination: Path  # where that is kept, on the machine that started the run
    cores: int  # that it needs to itself


def venue_arguments(venue: str, official: Installed | None) -> list[Argument]:
    if venue == OFFICIAL and official:
        return ["--official", official]
    return ["--robocode"] if venue == CLASSIC else []


def cores_for(venue: str, guests: int) -> int:
    """Classic Robocode runs one robot at a time. On a server, others' bots all think at once."""
    return {CLASSIC: 1, PRACTICE: guests, OFFICIAL: guests + 1, SIMULATOR: 0}[venue]


def installed_in(arguments: Iterable[Argument]) -> set[Installed]:
    return {argument for argument in arguments if isinstance(argument, Installed)}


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
