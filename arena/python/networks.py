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
Layout = dict[str, Any]

LAST_LAYER_SCALE = 0.1  # it starts out nearly silent


def fresh_layers(widths: list[int], seed: int) -> Layers:
    random = np.random.default_rng(seed)
    layers = []
    for index, (inputs, outputs) in enumerate(pairwise(widths)):
        bound = (3 / inputs) ** 0.5 * (LAST_LAYER_SCALE if index == len(widths) - 2 else 1)
        weight = random.uniform(-bound, bound, (inputs, outputs)).astype(np.float32)
        layers.append({"weight": jnp.asarray(weight), "bias": jnp.zeros(outputs)})
    return layers


def run(layers: Layers, inputs: Array) -> Array:
    for layer in layers[:-1]:
        inputs = jax.nn.relu(inputs @ layer["weight"] + layer["bias"])
    return inputs @ layers[-1]["weight"] + layers[-1]["bias"]


def forecast(layers: Layers, layout: Layout, batch: dict[str, Array]) -> tuple[Array, Array]:
    """For each target of each sample: the log of each bin's chance, and the target's score."""
    bins, predictors = layout["bins"], layout["predictors"]
    inputs = batch["inputs"].astype(jnp.float32) / layout["unit"]
    outputs = run(layers, inputs.reshape(-1, inputs.shape[-1])).reshape(*inputs.shape[:-1], -1)
    weights = outputs[..., bins : bins + predictors] / layout["unit"]
    weighed = jnp.einsum("stp,stpb->stb", weights, batch["predictors"].astype(jnp.float32))
    return jax.nn.log_softmax(outputs[..., :bins] + weighed), outputs[..., bins + predictors]


def true_bins(layout: Layout, batch: dict[str, Array]) -> Array:
    """The true angle, spread as ol_fit spreads it. What falls outside the fan is lost."""
    radius = layout["truth_radius"]
    off = (jnp.arange(layout["bins"]) + 0.5 - batch["bin"][..., None]) / radius
    return jnp.asarray(15 / 16 / radius * jnp.maximum(1 - off**2, 0) ** 2)


def densities(log_odds: Array, truth: Array, batch: dict[str, Array]) -> Array:
    """The chance per radian that was given to the truth; 0 where there is no target."""
    present = batch["bin_angle"] > 0
    return present * (jnp.exp(log_odds) * truth).sum(-1) / jnp.where(present, batch["bin_angle"], 1)


def load(path: Path, layout: Layout) -> dict[str, Layers]:
    """Raises ValueError, with the cause, for a file that does not fit the layout."""
    try:
        tensors = safetensors.numpy.load_file(path)
    except (OSError, safetensors.SafetensorError) as error:
        raise ValueError(f"cannot read the weights in {path}: {error}") from error
    networks: dict[str, Layers] = {}
    for network, widths in layout["widths"].items():
        networks[network] = []
        for index, shape in enumerate(pairwise(widths)):
            weight, bias = (tensors.get(f"{network}.{index}.{part}") for part in ("weight", "bias"))
            if weight is None or bias is None or (weight.shape, bias.shape) != (shape, shape[1:]):
                raise ValueError(
                    f"{path} has no layer {network}.{index} of {shape[0]} x {shape[1]}"
                )
            networks[network].append({"weight": jnp.asarray(weight), "bias": jnp.asarray(bias)})
    return networks


def save(path: Path, networks: dict[str, Layers], layout: Layout) -> None:
    tensors = {
        f"{network}.{index}.{part}": np.asarray(values)
        for network, layers in networks.items()
        for index, layer in enumerate(layers)
        for part, values in layer.items()
    }
    replace_file(path, safetensors.numpy.save(tensors, {"features": layout["features"]}))
