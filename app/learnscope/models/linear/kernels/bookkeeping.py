"""What goes on around a rule: noting its arithmetic for the step card, and counting its updates."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from learnscope.base.compiler import inlined, spliced
from learnscope.models.linear.activations import sign
from learnscope.models.linear.kernels.vector import Vector, compare, copy, vector
from learnscope.models.linear.rules import update
from learnscope.models.linear.state import WEIGHT_LIMIT, Options, State


class Outcome(NamedTuple):
    corrected: bool
    """Whether an update was made. It may be too small to move a weight."""
    moved: bool
    diverged: bool


@spliced
def propose(
    state: State, neuron: int, h: float, target: float, output: float, slope: float, change: Vector
) -> None:
    working = state.working[neuron]
    working["sum"] = h
    working["target"] = target
    working["output"] = output
    working["slope"] = slope
    turn = state.applied[0] & 1  # the last update's Δw must survive a step that makes none
    vector(state.proposed[turn, neuron])[:] = change


@spliced
def apply_proposals(state: State, forget: bool) -> Outcome:
    """Update every neuron, unless none has an error."""
    weights = state.weights
    working = state.working
    if not _has_error(working):
        return Outcome(False, False, False)
    change = state.proposed[state.applied[0] & 1]
    state.applied[0] += 1
    moved = False
    diverged = False
    for k in range(len(working)):
        copy(weights.live[k], weights.before[k])
        # A neuron with no error must not have its weights replaced by zeros.
        forgets = forget and working[k]["output"] != working[k]["target"]
        update(vector(weights.live[k]), vector(change[k]), forgets)
        differs, too_large = compare(weights.before[k], weights.live[k], WEIGHT_LIMIT)
        moved |= differs
        diverged |= too_large
    return Outcome(True, moved, diverged)


@spliced
def _has_error(working: NDArray[np.void]) -> bool:
    for k in range(len(working)):  # noqa: SIM110 (numba compiles no generator)
        if working[k]["output"] != working[k]["target"]:
            return True
    return False


@inlined
def was_mistake(working: NDArray[np.void]) -> bool:
    """Whether some neuron's sum was on the wrong side of zero."""
    for k in range(len(working)):
        if (sign(working[k]["sum"]) > 0) != (working[k]["target"] > 0):
            return True
    return False


@spliced
def count_step(tally: np.void, outcome: Outcome) -> None:
    tally["steps"] += 1
    if outcome.moved:
        tally["updates"] += 1
        tally["last_update"] = tally["steps"]


@spliced
def note_last_step(
    state: State, options: Options, label: int, rate: float, corrected: bool
) -> None:
    """The rest of what the step card shows."""
    if state.applied[0]:
        copy(state.proposed[(state.applied[0] - 1) & 1], state.weights.change)
    tally = state.tally
    tally["explained"] = True
    tally["label"] = label
    tally["corrected"] = corrected
    tally["rate"] = rate
    tally["bias_input"] = options.bias_input
    tally["activation"] = options.activation
    tally["forget"] = options.forget
