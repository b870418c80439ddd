"""A battle as one call of outlast-battle, in a form that any machine can run."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from files import checksum

CLASSIC, PRACTICE, OFFICIAL, SIMULATOR = "classic", "practice", "official", "simulator"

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
class Battle:
    name: str
    arguments: Sequence[Argument]
    weights: dict[str, bytes]  # files that travel with it, by the names in its arguments
    output: str  # a pattern for the one file that the call leaves in its working directory
    destination: Path  # where that is kept, on the machine that started the run


def venue_arguments(venue: str, official: Installed | None) -> list[Argument]:
    if venue == OFFICIAL and official:
        return ["--official", official]
    return ["--robocode"] if venue == CLASSIC else ["--sim"] if venue == SIMULATOR else []


def set_flags(settings: Iterable[str]) -> list[str]:
    return [word for setting in settings for word in ("--set", setting)]


def trust_arguments(opponents: Iterable[Argument], trusted: list[Path]) -> list[Argument]:
    """Passes --trust on for the opponents that lie in a trusted path, and the bots within them."""
    bots = [
        opponent if opponent.path.is_relative_to(path) else Installed.at(path)
        for opponent in sorted(installed_in(opponents))
        for path in trusted
        if opponent.path.is_relative_to(path) or path.is_relative_to(opponent.path)
    ]
    return [argument for bot in bots for argument in ("--trust", bot)]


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
