"""How training is going: the score, the pace, and the gradient in each layer."""

import math

from pygame import FRect

from learnscope.models.network.images.step import ImageStep
from learnscope.models.network.shape import layer_names
from learnscope.ui import theme
from learnscope.ui.canvas import Canvas
from learnscope.ui.layout import centred, cut_left, cut_right, cut_top
from learnscope.workbench.images.evaluation import Evaluation
from learnscope.workbench.playback.frame import Side
from learnscope.workbench.playback.player import Player
from learnscope.workbench.text.wording import brief, duration

DECADES = (-5, 1)


def score_words(evaluation: Evaluation | None) -> str:
    if evaluation is None:
        return ""
    name = evaluation.part.name.lower()
    return (
        f"{name} {evaluation.accuracy:.2%}"
        if evaluation.whole
        else f"{name} ≈ {evaluation.accuracy:.1%}"
    )


def progress_words(side: Side, player: Player) -> str:
    kind = side.experiment.kind
    seen = side.now.position
    rows = side.training_rows
    words = []
    if kind.axis == "sample" and rows:
        of = f" of {side.planned // len(rows.chosen):,}" if side.planned else ""
        words.append(f"Epoch {seen / len(rows.chosen):,.1f}{of}")
    if player.playing and (pace := player.throughput.per_second):
        unit = "image" if kind.axis == "sample" else kind.axis
        words.append(f"{float(f'{pace:.2g}'):,.0f} {unit}s a second")
        if side.planned and side.planned > seen:
            words.append(f"{duration((side.planned - seen) / pace)} left")
    elif side.planned and seen >= side.planned:
        words.append("done; Space carries on")
    return " · ".join(words)


def draw_gradient_bars(canvas: Canvas, area: FRect, step: ImageStep | None) -> None:
    """On a log scale, since layers can differ by many powers of ten."""
    title = cut_top(area, 20, 4)
    used = canvas.text("Gradient size by layer", title.x, title.centery, 14, bold=True)
    if title.w - used > 56:
        canvas.text("log scale", title.right, title.centery, 11, theme.MUTED, align="right")
    if step is None:
        canvas.text("Take a step to see it.", area.x, area.y + 8, 12, theme.MUTED)
        return
    layers = list(zip(layer_names(step.shape), step.layers, strict=True))
    fit = max(int(area.h // 13), 2)
    if len(layers) > fit:  # as many as there is room for, evenly spaced
        layers = [layers[round(at * (len(layers) - 1) / (fit - 1))] for at in range(fit)]
    height = min(area.h / len(layers), 28)
    for name, layer in layers:
        line = cut_top(area, height)
        size = layer.gradient_size
        canvas.text(name, cut_left(line, 58).x, line.centery, 11, theme.MUTED)
        canvas.text(
            brief(size, 2), cut_right(line, 52).right, line.centery, 12, align="right", steady=True
        )
        track = centred(line, line.w, min(height - 4, 14))
        share = (math.log10(size) - DECADES[0]) / (DECADES[1] - DECADES[0]) if size > 0 else 0
        canvas.box(track, theme.WELL, radius=4)
        canvas.box(cut_left(track, track.w * min(max(share, 0), 1)), theme.ACCENT, radius=4)
