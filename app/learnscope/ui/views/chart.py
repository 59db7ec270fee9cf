"""The accuracy curves, against samples seen."""

from typing import NamedTuple

import numpy as np
from pygame import FRect

from learnscope.ui import theme
from learnscope.ui.canvas import Canvas
from learnscope.ui.layout import cut_bottom, cut_left, cut_top
from learnscope.ui.theme import Colour
from learnscope.ui.views.camera import Camera
from learnscope.workbench.frame import Frame, Side
from learnscope.workbench.wording import counted, percent


class _Series(NamedTuple):
    side: Side
    score: str
    label: str
    colour: Colour
    width: float


def _series(frame: Frame) -> list[_Series]:
    """In drawing order: the main curves last."""
    if frame.comparing:
        pairs = list(zip(frame.sides, "AB", theme.SIDES, strict=True))
        wanted = [
            _Series(s, "test_accuracy", f"{n} test", theme.mix(c, 0.45), 1) for s, n, c in pairs
        ]
        wanted += [_Series(s, "train_accuracy", n, c, 1.8) for s, n, c in pairs]
    else:
        wanted = [
            _Series(frame.side, "train_plain_accuracy", "plain", theme.FAINT, 1),
            _Series(frame.side, "validation_accuracy", "validation", theme.AMBER, 1),
            _Series(frame.side, "test_accuracy", "test", theme.ACCENT, 1.2),
            _Series(frame.side, "train_accuracy", "train", theme.RIGHT, 1.8),
        ]
    return [series for series in wanted if series.score in series.side.scores]


def event_steps(frame: Frame, most: int = 200) -> list[int]:
    return sorted({step for side in frame.sides for step, _ in side.events})[-most:]


def draw_chart(canvas: Canvas, area: FRect, frame: Frame) -> None:
    title, all_series = cut_top(area, 20, 10), _series(frame)
    canvas.text("Accuracy", title.x, title.centery, 14, bold=True)
    x = title.right
    for series in sorted(all_series, key=lambda s: s.label)[::-1] if len(all_series) > 1 else []:
        x -= canvas.text(series.label, x, title.centery, 11, theme.MUTED, align="right") + 4
        canvas.line((x - 11, title.centery), (x, title.centery), series.colour, series.width + 0.7)
        x -= 20

    footer, labels = cut_bottom(area, 12, 5), cut_left(area, 32, 5)
    camera = Camera(area, 0, 0, max(frame.head, 1), 1)
    for share in (0, 0.5, 1):
        y = camera.to_screen(0.0, share)[1]
        canvas.rule(area.x, y, area.w)
        canvas.text(f"{share:.0%}", labels.right, y, 11, theme.MUTED, align="right")
    canvas.text("0", area.x, footer.centery, 11, theme.MUTED)
    steps = counted(frame.head, "step")
    end = canvas.text(
        steps, area.right, footer.centery, 11, theme.MUTED, align="right", steady=True
    )
    for step in event_steps(frame):
        canvas.rule(
            camera.to_screen(float(step), 0.0)[0],
            area.y,
            area.h,
            theme.mix(theme.AMBER, 0.5),
            upright=True,
        )
    if (baseline := frame.side.baseline) is not None:
        y = camera.to_screen(0.0, baseline)[1]
        canvas.dashes((area.x, y), (area.right, y), theme.MUTED, 1, 4)
        canvas.dashes(
            (area.x + 18, footer.centery), (area.x + 32, footer.centery), theme.MUTED, 1, 4
        )
        label = f"largest class {percent(baseline)}"
        canvas.text(
            label, area.x + 37, footer.centery, 11, theme.MUTED, room=area.w - 46 - end, steady=True
        )

    for series in all_series:
        side = series.side
        points = [
            (step, scores[series.score]) for step, scores in side.curve if series.score in scores
        ]
        now = (side.step, side.scores[series.score])
        if not points or points[-1][0] <= side.step:
            points.append(now)
        canvas.curve(
            np.column_stack(camera.to_screen(*np.array(points).T)), series.colour, series.width
        )
        if frame.step < frame.head:
            canvas.disc(camera.to_screen(float(now[0]), now[1]), 3.5, series.colour)
    if frame.step < frame.head:
        canvas.rule(
            camera.to_screen(float(frame.step), 0.0)[0], area.y, area.h, theme.INK, upright=True
        )
