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
    tally = tallies[0]
    options = all_options[0]
    live = weights[s.LIVE]
    rate = options["rate"]
    schedule = options["schedule"]
    period = options["period"]
    bias = options["bias_input"]
    forget = options["forget"] != 0
    activation = options["activation"] if variant == DELTA else SIGN
    first = tally["steps"]
    last = len(order) - 1
    judged = len(judge_rows)
    judge = judge_inputs, judge_labels, judge_rows
    at = -1
    reason = s.RAN_OUT
    while at < last and reason == s.RAN_OUT:
        at += 1
        if own_rule is None and variant != DELTA:
            # A right guess changes nothing, so run ahead. The last step is taken in full
            # whatever its guess, because that is the one the step card will show.
            at = next_mistake(live, inputs, labels, order, at, last, bias, wide)
        row = order[np.uint64(at)]
        step = first + at
        rate_now = scheduled_rate(rate, schedule, step - tally["schedule_from"], period)
        tally["steps"] = step
        mistaken, corrected = _guess(
            live, working, inputs[row], labels[row], bias, activation, wide
        )
        changed = False
        finite = True
        if own_rule is not None:
            for i in range(len(sample)):
                sample[i] = inputs[row, i]
            tally["rate"] = rate_now
            corrected = True
            outcome = call_back(own_rule)
            changed = outcome == s.MOVED
            finite = outcome != s.FAILED
        elif corrected:
            if variant == AVERAGE:
                add_to_total(weights, tally, wide)
            changed, finite = _correct(weights, working, inputs[row], bias, rate_now, forget, wide)
        if not finite:
            return s.DIVERGED
        if changed:
            tally["updates"] = tally["updates"] + 1
            tally["last_update"] = step + 1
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
    tally["explained"] = True
    tally["label"] = labels[row]
    tally["corrected"] = corrected
    tally["rate"] = rate_now
    tally["bias_input"] = bias
    tally["activation"] = activation
    tally["forget"] = forget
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
        working[k, s.SUM] = h
        working[k, s.TARGET] = target
        working[k, s.OUTPUT] = output
        working[k, s.SLOPE] = slope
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
        w = weights[s.LIVE, k]
        before = weights[s.BEFORE, k]
        change = weights[s.CHANGE, k]
        error = working[k, s.TARGET] - working[k, s.OUTPUT]
        slope = working[k, s.SLOPE]
        for i in range(width):
            old = w[i]
            delta, new = update(old, x[i], error, slope, rate, forget)
            before[i] = old
            change[i] = delta
            w[i] = new
            moved = moved + (new != old)
            runaway = runaway + (not abs(new) < s.WEIGHT_LIMIT)
        old = w[width]  # the bias is done apart, so that the loop above can be vectorised
        delta, new = update(old, bias, error, slope, rate, forget)
        before[width] = old
        change[width] = delta
        w[width] = new
        moved = moved + (new != old)
        runaway = runaway + (not abs(new) < s.WEIGHT_LIMIT)
    return moved > 0, runaway == 0
