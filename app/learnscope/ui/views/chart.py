"""Curves against samples seen: accuracy, loss, and the size of each layer's gradient."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from learnscope.base.words import counted
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.layout import cut_bottom, cut_left, cut_top
from learnscope.ui.theme import Colour
from learnscope.ui.views.camera import Camera, ticks
from learnscope.ui.widgets.gui import Gui
from learnscope.ui.widgets.redraw_cache import in_turn
from learnscope.workbench.playback.frame import Frame, Side
from learnscope.workbench.text.wording import brief, fixed, percent


class _Series(NamedTuple):
    side: Side
    score: str
    label: str
    colour: Colour
    width: float

    def points(self, most: int = 200) -> np.ndarray:
        """(position, value) rows, ending with the present one if that is the latest."""
        curve = self.side.curve
        now = self.side.now
        curve = curve[:: len(curve) // most + 1]
        every = (*curve, now) if curve[-1].step <= now.step else curve
        found = [(at, scores[self.score]) for _, at, scores in every if self.score in scores]
        return np.array(found, np.float64).reshape(-1, 2)


def _series(frame: Frame, score: str) -> list[_Series]:
    """In drawing order: the main curves last."""
    if frame.comparing:
        pairs = list(zip(frame.sides, "AB", theme.SIDES, strict=True))
        wanted = [
            _Series(s, f"test_{score}", f"{n} test", theme.mix(c, 0.7), 1) for s, n, c in pairs
        ]
        wanted += [_Series(s, f"train_{score}", n, c, 1.8) for s, n, c in pairs]
    else:
        wanted = [
            _Series(frame.side, f"train_plain_{score}", "plain", theme.FAINT, 1),
            _Series(frame.side, f"validation_{score}", "validation", theme.class_colour(2), 1),
            _Series(frame.side, f"oob_{score}", "out of bag", theme.class_colour(3), 1.4),
            _Series(frame.side, f"test_{score}", "test", theme.AMBER, 1.4),
            _Series(frame.side, f"train_{score}", "train", theme.ACCENT, 1.8),
        ]
    return [series for series in wanted if series.score in series.side.scores]


def event_steps(frame: Frame, most: int = 200) -> list[int]:
    """On the selected side's timeline, which the other's shares if it takes the same steps."""
    level = [side for side in frame.sides if side.step == frame.step]
    return sorted({step for side in level for step, _ in side.events})[-most:]


def _draw_title(canvas: Canvas, area: Rect, title: str, keys: list[tuple[str, Colour]]) -> None:
    line = cut_top(area, 20, 10)
    end = line.x + canvas.text(title, line.x, line.centery, 14, bold=True)
    x = line.right
    for label, colour in reversed(keys):
        if x - canvas.measure(label, 11, steady=True) - 22 > end:
            x -= (
                canvas.text(label, x, line.centery, 11, theme.MUTED, align="right", steady=True) + 4
            )
            canvas.line((x - 11, line.centery), (x, line.centery), colour, 2.2)
            x -= 20


def _draw_curves(
    canvas: Canvas,
    area: Rect,
    frame: Frame,
    curves: list[tuple[_Series, np.ndarray]],
    levels: dict[float, str],
    span: tuple[float, float],
) -> Camera:
    footer = cut_bottom(area, 12, 5)
    labels = cut_left(area, 34, 5)
    side = frame.side
    unit = side.experiment.kind.axis

    def extent(axis: str) -> int:
        sides = (other for other in frame.sides if other.experiment.kind.axis == axis)
        return max(max(other.curve[-1].position, other.now.position) for other in sides)

    last = extent(unit)
    camera = Camera(area, 0, span[0], max(last, 1), span[1])
    for level, label in levels.items():
        y = camera.to_screen(0.0, level)[1]
        canvas.rule(area.x, y, area.w)
        canvas.text(label, labels.right, y, 11, theme.MUTED, align="right")
    canvas.text("0", area.x, footer.centery, 11, theme.MUTED)
    units = dict.fromkeys(other.experiment.kind.axis for other in frame.sides)
    canvas.text(
        " / ".join(counted(extent(axis), axis) for axis in units),
        area.right,
        footer.centery,
        11,
        theme.MUTED,
        align="right",
        steady=True,
    )
    if steps := event_steps(frame):
        known = np.array(sorted(point[:2] for point in (*side.curve, side.now)), np.float64)
        for x in camera.to_screen(np.interp(steps, *known.T), known[:1, 0])[0].tolist():
            canvas.rule(x, area.y, area.h, theme.mix(theme.AMBER, 0.5), upright=True)
    for series, points in curves:
        # A side that counts other steps has its own scale, over the same width.
        points[:, 0] *= max(last, 1) / max(extent(series.side.experiment.kind.axis), 1)
        points[:, 1] = np.clip(np.nan_to_num(points[:, 1], nan=span[1]), *span)
        canvas.curve(np.column_stack(camera.to_screen(*points.T)), series.colour, series.width)
    if frame.step < frame.head:
        canvas.rule(
            camera.to_screen(float(side.now.position), 0.0)[0],
            area.y,
            area.h,
            theme.INK,
            upright=True,
        )
    return camera


def draw_accuracy(canvas: Canvas, area: Rect, frame: Frame, close_up: bool = False) -> None:
    """`close_up` leaves out the low scores of the start, once the last few per cent matter."""
    all_series = _series(frame, "accuracy")
    keys = [(series.label, series.colour) for series in all_series[::-1]]
    if frame.comparing:
        keys.sort()
    _draw_title(canvas, area, "Accuracy", keys if len(keys) > 1 else [])
    curves = [(series, series.points()) for series in all_series]
    lowest = min((points[len(points) // 3 :, 1].min(initial=1) for _, points in curves), default=0)
    floor = next((f for f in (0.98, 0.96, 0.9, 0.8, 0.6) if close_up and f < lowest), 0)
    for at, (series, points) in enumerate(curves):  # a curve enters where it last passed the floor
        curves[at] = series, points[np.flatnonzero(points[:, 1] < floor).max(initial=0) :]
    levels = {level: f"{level:.0%}" for level in (floor, (floor + 1) / 2, 1)}
    camera = _draw_curves(canvas, area, frame, curves, levels, (floor, 1))
    if not close_up and (baseline := frame.side.baseline) is not None:
        y = camera.to_screen(0.0, baseline)[1]
        below = area.bottom + 11
        canvas.dashes((area.x, y), (area.right, y), theme.MUTED, 1, 4)
        canvas.dashes((area.x + 14, below), (area.x + 26, below), theme.MUTED, 1, 4)
        last = canvas.measure(
            counted(int(camera.right), frame.side.experiment.kind.axis), 11, steady=True
        )
        canvas.text(
            f"largest class {percent(baseline)}",
            area.x + 30,
            below,
            11,
            theme.MUTED,
            room=area.w - 36 - last,
            steady=True,
        )


def draw_loss(canvas: Canvas, area: Rect, frame: Frame) -> None:
    all_series = _series(frame, "loss")
    keys = [(f"{s.label} {fixed(s.side.scores[s.score], 3)}", s.colour) for s in all_series[::-1]]
    _draw_title(canvas, area, "Loss", sorted(keys) if frame.comparing else keys)
    curves = [(series, series.points()) for series in all_series]
    values = np.concatenate([[1e-12], *(points[:, 1] for _, points in curves)])
    top = 1.05 * float(values[values < 1e300].max())
    levels = {level: brief(level, 2) for level in ticks(0, top, max(area.h / 34, 2.5))}
    _draw_curves(canvas, area, frame, curves, levels, (0, top))


def draw_gradients(canvas: Canvas, area: Rect, frame: Frame) -> None:
    """On a log scale, since layers can differ by many powers of ten."""
    names = [name for name in frame.side.scores if name.startswith("gradient_")]
    _draw_title(canvas, area, "Gradient size by layer", [])
    if not names:
        canvas.text("Take a step to see it.", area.x, area.y + 8, 12, theme.MUTED)
        return
    key = Rect(area.right - 104, area.y - 4, 104, area.h + 4)
    curves = []
    area.w -= key.w + 8
    # Of a deep network, as many layers as can be named, evenly spaced.
    for at in sorted(
        {round(at) for at in np.linspace(0, len(names) - 1, max(int(key.h // 17), 2))}
    ):
        name = names[at]
        colour = theme.mix(theme.ACCENT, at / max(len(names) - 1, 1), theme.class_colour(0))
        series = _Series(
            frame.side, name, f"hidden {at + 1}" if name != names[-1] else "output", colour, 1
        )
        points = series.points(most=100 if len(names) < 5 else 60)
        points[:, 1] = np.log10(np.maximum(points[:, 1], 1e-16))
        if len(points) > 30:  # one batch's gradient is noisy
            points[:, 1] = np.convolve(np.pad(points[:, 1], 4, "edge"), np.ones(9) / 9, "valid")
        curves.append((series, points))

    for series, _ in reversed(curves):
        line = cut_top(key, 17)
        canvas.disc((line.x + 3, line.centery), 3, series.colour)
        canvas.text(series.label, line.x + 9, line.centery, 11, theme.MUTED, room=54)
        size = frame.side.scores[series.score]
        canvas.text(
            brief(size, 2 if size >= 1e-3 else 1),
            line.right + 4,
            line.centery,
            11,
            align="right",
            steady=True,
        )
    values = np.concatenate([points[:, 1] for _, points in curves])
    low = math.floor(values.min())
    high = max(math.ceil(min(values.max(), 300)), low + 2)
    levels = {
        level: f"1e{brief(level)}"
        for level in ticks(low, high, min(max(area.h / 26, 2.5), high - low))
    }
    _draw_curves(canvas, area, frame, curves, levels, (low, high))


def chart_card(
    gui: Gui, name: str, rect: Rect, chart: Callable[[Canvas, Rect, Frame], None], frame: Frame
) -> None:
    in_turn(gui, name, rect, lambda area: chart(gui.canvas, area, frame))
