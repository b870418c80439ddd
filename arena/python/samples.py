"""The samples that outlast-train writes, read from disk a piece at a time."""

import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Records = NDArray[Any]
Batch = dict[str, NDArray[Any]]

NETWORKS = ("gun", "aim", "hazard")
HELD_OUT_ONE_IN = 7  # opponents
LEAST_OPPONENTS = 4  # for one to be spared
PIECE_BYTES = 1 << 19  # read from one place in a file
SHUFFLED_PIECES = 512  # held in memory at once, however much data there is


def is_flagship(name: str) -> bool:
    return name.lower().startswith("outlast")


def choose_held_out(names: list[str]) -> set[str]:
    """It goes by the name alone, so an opponent is held out of every recording and every run. If
    that leaves none of several, one of them is."""
    hashes = {name: zlib.crc32(name.encode()) for name in names if not is_flagship(name)}
    chosen = {name for name, number in hashes.items() if number % HELD_OUT_ONE_IN == 0}
    if not chosen and len(hashes) >= LEAST_OPPONENTS:
        chosen.add(min(hashes, key=hashes.__getitem__))
    return chosen


def record_type(layout: dict[str, Any], network: str) -> np.dtype[Any]:
    """The structs in arena/training/samples.h and encounters.h."""
    inputs = layout["widths"][network][0]
    if network == "hazard":
        enemy = np.dtype(
            [
                ("opponent", "i4"),
                ("damage", "f4", 2),
                ("exposure", "f4"),
                ("outputs", "f4", 3),
                ("inputs", "f4", inputs),
            ]
        )
        enemies = ("targets", enemy, (layout["hazard_enemies"],))
        return np.dtype([("us", "i4"), ("in_duel", "i4"), ("count", "i4"), enemies])
    target = np.dtype(
        [
            ("bin", "f4"),
            ("half_width", "f4"),
            ("bin_angle", "f4"),
            ("density", "f4"),
            ("inputs", "i2", inputs),
            ("predictors", "i2", (layout["predictors"], layout["bins"])),
        ]
    )
    head = [("opponent", "i4"), ("in_duel", "i2"), ("is_scored", "i2")]
    if network == "gun":
        return np.dtype([*head, ("targets", target, (1,))])
    outcomes = layout["outcomes"], layout["widths"]["summary"][0]
    return np.dtype([*head, ("targets", target, (layout["aims"],)), ("outcomes", "i1", outcomes)])


@dataclass(frozen=True)
class Piece:
    path: Path
    first: int
    count: int
    bots: NDArray[np.int32]  # by seat: its index among all the names


class DataSet:
    """One network's samples from many recordings, each of which has a folder."""

    def __init__(self, folders: list[Path], network: str) -> None:
        layouts = [json.loads((folder / "layout.json").read_text()) for folder in folders]
        self.network = network
        self.layout: dict[str, Any] = layouts[0]
        self.names = sorted({name for layout in layouts for name in layout["names"]})
        self.held_out = np.isin(self.names, list(choose_held_out(self.names)))
        self.flagship = np.array([is_flagship(name) for name in self.names])
        self.type = record_type(self.layout, network)
        self.pieces = []
        size = PIECE_BYTES // self.type.itemsize
        for folder, layout in zip(folders, layouts, strict=True):
            bots = np.array([self.names.index(name) for name in layout["names"]], np.int32)
            count = (folder / network).stat().st_size // self.type.itemsize
            self.pieces += [
                Piece(folder / network, first, min(size, count - first), bots)
                for first in range(0, count, size)
            ]

    def read(self, piece: Piece, held_out: bool) -> Records:
        """Its seats become indexes into `names`. A hazard sample keeps all its enemies, but those
        on the other side of the holding out lose their damage and their exposure."""
        offset = piece.first * self.type.itemsize
        records = np.fromfile(piece.path, self.type, piece.count, offset=offset)
        if self.network != "hazard":
            records["opponent"] = piece.bots[records["opponent"]]
            rows = self.held_out[records["opponent"]] == held_out
            return self.select(records, np.flatnonzero(rows))
        enemies = records["targets"]
        records["us"] = piece.bots[records["us"]]
        enemies["opponent"] = piece.bots[enemies["opponent"]]
        unseen = self.held_out[records["us"], None] | self.held_out[enemies["opponent"]]
        enemies["damage"][unseen != held_out] = 0
        enemies["exposure"][unseen != held_out] = 0
        return self.select(records, np.flatnonzero(enemies["exposure"].any(-1)))

    def select(self, records: Records, rows: NDArray[Any]) -> Records:
        """records[rows], copied as plain bytes, which is many times faster."""
        as_bytes = records.view(np.uint8).reshape(len(records), self.type.itemsize)
        selected: Records = as_bytes[rows].reshape(-1).view(self.type)
        return selected

    def count(self, held_out: bool) -> int:
        return sum(len(self.read(piece, held_out)) for piece in self.pieces)

    def used_inputs(self) -> NDArray[np.bool_]:
        """For each input, whether it is ever not 0 in training."""
        used = np.zeros(self.layout["widths"][self.network][0], bool)
        for piece in self.pieces:
            used |= as_batch(self.read(piece, False))["inputs"].reshape(-1, len(used)).any(0)
        return used

    def batches(self, size: int, held_out: bool, seed: int | None = None) -> Iterator[Batch]:
        """One pass: shuffled by the seed, or else in order. It drops a last, short batch."""
        random = np.random.default_rng(seed)
        order = (
            np.arange(len(self.pieces)) if seed is None else random.permutation(len(self.pieces))
        )
        rest = np.empty(0, self.type)
        for start in range(0, len(order), SHUFFLED_PIECES):
            pieces = [self.read(self.pieces[i], held_out) for i in order[start:][:SHUFFLED_PIECES]]
            records = np.concatenate([p.view(np.uint8) for p in (rest, *pieces)]).view(self.type)
            rows = np.arange(len(records)) if seed is None else random.permutation(len(records))
            whole = len(rows) - len(rows) % size
            for first in range(0, whole, size):
                yield as_batch(self.select(records, rows[first : first + size]))
            rest = self.select(records, rows[whole:])


def as_batch(records: Records) -> Batch:
    batch = {name: records[name] for name in records.dtype.names or ()}
    if (targets := batch.pop("targets", None)) is not None:
        batch |= {name: targets[name] for name in targets.dtype.names or ()}
    return batch
