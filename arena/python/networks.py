"""The flagship's networks in JAX, as strategy/flagship/predict runs them, and their weights file."""

from itertools import pairwise
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import safetensors.numpy
from files import replace_file
from jax import Array

Layers = list[dict[str, Array]]
Networks = dict[str, Layers]  # by name
Layout = dict[str, Any]

LAST_LAYER_SCALE = 0.1  # it starts out nearly silent
# By the features that are migrated, as in predict/weights.c.
EARLIER_PREDICTORS = {"outlast-2": 14, "outlast-3": 18, "outlast-4": 18}
WITHOUT_CLAIMS = ("outlast-2", "outlast-3", "outlast-4")
TAKEN, DEALT, CLAIM = range(3)  # the hazard's outputs
NO_CLAIM = -30.0  # the logarithm that a hazard without claims gets


def fresh_layers(widths: list[int], seed: int) -> Layers:
    random = np.random.default_rng(seed)
    layers = []
    for index, (inputs, outputs) in enumerate(pairwise(widths)):
        bound = (3 / inputs) ** 0.5 * (LAST_LAYER_SCALE if 0 < index == len(widths) - 2 else 1)
        weight = random.uniform(-bound, bound, (inputs, outputs)).astype(np.float32)
        layers.append({"weight": jnp.asarray(weight), "bias": jnp.zeros(outputs)})
    return layers


def run(layers: Layers, inputs: Array) -> Array:
    for layer in layers[:-1]:
        inputs = jax.nn.relu(inputs @ layer["weight"] + layer["bias"])
    return inputs @ layers[-1]["weight"] + layers[-1]["bias"]


def summarise(layers: Layers, layout: Layout, outcomes: Array) -> Array:
    """ol_summary_add's means, side by side."""
    inputs = outcomes.astype(jnp.float32) / layout["outcome_unit"]
    traits = run(layers, inputs.reshape(-1, inputs.shape[-1])).reshape(*inputs.shape[:-1], -1)
    ages = np.arange(layout["outcomes"])
    weights = inputs[:, None, :, 0] * np.array(layout["fadings"], np.float32)[:, None] ** ages
    means = weights @ jax.nn.relu(traits) / (1 + weights.sum(-1, keepdims=True))
    return jnp.minimum(means.reshape(len(means), -1), layout["largest_input"])


def forecast(
    model: Networks, network: str, layout: Layout, batch: dict[str, Array]
) -> tuple[Array, Array]:
    """For each target of each sample: the log of each bin's chance, and the target's score."""
    layers, bins, predictors = model[network], layout["bins"], layout["predictors"]
    inputs = jnp.asarray(batch["inputs"], jnp.float32) / layout["unit"]
    if "outcomes" in batch:
        summary = summarise(model["summary"], layout, batch["outcomes"])
        first = layout["summary_input"]
        inputs = inputs.at[..., first : first + summary.shape[-1]].set(summary[:, None])
    outputs = run(layers, inputs.reshape(-1, inputs.shape[-1])).reshape(*inputs.shape[:-1], -1)
    weights = outputs[..., bins : bins + predictors] / layout["unit"]
    weighed = jnp.einsum("stp,stpb->stb", weights, batch["predictors"].astype(jnp.float32))
    return jax.nn.log_softmax(outputs[..., :bins] + weighed), outputs[..., bins + predictors]


def hazard(model: Networks, batch: dict[str, Array]) -> Array:
    """For each enemy of each sample: the logs of the damage taken and dealt, as in add_hazards."""
    inputs = batch["inputs"]
    outputs = run(model["hazard"], inputs.reshape(-1, inputs.shape[-1]))
    outputs = outputs.reshape(*inputs.shape[:-1], -1)
    present = jnp.arange(inputs.shape[1]) < batch["count"][:, None]
    claims = jnp.where(present, jnp.exp(outputs[..., CLAIM]), 0).sum(-1, keepdims=True)
    return jnp.stack([outputs[..., TAKEN], outputs[..., DEALT] - jnp.log1p(claims)], -1)


def true_bins(layout: Layout, batch: dict[str, Array]) -> Array:
    """The true angle, spread as ol_fit spreads it. What falls outside the fan is lost."""
    radius = layout["truth_radius"]
    off = (jnp.arange(layout["bins"]) + 0.5 - batch["bin"][..., None]) / radius
    return jnp.asarray(15 / 16 / radius * jnp.maximum(1 - off**2, 0) ** 2)


def densities(log_odds: Array, truth: Array, batch: dict[str, Array]) -> Array:
    """The chance per radian that was given to the truth; 0 where there is no target."""
    present = batch["bin_angle"] > 0
    return present * (jnp.exp(log_odds) * truth).sum(-1) / jnp.where(present, batch["bin_angle"], 1)


def migrate(given: Layers, widths: list[int], move: tuple[int, int] | None) -> Layers:
    """Wider layers with the same answers. New units start at random, so that they can learn, but
    nothing listens to them yet. `move` takes an output from one place to another."""
    layers = fresh_layers(widths, 1)
    for layer, old in zip(layers, given, strict=False):
        for part, values in old.items():
            widened = np.array(layer[part])
            widened[..., : None if layer is layers[-1] else values.shape[-1]] = 0
            widened[len(values) :] = 0
            widened[tuple(map(slice, values.shape))] = values
            if move and layer is layers[-1]:
                moved = widened[..., move[0]].copy()
                widened[..., move[0] :] = 0
                widened[..., move[1]] = moved
            layer[part] = jnp.asarray(widened)
    return layers


def load(path: Path, layout: Layout) -> Networks:
    """Raises ValueError, with the cause, for a file that does not fit the layout."""
    try:
        with safetensors.safe_open(path, "numpy") as file:
            features = (file.metadata() or {}).get("features", "")
        tensors = safetensors.numpy.load_file(path)
    except (OSError, safetensors.SafetensorError) as error:
        raise ValueError(f"cannot read the weights in {path}: {error}") from error
    earlier = EARLIER_PREDICTORS.get(features)
    networks: Networks = {}
    for network, widths in layout["widths"].items():
        networks[network] = []
        came_later = features == "outlast-2" and network == "summary"
        for index, shape in enumerate([] if came_later else pairwise(widths)):
            weight, bias = (tensors.get(f"{network}.{index}.{part}") for part in ("weight", "bias"))
            if weight is None or bias is None or (weight.shape != shape and not earlier):
                raise ValueError(
                    f"{path} has no layer {network}.{index} of {shape[0]} x {shape[1]}"
                )
            networks[network].append({"weight": jnp.asarray(weight), "bias": jnp.asarray(bias)})
        if earlier:
            target = layout["bins"] + earlier, layout["bins"] + layout["predictors"]
            move = target if network in ("gun", "aim") else None
            networks[network] = migrate(networks[network], widths, move)
    if features in WITHOUT_CLAIMS:
        last = networks["hazard"][-1]
        last["weight"] = last["weight"].at[:, CLAIM].set(0)
        last["bias"] = last["bias"].at[CLAIM].set(NO_CLAIM)
    return networks


def save(path: Path, networks: Networks, layout: Layout) -> None:
    """Zeroes are written as -0: the bot takes a long run of zero bytes for an unfinished copy."""
    tensors = {
        f"{network}.{index}.{part}": np.where(values == 0, np.float32(-0.0), values)
        for network, layers in networks.items()
        for index, layer in enumerate(layers)
        for part, values in layer.items()
    }
    replace_file(path, safetensors.numpy.save(tensors, {"features": layout["features"]}))
