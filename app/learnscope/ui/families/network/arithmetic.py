"""One neuron's sum, output and δ, and one weight's chain rule, as lines of working."""

from collections.abc import Iterator
from typing import NamedTuple

from learnscope.base.arrays import Floats
from learnscope.models.network import shape as s
from learnscope.models.network.activations import ACTIVATIONS, SIGMOID, TANH
from learnscope.models.network.explanation import NetworkStep
from learnscope.ui import theme
from learnscope.ui.families.network.inspection import Inspection, Stage
from learnscope.workbench.text.wording import brief, fixed, setting_value

Line = tuple[str, str, theme.Colour]


class TermRoom(NamedTuple):
    """For the terms of a long sum."""

    lines: int
    per_line: int


def _n(value: float) -> str:
    """Gradients can be tiny, and that is the point of showing them."""
    return brief(value, 3) if 0 < abs(value) < 1e-3 else fixed(value)


def _forward(step: NetworkStep, work: Floats, unit: int, is_output: bool) -> Iterator[Line]:
    z = work[s.SUM, unit]
    a = work[s.OUTPUT, unit]
    keep = work[s.KEEP, unit]
    g: str = ACTIVATIONS[step.shape.activation]
    if is_output:
        g = {s.SOFTMAX: "softmax", s.SQUARED_LINEAR: "linear"}.get(step.shape.head, "sigmoid")
    dropout = ""
    if keep == 0:
        dropout = " × 0 (dropped)"
    elif keep != 1:
        dropout = f" × {brief(keep)}"
    yield "sum z", f"Σ products = {_n(z)}", theme.INK
    yield "output a", f"{g}({_n(z)}){dropout} = {_n(a)}", theme.ACCENT


def _slope(step: NetworkStep, work: Floats, unit: int) -> Line:
    formulas = {SIGMOID: "sigmoid(z) (1 − sigmoid(z)) =", TANH: "1 − tanh²(z) ="}
    how = formulas.get(step.shape.activation, "at this z,")
    return "slope g′", f"{how} {_n(work[s.SLOPE, unit])}", theme.INK


def _onward_sum(weights: Floats, deltas: Floats, room: TermRoom) -> Iterator[Line]:
    label = "Σ w δ of next"
    total = _n(float(weights @ deltas))
    if len(deltas) > room.lines * room.per_line:
        yield label, f"{len(deltas)} terms = {total}", theme.INK
        return
    terms = [f"{_n(w)} × {_n(delta)}" for w, delta in zip(weights, deltas, strict=True)]
    if len(terms) == 1:
        yield label, f"{terms[0]} = {total}", theme.INK
        return
    yield label, " + ".join(terms[: room.per_line]), theme.INK
    for start in range(room.per_line, len(terms), room.per_line):
        yield "", "+ " + " + ".join(terms[start : start + room.per_line]), theme.INK
    yield "", f"= {total}", theme.INK


def _backward(
    step: NetworkStep, work: Floats, look: Inspection, unit: int, room: TermRoom
) -> Iterator[Line]:
    shape = step.shape
    delta = work[s.DELTA, unit]
    slope = work[s.SLOPE, unit]
    if look.layer == len(shape.layers) - 1:
        label = step.labels[look.sample]
        target = label if shape.sizes[-1] == 1 else float(label == look.neuron)
        error = f"{_n(work[s.OUTPUT, unit])} − {brief(target)}"
        yield "target t", brief(target), theme.INK
        if shape.head == s.SQUARED_SIGMOID:
            yield "δ = (a − t) g′", f"({error}) × {_n(slope)} = {_n(delta)}", theme.WRONG
        else:
            yield "δ = a − t", f"{error} = {_n(delta)}", theme.WRONG
        return
    onward = shape.matrix(step.before, look.layer + 1)[:, look.neuron]
    later = work[s.DELTA, shape.units(look.layer + 1)]
    total = float(onward @ later)
    keep = "" if work[s.KEEP, unit] == 1 else f" × {brief(work[s.KEEP, unit])}"
    yield from _onward_sum(onward, later, room)
    yield _slope(step, work, unit)
    yield "δ = g′ × Σ", f"{_n(slope)} × {_n(total)}{keep} = {_n(delta)}", theme.WRONG


def _chain_rule(
    step: NetworkStep, work: Floats, look: Inspection, unit: int, updated: bool
) -> Iterator[Line]:
    shape = step.shape
    at = (look.neuron, look.weight)
    delta = work[s.DELTA, unit]
    a = work[s.OUTPUT, shape.units(look.layer - 1).start + look.weight]
    before, mean, after = (
        shape.matrix(w, look.layer)[at] for w in (step.before, step.gradient, step.after)
    )
    yield "∂L/∂w = δ × input", f"{_n(delta)} × {_n(a)} = {_n(delta * a)}", theme.INK
    if step.batch_size > 1:
        yield "its share", f"÷ {step.batch_size:,} = {_n(delta * a / step.batch_size)}", theme.INK
    if step.batch_size > 1 or any(step.penalties):
        name = "batch mean + penalty" if any(step.penalties) else "batch mean"
        yield name, _n(mean), theme.INK
    if updated:
        how = f"−{brief(step.rate)} × {_n(mean)}"
        if step.optimiser != "sgd":
            how = f"{setting_value('training.optimizer', step.optimiser)} at {brief(step.rate)}"
        yield "Δw", f"{how} = {_n(after - before)}", theme.INK
        yield "w", f"{_n(before)} → {_n(after)}", theme.ACCENT


def arithmetic(
    step: NetworkStep, look: Inspection, stage: Stage | None, room: TermRoom
) -> list[list[Line]]:
    """As much as the walk has reached, in paragraphs."""
    phase, reached = stage or Stage("update", 1)
    work = step.work[:, :, look.sample]
    unit = step.shape.units(look.layer).start + look.neuron
    parts = []
    if phase != "forward" or look.layer <= reached:
        parts.append(list(_forward(step, work, unit, look.layer == len(step.shape.layers) - 1)))
    if phase != "forward" and look.layer >= reached:
        parts.append(list(_backward(step, work, look, unit, room)))
        parts.append(list(_chain_rule(step, work, look, unit, phase == "update")))
    return parts
