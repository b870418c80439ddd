"""A rumble split into its battles. outlast-battle draws the line-ups and does all the counting."""

import json
import os
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from battles import (
    CLASSIC,
    OFFICIAL,
    Argument,
    Battle,
    Call,
    Installed,
    plan_call,
    set_flags,
)
from command import Problem, call


def read_list(text: str) -> list[str]:
    """The lines of a list of opponents, as arena/battle takes it. Any other text stays as it is."""
    path = Path(text)
    if not path.is_file() or path.suffix.lower() in (".jar", ".zip"):
        return [text]
    try:
        lines = [line.strip() for line in path.read_text("utf-8-sig").splitlines()]
    except UnicodeDecodeError:
        raise Problem(f"{text} is neither a jar nor a list of opponents") from None
    names = [line for line in lines if line and not line.startswith("#")]
    return [str(path.parent / name) if (path.parent / name).exists() else name for name in names]


def read_opponent(text: str, robocode: bool) -> list[Argument]:
    path = Path(os.path.abspath(text))
    if not text or not path.exists():
        if "/" in text.partition(":")[0] or text.endswith(".jar") or not text:
            raise Problem(f'there is no opponent "{text}"')
        return [text]
    # Jar by jar, so that a worker's refusal can name the one that differs.
    paths = sorted(path.glob("[!.]*.jar")) if robocode and path.is_dir() else []
    return [Installed.at(each) for each in paths or [path]]


def read_pool(options: Namespace) -> Call:
    """What all the rumbles of a study have in common: the venue, the game and the opponents."""
    venue = OFFICIAL if options.official else options.venue
    flags = ["--rumble", "--game", options.game, "--rounds", str(options.rounds)]
    flags += ["--brain", options.brain]
    flags += ["--timeout", str(options.timeout)] if options.timeout else []
    flags += ["--weights", str(options.weights)] if options.weights else []
    opponents = [
        opponent
        for given in options.opponents
        for text in read_list(given)
        for opponent in read_opponent(text, venue == CLASSIC)
    ]
    if not opponents:
        raise Problem("the list of opponents is empty")
    return plan_call(venue, flags, opponents, Path.cwd(), options)


@dataclass(frozen=True)
class Rumble:
    """Rumbles with one seed and length have the same line-ups."""

    pool: Call
    folder: Path  # holds a file for each battle that has been fought
    settings: list[str]
    seed: int
    length: int

    @property
    def merged(self) -> Path:
        return self.folder.with_suffix(".json")

    def parts(self) -> list[Path]:
        return [self.folder / f"{number}.json" for number in range(1, self.length + 1)]

    def unfought(self) -> Iterator[Battle]:
        for part in self.parts():
            if not part.exists():
                flags = ["--seed", str(self.seed), "--battles", str(self.length)]
                flags += ["--only", part.stem, "--json", "part.json", *set_flags(self.settings)]
                whole = replace(self.pool, arguments=[*flags, *self.pool.arguments])
                yield Battle(f"{self.folder.name}-{part.stem}", whole, "part.json", part)

    def count_unfought(self) -> int:
        return sum(not part.exists() for part in self.parts())

    def merge(self) -> float:
        """Joins the battles into one rumble's file, and returns the subject's APS."""
        if not self.merged.exists():
            call("outlast-battle", "--merge", "--json", self.merged, *self.parts())
        bots = json.loads(self.merged.read_bytes())["bots"]
        aps = next((bot["aps"] for bot in bots if bot["ours"]), None)
        if aps is None:
            raise Problem(f"no opponent could play; {self.merged} says why")
        return float(aps)
