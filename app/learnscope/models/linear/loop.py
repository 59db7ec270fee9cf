"""The one training loop of the linear family: it takes a single step, or a million."""

import numpy as np

from learnscope.base.arrays import Floats, Index, Labels
from learnscope.base.compiler import call_back, inlined, kernel
from learnscope.models.linear import state as s
from learnscope.models.linear.memory import add_to_total, offer_to_pocket
from learnscope.models.linear.rules import (
    SIGN,
    activate,
    says_yes,
    target_for,
    update,
    weighted_sum,
)
from learnscope.models.linear.scoring import next_mistake, shape_of, should_say_yes
from learnscope.models.linear.state import AVERAGE, DELTA, POCKET
from learnscope.models.schedules import scheduled_rate


@kernel
def train(
    weights: Floats,
    working: Floats,
    sample: Floats,
    tallies: s.Record,
    all_options: s.Record,
    inputs: Floats,
    labels: Labels,
    order: Index,
    judge_inputs: Floats,
    judge_labels: Labels,
    judge_rows: Index,
    stop_when_right: bool,
    stop_at_mistake: bool,
    variant: int | None,
    wide: bool | None,
    own_rule: int | None,
) -> int:
    """Take a step for each row of `order`, and say why the loop ended.

    The judging rows decide what goes in the pocket, and whether all is right. `own_rule` is
    the address of a Python function that makes the update in place of the built-in one.
    """
    tally, options, live = tallies[0], all_options[0], weights[s.LIVE]
    rate, schedule, period = options["rate"], options["schedule"], options["period"]
    bias, forget = options["bias_input"], options["forget"] != 0
    activation = options["activation"] if variant == DELTA else SIGN
    first, last, judged = tally["steps"], len(order) - 1, len(judge_rows)
    judge = judge_inputs, judge_labels, judge_rows
    at, reason = -1, s.RAN_OUT
    while at < last and reason == s.RAN_OUT:
        at += 1
        if own_rule is None and variant != DELTA:
            # A right guess changes nothing, so run ahead. The last step is taken in full
            # whatever its guess, because that is the one the step card will show.
            at = next_mistake(live, inputs, labels, order, at, last, bias, wide)
        row, step = order[np.uint64(at)], first + at
        rate_now = scheduled_rate(rate, schedule, step - tally["schedule_from"], period)
        tally["steps"] = step
        mistaken, corrected = _guess(
            live, working, inputs[row], labels[row], bias, activation, wide
        )
        changed, finite = False, True
        if own_rule is not None:
            for i in range(len(sample)):
                sample[i] = inputs[row, i]
            tally["rate"], corrected = rate_now, True
            outcome = call_back(own_rule)
            changed, finite = outcome == s.MOVED, outcome != s.FAILED
        elif corrected:
            if variant == AVERAGE:
                add_to_total(weights, tally, wide)
            changed, finite = _correct(weights, working, inputs[row], bias, rate_now, forget, wide)
        if not finite:
            return s.DIVERGED
        if changed:
            tally["updates"], tally["last_update"] = tally["updates"] + 1, step + 1
        tally["steps"] = step + 1
        if mistaken:
            if variant == POCKET:
                offer_to_pocket(weights, tallies, *judge, bias, wide)
            if stop_at_mistake:
                reason = s.MISTAKE
            elif stop_when_right:
                right = next_mistake(live, *judge, 0, judged, bias, wide)
                reason = s.ALL_RIGHT if right == judged else s.RAN_OUT

    # Write down the rest of the last step, for the step card.
    for i in range(len(sample)):
        sample[i] = inputs[row, i]
    tally["explained"], tally["label"], tally["corrected"] = True, labels[row], corrected
    tally["rate"], tally["bias_input"] = rate_now, bias
    tally["activation"], tally["forget"] = activation, forget
    return reason


@inlined
def _guess(
    live: Floats,
    working: Floats,
    x: Floats,
    label: int,
    bias: float,
    activation: int,
    wide: bool | None,
) -> tuple[bool, bool]:
    """Work out each output. Says whether one is on the wrong side, and whether one has an error."""
    outputs, _ = shape_of(live, wide)
    mistaken = has_error = False
    for k in range(outputs):
        h = weighted_sum(live[k], x, bias, wide)
        yes = should_say_yes(k, outputs, label)
        target = target_for(activation, yes)
        output, slope = activate(activation, h)
        working[k, s.SUM], working[k, s.TARGET] = h, target
        working[k, s.OUTPUT], working[k, s.SLOPE] = output, slope
        mistaken |= says_yes(h) != yes
        has_error |= output != target
    return mistaken, has_error


@inlined
def _correct(
    weights: Floats,
    working: Floats,
    x: Floats,
    bias: float,
    rate: float,
    forget: bool,
    wide: bool | None,
) -> tuple[bool, bool]:
    """Update each output that has an error. Says whether any weight moved, and all are finite."""
    outputs, width = shape_of(weights[s.LIVE], wide)
    moved = runaway = 0
    for k in range(outputs):
        w, before, change = weights[s.LIVE, k], weights[s.BEFORE, k], weights[s.CHANGE, k]
        error, slope = working[k, s.TARGET] - working[k, s.OUTPUT], working[k, s.SLOPE]
        for i in range(width):
            old = w[i]
            delta, new = update(old, x[i], error, slope, rate, forget)
            before[i], change[i], w[i] = old, delta, new
            moved, runaway = moved + (new != old), runaway + (not abs(new) < s.WEIGHT_LIMIT)
        old = w[width]  # the bias is done apart, so that the loop above can be vectorised
        delta, new = update(old, bias, error, slope, rate, forget)
        before[width], change[width], w[width] = old, delta, new
        moved, runaway = moved + (new != old), runaway + (not abs(new) < s.WEIGHT_LIMIT)
    return moved > 0, runaway == 0
