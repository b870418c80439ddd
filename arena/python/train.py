"""arena/train: from the manifest and folders of opponents, or from recordings, to weights."""

import json
import sys
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

import safetensors
from battles import CLASSIC, OFFICIAL, PRACTICE, SIMULATOR, Battle, Installed
from command import Problem, Progress, install_for, occupy, run_main, say
from files import by_name, checksum
from manifest import Entry, Manifest, name_recordings, plan_battle, read_manifest
from options import ROOT, parse_train

USUAL_MANIFEST = ROOT / "arena/python/manifest.json"
SHOWN_NAMES = 10  # of the missing opponents

# Roughly how long a round takes, relative to the simulator. Only the time left depends on it.
ROUND_COSTS = {SIMULATOR: 1, PRACTICE: 5, CLASSIC: 20, OFFICIAL: 50}


def print_checksums(folders: list[Path]) -> None:
    found = sorted(by_name(folders).items())
    libraries = {path for folder in folders for path in folder.glob("**/lib/*.jar")}
    checksums = {
        name: checksum(path)
        for name, (path, *_) in found
        if (path.suffix == ".jar" and path not in libraries) or (path / f"{name}.json").is_file()
    }
    print(json.dumps(checksums, indent=2))


def find_opponents(manifest: Manifest, folders: list[Path]) -> dict[str, Installed]:
    found = by_name(folders)
    installed = {}
    for name in sorted(manifest.checksums.keys() & found.keys()):
        expected = manifest.checksums[name]
        paths = {checksum(path): path for path in found[name]}
        if expected not in paths:
            actual, path = paths.popitem()
            raise Problem(
                f"{path} is not the manifest's {name}: its checksum is {actual}, not {expected}"
            )
        installed[name] = Installed(paths[expected], expected)
    return installed


def playable(
    entries: list[Entry], manifest: Manifest, installed: dict[str, Installed], has_official: bool
) -> list[Entry]:
    """Reports what is missing, and leaves out the battles that need it."""
    absent = manifest.checksums.keys() - installed.keys()
    complete = [entry for entry in entries if absent.isdisjoint(entry.opponents)]
    if missing := sorted({name for entry in entries for name in entry.opponents} & absent):
        more = f" and {len(missing) - SHOWN_NAMES} more" if len(missing) > SHOWN_NAMES else ""
        say(f"Missing opponents: {', '.join(missing[:SHOWN_NAMES])}{more}")
        say(f"Battles left out for want of them: {len(entries) - len(complete)}")
    kept = [entry for entry in complete if has_official or entry.venue != OFFICIAL]
    if len(kept) < len(complete):
        say(f"Battles left out for want of --official DIR: {len(complete) - len(kept)}")
    return kept


def fight(battles: list[Battle], entries: list[Entry], options: Namespace) -> None:
    from cluster import open_cluster  # slow to import, and often not needed

    costs = {e.name: ROUND_COSTS[e.venue] * e.rounds * (len(e.opponents) + 1) for e in entries}
    calls = [battle.call for battle in battles]
    install_for(calls)
    failed = []
    with open_cluster(options, calls, len(battles)) as cluster:
        progress = Progress(len(battles), sum(costs.values()))
        for battle, failure in cluster.fight(battles):
            if failure:
                failed.append(battle.name)
                say(f"The battle {battle.name} failed:\n{failure}")
            progress.advance(battle.name, costs[battle.name])
    if failed:
        raise Problem(f"these battles failed, and the same command tries again: {' '.join(failed)}")


def record(options: Namespace) -> dict[Path, int]:
    """Fights the battles that have no recording yet. Returns all recordings, with their seats."""
    manifest = read_manifest(options.manifest or USUAL_MANIFEST)
    installed = find_opponents(manifest, options.folders)
    paths = name_recordings(manifest, options.work / "recordings")
    unrecorded = [entry for entry in manifest.entries if not paths[entry.name].exists()]
    entries = playable(unrecorded, manifest, installed, bool(options.official))
    recorded = len(paths) - len(unrecorded)
    say(f"Of the manifest's {len(paths)} battles: {recorded} recorded, {len(entries)} to fight")
    if entries:
        common = manifest.folder, installed, options
        fight([plan_battle(e, *common, paths[e.name]) for e in entries], entries, options)
    elif not recorded:
        raise Problem("no battle can be fought; name the folders that hold the opponents")
    seats = {paths[entry.name]: min(entry.seats, options.seats) for entry in manifest.entries}
    return {path: count for path, count in seats.items() if path.exists()}


def holds_weights(path: Path) -> bool:
    with suppress(safetensors.SafetensorError), safetensors.safe_open(path, "numpy") as file:
        return "features" in (file.metadata() or {})
    return False


def main() -> None:
    options = parse_train(sys.argv[1:])
    if options.checksums:
        print_checksums(options.folders)
        return
    out = options.out
    if out.exists() and not (out.is_file() and holds_weights(out)):
        raise Problem(f"{out} is not a weights file, so it is not replaced; --out names another")
    occupy(options.work)
    out.parent.mkdir(parents=True, exist_ok=True)
    recordings = dict.fromkeys(options.recordings or [], options.seats) or record(options)
    if options.record_only:
        return

    import learn  # JAX is slow to import, and every local worker imports this file

    learn.train(recordings, read_manifest(options.manifest or USUAL_MANIFEST).strong, options)


if __name__ == "__main__":
    run_main(main)
