"""Fits one network by maximum likelihood, and scores it on the opponents that were held out."""

import functools
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
import networks
import numpy as np
import optax  # type: ignore[import-untyped]
import safetensors.numpy
from files import replace_file
from jax import Array
from networks import Layout, Networks
from numpy.typing import NDArray
from samples import DataSet
from tqdm import tqdm

BATCH = {"gun": 512, "aim": 256, "hazard": 512}
SCORING_BATCH = 256
PEAK_RATE = 4e-3  # it falls in a straight line to 0
FINE_TUNING_RATE = 3e-4
WARM_UP_SHARE = 0.03  # of the steps
WEIGHT_DECAY = 0.1
LEAST_DENSITY = 1e-3  # per radian; keeps one wild miss from outweighing all else
HABIT_NOISE = 0.5  # blurs the habits, by which a network would know each bot of its training
OWN_SEAT_WEIGHT = 8  # of a hazard sample from the flagship's seat, beside one from another's

Batch = dict[str, Any]  # arrays of NumPy or JAX


def gun_terms(model: Networks, layout: Layout, batch: Batch) -> dict[str, Array]:
    log_odds, _ = networks.forecast(model, "gun", layout, batch)
    truth = networks.true_bins(layout, batch)
    centres = jnp.arange(layout["bins"]) + 0.5
    half_width = batch["half_width"][:, 0]
    # The gun fires where a bot's width holds the most chance.
    covered = jnp.clip(half_width[:, None, None] + 0.5 - abs(centres - centres[:, None]), 0, 1)
    aim = centres[jnp.einsum("sab,sb->sa", covered, jnp.exp(log_odds[:, 0])).argmax(-1)]
    return {
        "objective": (truth * log_odds).sum((1, 2)),
        "log density": jnp.log(networks.densities(log_odds, truth, batch)[:, 0] + LEAST_DENSITY),
        "hits, %": 100.0 * (abs(aim - batch["bin"][:, 0]) <= half_width),
    }


def aim_terms(model: Networks, layout: Layout, batch: Batch) -> dict[str, Array]:
    """A shot is meant for one of the targets, or else strays at any angle, with a score of 0."""
    log_odds, scores = networks.forecast(model, "aim", layout, batch)
    truth = networks.true_bins(layout, batch)
    scores = jnp.pad(jnp.where(batch["bin_angle"] > 0, scores, -jnp.inf), ((0, 0), (0, 1)))
    stray = jnp.full((len(scores), 1), 1 / (2 * jnp.pi))
    densities = jnp.concatenate([networks.densities(log_odds, truth, batch), stray], -1)
    density = jnp.log((jax.nn.softmax(scores) * densities).sum(-1) + LEAST_DENSITY)
    return {"objective": density, "log density": density}


def hazard_terms(model: Networks, layout: Layout, batch: Batch) -> dict[str, Array]:
    """Poisson regression."""
    log_rates = networks.hazard(model, batch)
    likelihood = (
        batch["damage"] * log_rates - batch["exposure"][..., None] * jnp.exp(log_rates)
    ).sum(-1)
    return {"objective": batch.get("weight", 1) * likelihood, "log likelihood": likelihood}


TERMS = {"gun": gun_terms, "aim": aim_terms, "hazard": hazard_terms}


def save_state(path: Path, epoch: int, state: Any) -> None:
    leaves = {str(i): np.asarray(leaf) for i, leaf in enumerate(jax.tree.leaves(state))}
    replace_file(path, safetensors.numpy.save(leaves | {"epoch": np.array([epoch])}))


def load_state(path: Path, like: Any) -> tuple[int, Any]:
    saved = safetensors.numpy.load_file(path)
    leaves = [
        saved[str(i)].reshape(jnp.shape(leaf)) for i, leaf in enumerate(jax.tree.leaves(like))
    ]
    return int(saved["epoch"][0]), jax.tree.unflatten(jax.tree.structure(like), leaves)


def for_training(data: DataSet, batch: Batch, random: np.random.Generator) -> Batch:
    if data.network == "hazard":
        habits = batch["inputs"][..., data.layout["hazard_habits_input"] :]
        habits = habits[..., : data.layout["hazard_habits"]]
        habits += HABIT_NOISE * random.standard_normal(habits.shape, np.float32)
        return batch | {"weight": np.where(data.flagship[batch["us"], None], OWN_SEAT_WEIGHT, 1)}
    habits = batch["inputs"][..., data.layout["habits_input"] :][..., : data.layout["habits"]]
    noise = random.normal(0, HABIT_NOISE * data.layout["unit"], habits[:, :1].shape)
    habits += noise.astype(habits.dtype)
    return batch


def fit(data: DataSet, start: Networks | None, epochs: int, checkpoint: Path) -> Networks:
    """Saves each epoch to `checkpoint`, and goes on from there if it exists."""
    count = data.count(held_out=False)
    if count == 0:
        raise ValueError(f"the recordings hold no samples for the {data.network} network")
    size = min(BATCH[data.network], count)
    steps = count // size
    peak = FINE_TUNING_RATE if start else PEAK_RATE
    total = steps * epochs
    optimiser = optax.chain(
        optax.clip_by_global_norm(1.0),
        optax.adamw(
            lambda step: (
                peak * jnp.minimum((step + 1) / (WARM_UP_SHARE * total + 1), 1 - step / total)
            ),
            b2=0.99,
            weight_decay=WEIGHT_DECAY,
        ),
    )
    names = [data.network, "summary"] if data.network == "aim" else [data.network]
    model: Networks = {
        name: start[name] if start else networks.fresh_layers(data.layout["widths"][name], 1)
        for name in names
    }

    @functools.partial(jax.jit, donate_argnums=0)
    def step(state: tuple[Networks, Any], batch: Batch) -> tuple[Networks, Any]:
        def loss(model: Networks) -> Array:
            return -TERMS[data.network](model, data.layout, batch)["objective"].mean()

        updates, moments = optimiser.update(jax.grad(loss)(state[0]), state[1], state[0])
        return optax.apply_updates(state[0], updates), moments

    first, state = 0, jax.tree.map(jnp.copy, (model, optimiser.init(model)))
    if checkpoint.exists():
        first, state = load_state(checkpoint, state)
    title = f"{data.network}, {count} samples"
    with tqdm(desc=title, initial=first * steps, total=total, mininterval=5) as progress:
        for epoch in range(first, epochs):
            random = np.random.default_rng(epoch)
            for batch in data.batches(size, held_out=False, seed=epoch):
                state = step(state, for_training(data, batch, random))
                state[0][data.network][0]["bias"].block_until_ready()  # or batches queue up
                progress.update()
            save_state(checkpoint, epoch + 1, state)
    return {name: state[0][name] for name in names}


@dataclass
class Scores:
    """By measure, the mean of each batch of held-out samples. Batches are nearly independent."""

    means: dict[str, NDArray[np.float64]]
    weights: dict[str, NDArray[np.float64]]  # how many samples each mean is of


def score(data: DataSet, model: Networks, strong_names: list[str]) -> Scores:
    terms = jax.jit(lambda batch: TERMS[data.network](model, data.layout, batch))
    rows: dict[str, list[tuple[float, float]]] = {}
    size = BATCH["hazard"] if data.network == "hazard" else SCORING_BATCH
    is_strong = np.isin(data.names, strong_names)
    for batch in data.batches(size, held_out=True):
        if data.network == "hazard":
            counted, duel = batch["exposure"] > 0, batch["in_duel"][:, None] > 0
            scored = counted & data.flagship[batch["us"], None]
        else:
            counted, duel = np.ones(size, bool), batch["in_duel"] > 0
            scored = batch["is_scored"] > 0
        strong = is_strong[batch["opponent"]]
        parts = {
            "": counted,
            ", strong": scored & ~duel & strong,
            ", ordinary": scored & ~duel & ~strong,
            ", duel": scored & duel,
        }
        for measure, values in terms(batch).items():
            for part, chosen in parts.items():
                if measure != "objective" and chosen.any():
                    mean = float(np.asarray(values)[chosen].mean())
                    rows.setdefault(measure + part, []).append((mean, chosen.sum()))
    return Scores(
        {measure: np.array(row)[:, 0] for measure, row in rows.items()},
        {measure: np.array(row)[:, 1] for measure, row in rows.items()},
    )
