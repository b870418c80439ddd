"""The command lines of arena/train and arena/tune. Run by itself, it only checks one."""

import argparse
import os
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("OUTLAST_BUILD") or ROOT / "build").resolve()
SHIPPED_WEIGHTS = ROOT / "strategy/flagship/weights/outlast.safetensors"
GAMES = ("melee", "1v1", "twinduel", "teams", "classic")
MOST_ROUNDS = 1_000_000
MOST_COUNT = 100_000  # of trials or battles
MOST_SEATS = 1000
MOST_SEED = 2**64 - 1
REPEATED: dict[str, Any] = {"action": "append", "default": []}


def whole(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not re.fullmatch("[0-9]{1,20}", text) or not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"{text!r} is not a number from {least} to {most}")
        return int(text)

    return parse


def positive(text: str) -> float:
    if not re.fullmatch(r"[0-9]*\.?[0-9]+", text) or float(text) == 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number above 0")
    return float(text)


def setting(text: str) -> str:
    if not re.fullmatch("[^=]+=.+", text):
        raise argparse.ArgumentTypeError(f"{text!r} is not KEY=VALUE")
    return text


def path(text: str) -> Path:
    if not text:
        raise argparse.ArgumentTypeError("the path is empty")
    return Path(os.path.abspath(text))


def file(text: str) -> Path:
    if not os.path.isfile(text):
        raise argparse.ArgumentTypeError(f"there is no file {text!r}")
    return path(text)


def folder(text: str) -> Path:
    if not os.path.isdir(text):
        raise argparse.ArgumentTypeError(f"there is no folder {text!r}")
    return path(text)


def existing(text: str) -> Path:
    return folder(text) if os.path.isdir(text) else file(text)


def host_and_port(text: str) -> tuple[str, int]:
    match = re.fullmatch("([^:/]+)(?::([0-9]+))?", text)
    if not match:
        raise argparse.ArgumentTypeError(f"{text!r} is not HOST or HOST:PORT")
    return match[1], whole(0, 65535)(match[2] or "0")


def new_parser(name: str, usage: str, work: str) -> argparse.ArgumentParser:
    about = f"Installs what is missing, {work}. The same command resumes."
    return argparse.ArgumentParser(name, f"%(prog)s {usage}", about, allow_abbrev=False)


def number(default: int, least: int, most: int, meaning: str) -> dict[str, Any]:
    """How a flag that takes a whole number is declared."""
    shown = f"{meaning} ({default})"
    return {"type": whole(least, most), "default": default, "metavar": "N", "help": shown}


def parse_with_shared(
    parser: argparse.ArgumentParser, arguments: list[str], work: Path, about_set: str
) -> argparse.Namespace:
    add = parser.add_argument
    add("--set", **REPEATED, dest="settings", type=setting, metavar="KEY=VALUE", help=about_set)
    add("--trust", **REPEATED, type=existing, metavar="BOT", help="runs it unconfined, in place")
    add("--work", type=path, default=work, metavar="DIR", help=f"keeps all progress ({work.name})")
    add = parser.add_argument_group("where the battles run").add_argument
    add("--workers", type=whole(0, 1024), metavar="N", help="here (one a core, if memory allows)")
    add("--listen", type=host_and_port, metavar="HOST[:PORT]", help="for workers with its key")
    add("--scheduler", metavar="ADDRESS", help="uses an existing Dask cluster instead")
    options = parser.parse_intermixed_args(arguments)
    if options.scheduler and (options.listen or options.workers is not None):
        parser.error("--scheduler goes with neither --workers nor --listen")
    if options.workers == 0 and not options.listen:
        parser.error("--workers 0 needs --listen")
    return options


def parse_train(arguments: list[str]) -> argparse.Namespace:
    work = "fights the manifest's battles, and fits the flagship's networks to their recordings"
    parser = new_parser("arena/train", "[OPTION]... [FOLDER]...", work)
    add = parser.add_argument
    add("folders", nargs="*", type=folder, metavar="FOLDER", help="holds jars or bot directories")
    add("--manifest", type=file, metavar="FILE", help="the battles (arena/python/manifest.json)")
    add("--official", type=folder, metavar="DIR", help="the official jars, for battles there")
    add("--recordings", nargs="+", type=file, metavar="FILE", help="trains on these instead")
    add("--fine-tune", action="store_true", help="starts from the shipped weights")
    add("--from", dest="start", type=file, metavar="FILE", help="starts from these weights")
    add("--seats", **number(6, 1, MOST_SEATS, "played back from each recording"))
    add("--epochs", **number(6, 1, 1000, "passes over the samples"))
    add("--out", type=path, metavar="FILE", help="the weights (in the work folder)")
    add("--record-only", action="store_true", help="stops after the battles")
    add("--checksums", action="store_true", help="lists the folders' bots, for a manifest")
    about_set = "a parameter of the brain that computes the features"
    options = parse_with_shared(parser, arguments, Path(f"{BUILD}-training"), about_set)
    if options.recordings and (options.folders or options.manifest or options.record_only):
        parser.error("--recordings goes with no FOLDER, --manifest or --record-only")
    if options.checksums and not options.folders:
        parser.error("--checksums needs a FOLDER")
    options.out = options.out or options.work / SHIPPED_WEIGHTS.name
    options.start = options.start or (SHIPPED_WEIGHTS if options.fine_tune else None)
    return options


def parse_tune(arguments: list[str]) -> argparse.Namespace:
    work = "searches for the parameters with the best APS, and tests them on fresh line-ups"
    parser = new_parser("arena/tune", "--tune LIST [OPTION]... OPPONENT...", work)
    add = parser.add_argument
    add("opponents", nargs="*", metavar="OPPONENT", help="as arena/battle takes them")
    add("--tune", metavar="LIST", help="names, groups or all, with commas; or NAME=LOW:HIGH")
    add("--list", action="store_true", help="prints the brain's parameters")
    add(
        "--spread",
        type=positive,
        default=0.5,
        metavar="SHARE",
        help="how far a number may move, as a share of its value (0.5)",
    )
    add("--trials", **number(50, 2, MOST_COUNT, "sets of values to try"))
    add("--battles", **number(10, 1, MOST_COUNT, "line-ups that every trial meets"))
    add("--ab-battles", **number(20, 1, MOST_COUNT, "line-ups of the final test"))
    add("--rounds", **number(35, 1, MOST_ROUNDS, "of each battle"))
    add("--game", choices=GAMES, default="melee", help="the game type (melee)")
    add("--brain", default="outlast", metavar="NAME", help="the brain to tune (outlast)")
    add("--weights", type=file, metavar="FILE", help="the flagship's networks")
    add("--timeout", type=positive, metavar="MS", help="the turn timeout (30)")
    add("--seed", **number(1, 0, MOST_SEED, "of the line-ups"))
    add_venue = parser.add_mutually_exclusive_group().add_argument
    add_venue("--official", type=folder, metavar="DIR", help="fights on the official server")
    venue: dict[str, Any] = {"dest": "venue", "action": "store_const", "default": "practice"}
    add_venue("--robocode", **venue, const="classic", help="fights in classic Robocode")
    add_venue("--sim", **venue, const="simulator", help="fights in the simulator")
    about_set = "a value to start from, or to keep"
    options = parse_with_shared(parser, arguments, Path(f"{BUILD}-tuning"), about_set)
    if not options.list and not (options.tune and options.opponents):
        parser.error("name the parameters with --tune, and at least one opponent")
    return options


if __name__ == "__main__":
    {"train": parse_train, "tune": parse_tune}[sys.argv[1]](sys.argv[2:])
