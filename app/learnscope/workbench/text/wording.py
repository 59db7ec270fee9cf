"""Numbers, equations and settings as people write them."""

import math

import numpy as np

from learnscope.base.arrays import Floats
from learnscope.base.errors import InputError
from learnscope.base.words import counted
from learnscope.data.catalogue import TITLES
from learnscope.data.generators import LINE_CLASSES
from learnscope.data.tables.cells import spell
from learnscope.data.tables.numerals import read_number
from learnscope.models.weights_event import TypeWeights
from learnscope.runs.events import Change, EditRows, Event, TypeSample
from learnscope.runs.experiment import Experiment
from learnscope.runs.run import Run
from learnscope.runs.setting_keys import DECLARATIONS, KEYS
from learnscope.workbench.text.rounding import in_own_units, spell_weights

MINUS = "−"
_NO_POINTS = np.zeros((0, 2))


def _typeset(text: str) -> str:
    for plain, neat in (("e+0", "e"), ("e+", "e"), ("e-0", "e-"), ("-", MINUS)):
        text = text.replace(plain, neat)
    return text


def fixed(value: float, decimals: int = 4) -> str:
    """A steady number of digits, in about the same width whatever its size."""
    value = 0.0 if abs(value) < 1e-14 else value  # all that rounding left of a sum that cancelled
    size = abs(value)
    if size >= 10 ** (decimals + 2) or 0 < size < 10.0**-decimals:
        return _typeset(f"{value:.{max(decimals - 3, 1)}e}")
    whole_digits = len(f"{size:.0f}") if size >= 10 else 1
    return _typeset(f"{value + 0.0:.{max(decimals + 1 - whole_digits, 0)}f}")


def brief(value: float, digits: int = 4) -> str:
    """With no trailing zeros, and no exponent until 100,000."""
    rounded = float(f"{value + 0.0:.{digits}g}")
    return _typeset(f"{rounded:.{max(digits, 5)}g}")


def exact(value: float) -> str:
    """Every digit that it takes to tell this number from any other."""
    return _typeset(spell(value))


def signed(value: float) -> str:
    return _typeset(f"{value:+g}") if value else "0"


def percent(share: float | None) -> str:
    if share is None:
        return "–"
    return f"{min(share, 0.999):.1%}" if share < 1 else "100%"  # 100% must mean every one


def duration(seconds: float) -> str:
    if seconds < 100:
        return f"{max(seconds, 1):.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 6000 else f"{seconds / 3600:,.1f} h"


def parse_number(text: str) -> float:
    """As typed: either minus sign, a point or a decimal comma."""
    cleaned = text.strip().replace(MINUS, "-").removesuffix("%")
    whole, _, after = cleaned.lstrip("+-").partition(",")
    if len(after) == 3 and after.isdigit() and whole.strip("0"):
        raise InputError(f"{text!r} could be read two ways. Type it without the comma.")
    try:
        value = float(cleaned.replace(",", "."))
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise InputError(f"{text!r} is not a number. Type one such as 0.5.")
    return value


def parse_cell(text: str) -> float:
    """A number as the same cell of a table would be read: 76% is 0.76, and n/a is NaN."""
    as_point = read_number(text, "point")
    as_comma = read_number(text, "comma")
    if "," in text and None not in (as_point, as_comma) and as_point != as_comma:
        raise InputError(f"{text!r} could be read two ways. Type it without the comma.")
    value = as_comma if as_point is None else as_point
    return parse_number(text) if value is None else value


def coefficient(value: float, digits: int) -> str:
    """`digits` − 1 decimals, or `digits` significant ones for a number that is small or large."""
    if value == 0 or 0.01 <= abs(value) < 1e5:
        return fixed(value, digits - 1)
    return brief(value, digits)


def equation(
    a: float,
    b: float,
    c: float,
    x: str = "x",
    y: str = "y",
    digits: int = 4,
    *,
    aspect: float = 1.0,
    points: Floats = _NO_POINTS,
) -> str:
    """The line a·x + b·y + c = 0, solved for y where it can be.

    `aspect` is the range of y over the range of x. The line as printed has at least `digits`
    digits, and leaves each of the `points`, (x, y), on the side where it was.
    """
    if a == 0 and b == 0:
        return "No boundary"
    if abs(b) * aspect <= 1e-12 * abs(a):  # upright, as far as floating point can tell
        _, place = spell_weights([-1, -c / a], points[:, :1], brief, digits)
        return f"{x} = {place}"
    slope, _, intercept = spell_weights([-a / b, -1, -c / b], points, coefficient, digits)
    term = f"{slope}{x}" if len(x) == 1 else f"{slope}·{x}"
    if intercept.startswith(MINUS):
        return f"{y} = {term} {MINUS} {intercept.removeprefix(MINUS)}"
    return f"{y} = {term} + {intercept}"


def describe_weights(run: Run, weights: list[float]) -> str:
    """A linear learner's weights by name, in plain characters, to be copied into a program."""
    encoder = run.source.encoder
    rows = in_own_units(run.source.points(run.position).inputs, encoder)
    texts = spell_weights(weights, rows, lambda weight, digits: f"{weight + 0.0:.{digits}g}", 6)
    pairs = zip([*encoder.names, "bias"], texts, strict=False)
    return ", ".join(f"{name} {text}" for name, text in pairs)


def target_equation(slope: float, intercept: float) -> str:
    return f"y = {brief(slope)}x {MINUS if intercept < 0 else '+'} {brief(abs(intercept))}"


def class_name(classes: tuple[str, ...], label: int) -> str:
    return ("−1", "+1")[label] if classes == LINE_CLASSES else classes[label]


def setting_value(key: str, value: object) -> str:
    setting = KEYS[key].setting
    if isinstance(value, list | tuple):
        return "typed" if key == "model.weights" else ", ".join(map(str, value)) or "none"
    if isinstance(value, float):
        return f"{brief(100 * value)}%" if setting.percent else brief(value, 6)
    if key == "data.source":
        return TITLES.get(str(value), str(value))
    names = (other.setting.names.get(value) for other in DECLARATIONS[key])
    if name := next(filter(None, names), None):
        return name
    if isinstance(value, bool):
        return "On" if value else "Off"
    return "default" if value is None else str(value)


def describe_setting(key: str, value: object) -> str:
    text = setting_value(key, value)
    if key in ("model.kind", "training.update", "model.rule"):
        return text
    return f"{KEYS[key].setting.label.lower().removeprefix('learning ')} {text.lower()}"


def describe_event(event: Event) -> str:
    if isinstance(event, Change):
        return ", ".join(describe_setting(key, value) for key, value in event.values.items())
    if isinstance(event, EditRows):
        return f"{counted(len(event.rows), 'point')} edited"
    if isinstance(event, TypeSample):
        return "typed sample"
    if isinstance(event, TypeWeights):
        return "typed weights"
    return f"your {vars(event)['type']}"


def describe_differences(mine: Experiment, other: Experiment) -> str:
    if mine.kind.scene != other.kind.scene:
        return mine.kind.title
    keys = [*mine.differences(other), *sorted(mine.used - other.values.keys())]
    return ", ".join(describe_setting(key, mine.values[key]) for key in keys)
