"""From recordings to a weights file: samples, fitting, and the comparison with the old weights."""

import shutil
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import fit
import networks
import numpy as np
from command import Problem, call
from dask.system import CPU_COUNT
from files import digest, replace_file
from options import BUILD, SHIPPED_WEIGHTS
from samples import NETWORKS, DataSet
from tqdm import tqdm

# What it takes to show that new weights are no worse than the old.
DECIDING = {"gun": "log density", "aim": "log density", "hazard": "log likelihood"}
LEAST_BATCHES = 10  # of held-out samples
TOLERANCE = 0.01  # by which the 95% interval of the gain may reach below 0
DIGEST = "[0-9a-f]" * 16  # a pattern for such names


def remove_samples(home: Path) -> None:
    """Removes only what make_samples and fit write there, and the folders that this empties."""
    for folder in [*home.glob(DIGEST), *home.glob(f"{DIGEST}.part"), home]:
        for name in [*NETWORKS, "layout.json"]:
            for file in folder.glob(f"{DIGEST}.{name}" if folder == home else name):
                file.unlink()
        with suppress(OSError):
            folder.rmdir()


def make_samples(recordings: dict[Path, int], options: Namespace) -> list[Path]:
    """A folder for each recording and its seats. Those of this build and these options are kept."""
    flags = [f"--set={setting}" for setting in options.settings]
    program = (BUILD / "outlast-train").read_bytes()
    home = options.work / "samples" / digest(program, str(options.seats), *flags)
    for stale in set((options.work / "samples").glob(DIGEST)) - {home}:
        remove_samples(stale)

    def make(recording: Path, folder: Path) -> None:
        if not folder.exists():
            unfinished = folder.with_suffix(".part")
            shutil.rmtree(unfinished, ignore_errors=True)
            unfinished.mkdir(parents=True)
            seats = f"--seats={recordings[recording]}"
            call("outlast-train", *flags, seats, "--samples", unfinished, "--", recording)
            unfinished.rename(folder)

    folders = {home / digest(path.read_bytes(), str(n)): path for path, n in recordings.items()}
    with ThreadPoolExecutor(CPU_COUNT) as pool:
        made = pool.map(make, folders.values(), folders)
        list(tqdm(made, "samples", len(folders), mininterval=5))
    return list(folders)


def compare(network: str, old: fit.Scores, new: fit.Scores) -> bool:
    """Prints the two side by side, and returns whether the new is shown to be no worse."""
    no_worse = False
    for measure, weights in new.weights.items():
        gains = new.means[measure] - old.means[measure]
        gain = np.average(gains, weights=weights)
        error = 2 * np.sqrt((((gains - gain) * weights) ** 2).sum()) / weights.sum()
        before, after = (np.average(s.means[measure], weights=weights) for s in (old, new))
        enough = len(gains) >= LEAST_BATCHES
        interval = f"+- {error:.3f}" if enough else "too few"
        print(
            f"{network + ': ' + measure:40}{before:9.3f}{after:9.3f}{gain:+9.3f} {interval:10}"
            f"{int(weights.sum()):9}"
        )
        no_worse |= measure == DECIDING[network] and enough and gain - error >= -TOLERANCE
    return bool(no_worse)


def train(recordings: dict[Path, int], strong: list[str], options: Namespace) -> None:
    folders = make_samples(recordings, options)
    data = {network: DataSet(folders, network) for network in NETWORKS}
    layout = data["gun"].layout
    old = networks.load(options.out if options.out.exists() else SHIPPED_WEIGHTS, layout)
    start = networks.load(options.start, layout) if options.start else {}
    origin = options.start.read_bytes() if options.start else b""
    run = digest(
        *(f.name for f in folders), str(options.epochs), origin, Path(fit.__file__).read_bytes()
    )
    new: networks.Networks = {}
    for network, samples in data.items():
        new |= fit.fit(samples, start, options.epochs, folders[0].parent / f"{run}.{network}")
        if not start:
            # Left at their random start, spare inputs would disturb the network once they are used.
            used = samples.used_inputs()
            if network == "aim":  # its samples hold the summary of the weights that played back
                used[layout["summary_input"] : layout["habits_input"]] = True
            new[network][0]["weight"] *= used[:, None]

    names = [name for name, out in zip(data["gun"].names, data["gun"].held_out, strict=True) if out]
    print(f"Held out: {', '.join(map(ascii, names)) or 'none of these opponents'}")
    print(f"{'':40}{'old':>9}{'new':>9}{'gain':>9} {'95%':10}{'samples':>9}")
    doubtful = [
        network
        for network, samples in data.items()
        if not compare(network, fit.score(samples, old, strong), fit.score(samples, new, strong))
    ]
    if doubtful and options.out.exists():
        aside = options.work / f"unproven-{run}.safetensors"
        networks.save(aside, new, layout)
        raise Problem(
            f"{options.out} is left as it is: the held-out opponents do not show that the new "
            f"weights are no worse ({', '.join(doubtful)}). They are in {aside}"
        )
    if options.out.exists():
        former = options.out.read_bytes()
        replace_file(kept := options.work / f"former-{digest(former)}.safetensors", former)
        print(f"The former weights are kept in {kept}")
    networks.save(options.out, new, layout)
    print(f"Wrote {options.out}")
