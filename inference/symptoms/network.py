"""The recurrent network that gives the chance of each symptom tomorrow (dissertation 5.2.4).

The functions take NumPy arrays or torch tensors.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from inference.arrays import Array, namespace

LAYERS = 3
UNITS = 30


@dataclass(frozen=True)
class Affine:
    weights: Array  # (inputs, outputs)
    bias: Array  # (outputs,)

    def __call__(self, values: Array) -> Array:
        return values @ self.weights + self.bias


@dataclass(frozen=True)
class Network:
    inputs: tuple[Affine, ...]  # per layer, from the layer below
    recurrent: tuple[Array, ...]  # per layer, (units, units), from its own state yesterday
    output: Affine

    @property
    def symptoms(self) -> int:
        return len(self.output.bias)

    def named(self) -> dict[str, Array]:
        arrays = {"output_weights": self.output.weights, "output_bias": self.output.bias}
        for layer, affine in enumerate(self.inputs):
            arrays[f"input_weights_{layer}"] = affine.weights
            arrays[f"input_bias_{layer}"] = affine.bias
            arrays[f"recurrent_weights_{layer}"] = self.recurrent[layer]
        return arrays

    @classmethod
    def from_named(cls, get: Callable[[str], Array]) -> "Network":
        return cls(
            tuple(Affine(get(f"input_weights_{n}"), get(f"input_bias_{n}")) for n in range(LAYERS)),
            tuple(get(f"recurrent_weights_{n}") for n in range(LAYERS)),
            Affine(get("output_weights"), get("output_bias")),
        )

    def converted(self, convert: Callable[[Array], Array]) -> "Network":
        arrays = self.named()
        return Network.from_named(lambda name: convert(arrays[name]))


def _cell(drive: Array, hidden: Array, recurrent: Array) -> Array:
    """Equation 5.4, whose two biases are one here."""
    return namespace(drive).tanh(drive + hidden @ recurrent)


def step(network: Network, today: Array, hidden: Sequence[Array]) -> tuple[Array, list[Array]]:
    """Tomorrow's log odds (rows, symptoms) and each layer's state (rows, units), a day on."""
    below, states = today, []
    for affine, recurrent, state in zip(network.inputs, network.recurrent, hidden, strict=True):
        below = _cell(affine(below), state, recurrent)
        states.append(below)
    return network.output(below), states


def unroll(network: Network, path: Array) -> Array:
    """What `step` gives along a known path (days, people, symptoms), a whole layer at a time."""
    xp, below = namespace(path), path
    for affine, recurrent in zip(network.inputs, network.recurrent, strict=True):
        drives = list(affine(below))
        state, states = xp.zeros_like(drives[0]), []
        for drive in drives:
            state = _cell(drive, state, recurrent)
            states.append(state)
        below = xp.stack(states)
    return network.output(below)


def sigmoid(log_odds: Array) -> Array:
    return 0.5 + 0.5 * np.tanh(0.5 * log_odds)


def initial_network(symptoms: int, rng: np.random.Generator) -> Network:
    """Random weights, with each pair of units a slowly fading oscillator.

    Plain random recurrence forgets within days, and takes far longer to learn to count to 28.
    """

    def affine(inputs: int, outputs: int, scale: float) -> Affine:
        return Affine(rng.normal(0, scale, (inputs, outputs)), np.zeros(outputs))

    def oscillators(radius: float) -> Array:
        angles = rng.uniform(0, 0.5, UNITS // 2)  # radians a day
        turn = np.kron(np.diag(np.sin(angles)), [[0, 1], [-1, 0]])
        return radius * (np.kron(np.diag(np.cos(angles)), np.eye(2)) + turn)

    network = Network(
        (affine(symptoms, UNITS, 0.2), *(affine(UNITS, UNITS, 0.12) for _ in range(LAYERS - 1))),
        tuple(oscillators(radius) for radius in np.linspace(0.98, 0.5, LAYERS)),
        affine(UNITS, symptoms, 0.1),
    )
    return network.converted(lambda array: array.astype(np.float32))
