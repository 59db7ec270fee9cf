"""One step of each linear learner: its rule, applied to every neuron.

To add a learner, write its rule in `rules`, and here a record and a step for `take_step`. Then
subclass `Perceptron` so that `_rule` gives that record, and name it in `kinds`.
"""

from typing import Any, NamedTuple

from learnscope.base.compiler import by_class, call_back, inlined, kernel, spliced
from learnscope.data.source import Rows
from learnscope.models.linear.activations import SIGN, target_for
from learnscope.models.linear.kernels.bookkeeping import Outcome, apply_proposals, propose
from learnscope.models.linear.kernels.vector import Vector, vector
from learnscope.models.linear.rules import Best, add_to_total, delta_rule, keep_the_best, perceptron
from learnscope.models.linear.state import Options, State

# What came of a student's own function.
UNCHANGED, MOVED, FAILED = range(3)


class PerceptronRule(NamedTuple):
    """Each learner has such a record. It chooses the step, and holds what only that step needs."""


class DeltaRule(NamedTuple):
    pass


class AveragedRule(NamedTuple):
    pass


class PocketRule(NamedTuple):
    rows: Rows
    """The ones on which weights compete for the pocket."""


class PythonRule(NamedTuple):
    address: int
    """Of a callback that makes the update."""


@spliced
def _guess(state: State, x: Vector, label: int, rate: float) -> None:
    neurons = len(state.weights.live)
    for k in range(neurons):
        w = vector(state.weights.live[k])
        target = target_for(SIGN, k, neurons, label)
        h, guess, change = perceptron(w, x, target, rate)
        propose(state, k, h, target, guess, 1.0, change)


@inlined
def perceptron_step(
    rule: object, state: State, options: Options, x: Vector, label: int, rate: float
) -> Outcome:
    _guess(state, x, label, rate)
    return apply_proposals(state, options.forget)


@inlined
def delta_step(
    rule: DeltaRule, state: State, options: Options, x: Vector, label: int, rate: float
) -> Outcome:
    neurons = len(state.weights.live)
    for k in range(neurons):
        w = vector(state.weights.live[k])
        target = target_for(options.activation, k, neurons, label)
        h, output, slope, change = delta_rule(w, x, target, rate, options.activation)
        propose(state, k, h, target, output, slope, change)
    return apply_proposals(state, options.forget)


@inlined
def averaged_step(
    rule: AveragedRule, state: State, options: Options, x: Vector, label: int, rate: float
) -> Outcome:
    outcome = perceptron_step(rule, state, options, x, label, rate)
    if outcome.corrected:
        lasted = state.tally["steps"] - state.tally["kept_at"]
        for k in range(len(state.working)):
            add_to_total(vector(state.weights.kept[k]), vector(state.weights.before[k]), lasted)
        state.tally["kept_at"] = state.tally["steps"]
    return outcome


@inlined
def pocket_step(
    rule: PocketRule, state: State, options: Options, x: Vector, label: int, rate: float
) -> Outcome:
    outcome = perceptron_step(rule, state, options, x, label, rate)
    if outcome.corrected:
        offer_to_pocket(state, rule.rows, options.bias_input, state.tally["steps"] + 1)
    return outcome


@kernel
def offer_to_pocket(state: State, rows: Rows, bias_input: float, step: int) -> None:
    pocket = Best(state.weights.kept, state.tally["kept_at"], state.tally["kept_wrong"])
    pocket = keep_the_best(pocket, state.weights.live, rows, bias_input, step)
    state.tally["kept_at"] = pocket.since
    state.tally["kept_wrong"] = pocket.wrong


@inlined
def python_step(
    rule: PythonRule, state: State, options: Options, x: Vector, label: int, rate: float
) -> Outcome:
    """The card shows the perceptron's guess, and the change that the student's function made."""
    _guess(state, x, label, rate)
    state.tally["rate"] = rate
    answer = call_back(rule.address)
    return Outcome(corrected=True, moved=answer == MOVED, diverged=answer == FAILED)


_STEPS: dict[type, Any] = {
    PerceptronRule: perceptron_step,
    DeltaRule: delta_step,
    AveragedRule: averaged_step,
    PocketRule: pocket_step,
    PythonRule: python_step,
}
take_step = by_class(_STEPS)
