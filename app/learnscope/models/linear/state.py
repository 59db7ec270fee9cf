"""A linear learner's state and options, as named records that compiled code shares.

A snapshot holds `weights` (the four `Weights`, stacked), `working` (`WORKING`, as four columns),
`sample` (the last step's features) and `tally` (`TALLY`, as bytes).
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from learnscope.base.arrays import Floats

WEIGHT_LIMIT = 1e100
"""Beyond this a run has diverged. Sums and their squares are still finite below it."""


class Weights(NamedTuple):
    """Each is (neurons, inputs + 1). In a `State`, their rows are padded with zeros."""

    live: Floats
    """The ones that the rule trains."""
    before: Floats
    """The same before the last update."""
    change: Floats
    """That update's Δw."""
    kept: Floats
    """The pocket's best weights, or the running total for the average."""


WORKING = np.dtype([("sum", "f8"), ("target", "f8"), ("output", "f8"), ("slope", "f8")])
"""One neuron's arithmetic in the last step."""

TALLY = np.dtype(
    [
        ("steps", "<i8"),
        ("updates", "<i8"),  # steps that changed the weights
        ("last_update", "<i8"),
        ("schedule_from", "<i8"),
        ("average_from", "<i8"),
        ("kept_at", "<i8"),  # the step at which the kept weights last changed
        ("kept_wrong", "<i8"),  # how many of the checked rows the pocket gets wrong
        # The last step, as it was taken. Settings may have changed since.
        ("explained", "<i8"),
        ("label", "<i8"),
        ("corrected", "<i8"),
        ("activation", "<i8"),
        ("forget", "<i8"),
        ("rate", "<f8"),
        ("bias_input", "<f8"),
    ]
)


class State(NamedTuple):
    weights: Weights
    proposed: Floats
    """Room for two Δw, which take turns: the last one applied, and that of the step in hand."""
    applied: NDArray[np.int64]
    """One number: how many of those the loop has applied since it began."""
    x: Floats
    """The last sample: its features, then the bias input."""
    working: NDArray[np.void]
    """A `WORKING` for each neuron."""
    tally: np.void
    """A `TALLY`."""


class Options(NamedTuple):
    """The settings, as compiled code reads them."""

    rate: float
    schedule: int
    period: int
    activation: int
    forget: bool
    bias_input: float
    way_ahead: object
    """How to pass over right guesses: one of the records in `kernels.run_ahead`."""
