"""The one training loop of the linear family: it takes a single step, or a million."""

import numpy as np

from learnscope.base.compiler import kernel
from learnscope.data.source import Rows
from learnscope.models.linear.apply_rule import take_step
from learnscope.models.linear.kernels.bookkeeping import count_step, note_last_step, was_mistake
from learnscope.models.linear.kernels.run_ahead import all_right, run_ahead
from learnscope.models.linear.kernels.vector import fill, sample
from learnscope.models.linear.state import Options, State
from learnscope.models.schedules import scheduled_rate

# Why the loop returned.
RAN_OUT, ALL_RIGHT, MISTAKE, DIVERGED = range(4)


@kernel
def train(
    rule: object, state: State, options: Options, samples: Rows, goal: Rows, to_mistake: bool
) -> int:
    """Take a step for each sample, and say why the loop ended.

    It ends early once the rows of `goal`, if it has any, are all right; or at the first mistake,
    if `to_mistake`.
    """
    weights = state.weights.live
    tally = state.tally
    first_step = tally["steps"]
    state.applied[0] = 0
    at = 0
    reason = RAN_OUT
    while at < len(samples.chosen) and reason == RAN_OUT:
        # A perceptron learns nothing from a right guess, so it runs ahead to the next mistake.
        at = run_ahead(options.way_ahead, weights, samples, options.bias_input, at)
        tally["steps"] = first_step + at

        row = samples.chosen[np.uint64(at)]
        label = samples.labels[row]
        fill(state.x, samples.inputs[row], options.bias_input)
        x = sample(state.x, samples.inputs[row], options.bias_input, len(weights))
        t = tally["steps"] - tally["schedule_from"]
        rate = scheduled_rate(options.rate, options.schedule, t, options.period)

        outcome = take_step(rule, state, options, x, label, rate)
        if outcome.diverged:
            return DIVERGED
        count_step(tally, outcome)
        at += 1

        if to_mistake and was_mistake(state.working):
            reason = MISTAKE
        elif len(goal.chosen) and was_mistake(state.working):
            reason = ALL_RIGHT if all_right(weights, goal, options.bias_input) else RAN_OUT

    note_last_step(state, options, label, rate, outcome.corrected)
    return reason
