"""How a linear learner's state and options are laid out, so that compiled code can share them."""

import numpy as np
from numpy.typing import NDArray

Record = NDArray[np.void]
"""An array of one record, whose fields compiled code reads by name."""

# Sheets of `weights`, which is (sheets, outputs, inputs + 1).
LIVE = 0  # the weights that the rule trains
BEFORE = 1  # the same before the last update
CHANGE = 2  # that update's Δw
KEPT = 3  # the pocket's best weights, or the running total for the average
SHEETS = 4

# Columns of `working`, which is (outputs, columns): the last step's arithmetic.
SUM, TARGET, OUTPUT, SLOPE = range(4)
COLUMNS = 4

# Variants of the loop. The plain perceptron is None, so that numba compiles it without the others.
POCKET, AVERAGE, DELTA = range(3)

# Why the loop returned.
RAN_OUT, ALL_RIGHT, MISTAKE, DIVERGED = range(4)

# What came of a student's own rule.
UNCHANGED, MOVED, FAILED = range(3)

WEIGHT_LIMIT = 1e100
"""Beyond this a run has diverged. Sums and their squares are still finite below it."""

OPTIONS = np.dtype(
    [
        ("rate", "f8"),
        ("schedule", "i8"),
        ("period", "i8"),
        ("activation", "i8"),
        ("forget", "i8"),
        ("bias_input", "f8"),
    ]
)

TALLY = np.dtype(
    [
        ("steps", "<i8"),
        ("updates", "<i8"),  # steps that changed the weights
        ("last_update", "<i8"),
        ("schedule_from", "<i8"),
        ("average_from", "<i8"),
        ("kept_at", "<i8"),  # the step at which the KEPT sheet last changed
        ("kept_wrong", "<i8"),  # how many of the judging rows the pocket gets wrong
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
