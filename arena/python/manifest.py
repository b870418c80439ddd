"""The manifest: the battles whose recordings make the training data."""

import json
import re
from argparse import Namespace
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from battles import (
    PROGRAMS,
    SIMULATOR,
    Battle,
    Installed,
    attach,
    attach_named,
    plan_call,
    set_flags,
)
from command import Problem
from files import digest, replace_file
from options import GAMES, MOST_ROUNDS, MOST_SEATS, MOST_SEED

FORMAT = 1


@dataclass(frozen=True)
class Entry:
    """One battle, as the manifest gives it."""

    name: str
    venue: str
    game: str
    rounds: int
    seed: int
    opponents: list[str]
    brain: str
    set: dict[str, str | float]
    weights: str
    flags: list[str]
    seats: int  # the most that are played back


@dataclass(frozen=True)
class Manifest:
    folder: Path  # that its paths start from
    checksums: dict[str, str]  # of the jars and bot directories, by name
    entries: list[Entry]
    strong: list[str]  # opponents, named as in results, whose held-out scores are shown apart


def require(holds: object, message: str) -> None:
    if not holds:
        raise Problem(message)


def is_text(value: Any) -> bool:
    return isinstance(value, str) and value.isprintable()


def are_texts(value: Any) -> bool:
    return isinstance(value, list) and all(is_text(item) and item for item in value)


def are_settings(value: Any) -> bool:
    return isinstance(value, dict) and all(
        is_text(key) and (is_text(item) or type(item) in (int, float))
        for key, item in value.items()
    )


def read_entry(given: Any, number: int, checksums: dict[str, str]) -> Entry:
    require(isinstance(given, dict), f"battle {number} must be an object")
    usual = {"brain": "outlast", "set": {}, "weights": "", "flags": [], "seats": MOST_SEATS}
    fields: dict[str, Any] = usual | given
    name, rounds, seed = fields.get("name"), fields.get("rounds"), fields.get("seed")
    checks = {
        "name": (
            isinstance(name, str) and re.fullmatch(r"\w[\w.-]{0,99}", name, re.ASCII),
            "up to 100 letters, digits, dots, dashes and underscores",
        ),
        "venue": (fields.get("venue") in tuple(PROGRAMS), f"one of {', '.join(PROGRAMS)}"),
        "game": (fields.get("game") in GAMES, f"one of {', '.join(GAMES)}"),
        "rounds": (type(rounds) is int and 1 <= rounds <= MOST_ROUNDS, f"1 to {MOST_ROUNDS}"),
        "seed": (type(seed) is int and 0 <= seed <= MOST_SEED, f"0 to {MOST_SEED}"),
        "opponents": (are_texts(fields.get("opponents")) and given["opponents"], "a list of names"),
        "brain": (is_text(fields["brain"]), "a brain's name"),
        "set": (are_settings(fields["set"]), "an object of parameters and their values"),
        "weights": (is_text(fields["weights"]), "a path"),
        "flags": (are_texts(fields["flags"]), "a list of arguments"),
        "seats": (type(fields["seats"]) is int and fields["seats"] >= 1, "1 or more"),
    }
    for key in fields:
        require(key in checks, f'battle {number} has the unknown key "{key}"')
    for key, (holds, what) in checks.items():
        require(holds, f'"{key}" of battle {number} must be {what}')
    entry = Entry(**fields)
    # A manifest may be a stranger's. Flags can be abbreviated.
    for flag in entry.flags:
        require(not flag.startswith(("--tr", "--of")), f"{name}: only your command may give {flag}")
    for opponent in entry.opponents:
        if opponent in checksums:
            require(entry.venue != SIMULATOR, f"{name}: the simulator cannot run {opponent}")
        else:
            is_path = re.fullmatch(r"[^:]*(/.*|\.jar)", opponent)
            require(not is_path, f'{name}: {opponent} has no checksum in "opponents"')
    return entry


def read_manifest(path: Path) -> Manifest:
    try:
        given = json.loads(path.read_bytes())
        require(isinstance(given, dict), "it must be an object")
        require(given.get("format") == FORMAT, f'"format" must be {FORMAT}')
        checksums, battles = given.get("opponents", {}), given.get("battles")
        require(isinstance(checksums, dict), '"opponents" must be an object')
        for name, checksum in checksums.items():
            require(re.fullmatch("[0-9a-fA-F]{64}", str(checksum)), f"{name} needs a SHA-256")
        require(isinstance(battles, list) and battles, '"battles" must be a list of battles')
        strong = given.get("strong", [])
        require(are_texts(strong), '"strong" must be a list of names')
        entries = [read_entry(battle, i + 1, checksums) for i, battle in enumerate(battles)]
        names: set[str] = set()
        for entry in entries:
            require(entry.name not in names, f"two battles are named {entry.name}")
            names.add(entry.name)
    except (ValueError, RecursionError) as error:
        raise Problem(f"{path} is not JSON: {error}") from None
    except Problem as problem:
        raise Problem(f"{path}: {problem}") from None
    checksums = {name: str(checksum).lower() for name, checksum in checksums.items()}
    return Manifest(path.parent, checksums, entries, strong)


def fingerprint(entry: Entry, manifest: Manifest) -> str:
    """It changes with the battle, and with any opponent or weights file that the entry names."""
    weights: dict[str, bytes] = {}
    if entry.weights:
        attach(manifest.folder / entry.weights, weights)
    opponents = [
        manifest.checksums.get(name) or attach_named(name, manifest.folder, weights)
        for name in entry.opponents
    ]
    battle = {key: value for key, value in vars(entry).items() if key != "seats"}
    return digest(json.dumps(battle, sort_keys=True), *opponents, *weights.values())


def name_recordings(manifest: Manifest, folder: Path) -> dict[str, Path]:
    """Each battle's recording, by its name. A ledger in the folder says which battle a file is of,
    so an edited one gets a numbered file. A NAME.battle.gz that is not in the ledger is adopted."""
    ledger_path = folder / ".battles.json"
    ledger = json.loads(ledger_path.read_bytes()) if ledger_path.exists() else {}
    ledger = {name: battle for name, battle in ledger.items() if (folder / name).exists()}
    paths = {}
    for entry in manifest.entries:
        battle = fingerprint(entry, manifest)
        name = next((name for name in ledger if ledger[name] == battle), f"{entry.name}.battle.gz")
        if ledger.get(name, battle) != battle:
            numbered = (f"{entry.name}~{number}.battle.gz" for number in count(2))
            name = next(name for name in numbered if not (folder / name).exists())
        ledger[name], paths[entry.name] = battle, folder / name
    replace_file(ledger_path, json.dumps(ledger, indent=2).encode())
    return paths


def plan_battle(
    entry: Entry, folder: Path, installed: dict[str, Installed], options: Namespace, recording: Path
) -> Battle:
    flags = ["--game", entry.game, "--rounds", str(entry.rounds), "--seed", str(entry.seed)]
    flags += ["--brain", entry.brain, "--battles", "1", "--record", ".", *entry.flags]
    flags += set_flags(f"{key}={value}" for key, value in entry.set.items())
    flags += ["--weights", entry.weights] if entry.weights else []
    opponents = [installed.get(name, name) for name in entry.opponents]
    call = plan_call(entry.venue, flags, opponents, folder, options)
    return Battle(entry.name, call, "*.battle.gz", recording)
