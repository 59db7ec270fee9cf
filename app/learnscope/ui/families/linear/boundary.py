"""What a linear model believes, on the plane: its regions, its line and that line's past."""

from bisect import bisect_right
from functools import lru_cache
from operator import itemgetter

import numpy as np
import pygame
from pygame import FRect

from learnscope.base.arrays import Floats
from learnscope.data.dataset import Column
from learnscope.models.linear.records import LinearModel
from learnscope.runs.history import Checkpoint
from learnscope.ui import theme
from learnscope.ui.canvas import Canvas, Point
from learnscope.ui.views.camera import Camera, Line, clip, value_at
from learnscope.ui.views.projection import Projection
from learnscope.workbench.playback.frame import Side

RASTER = 160
TRAIL_LENGTH = 10
TRAIL_SPACING = 24


def _regions(camera: Camera, lines: list[Line]) -> list[list[Point]]:
    """For each class, the polygon in which its sum is the largest."""
    return _divide(tuple(camera.corners), tuple(lines))


@lru_cache(4)  # the fill and the edges both ask
def _divide(square: tuple[Point, ...], lines: tuple[Line, ...]) -> list[list[Point]]:
    corners = list(square)
    if len(lines) == 1:
        return [corners, clip(corners, lines[0])]
    # Most of many classes win nowhere. Meeting the likely winners first shows that soonest.
    places = np.linspace(corners[:2], corners[:1:-1], 5).reshape(-1, 2)
    places = np.vstack([places, (places[::2] + places[1::2]) / 2])
    winners = (np.column_stack([places, np.ones(len(places))]) @ np.transpose(lines)).argmax(axis=1)
    rivals = dict.fromkeys([*(lines[k] for k in winners), *lines])
    regions = []
    for k, mine in enumerate(lines):
        polygon = corners if mine not in lines[:k] else []  # the first class wins a tie
        for other in rivals:
            if not polygon:
                break
            if other != mine:
                polygon = clip(
                    polygon, (mine[0] - other[0], mine[1] - other[1], mine[2] - other[2])
                )
        regions.append(polygon)
    return regions


def draw_regions(canvas: Canvas, camera: Camera, view: Projection, model: LinearModel) -> None:
    if model.classes < 2:
        return
    if lines := view.lines(model.weights):
        fill_regions(canvas, camera, lines)
    else:
        _draw_cells(canvas, camera, view, model)


def fill_regions(canvas: Canvas, camera: Camera, lines: list[Line]) -> None:
    polygons = [[camera.to_screen(*p) for p in region] for region in _regions(camera, lines)]
    for label, polygon in enumerate(polygons):
        canvas.polygon(polygon, theme.region_colour(label))


def _along(column: Column, weights: Floats, low: float, high: float) -> Floats:
    """Each output's term for this axis, at evenly spaced places: (outputs, RASTER)."""
    places = low + (high - low) * (np.arange(RASTER) + 0.5) / RASTER
    if column.categories is None:
        return weights * places
    codes = np.rint(np.clip(places, -1, weights.shape[1])).astype(int)
    return np.pad(weights, ((0, 0), (0, 1)))[:, codes]  # off either end is no category: zero


def _draw_cells(canvas: Canvas, camera: Camera, view: Projection, model: LinearModel) -> None:
    """On an axis of categories there is no line, only a decision for each cell."""
    on_x, on_y, rest = view.terms(model.weights)
    across = _along(view.x, on_x, camera.left, camera.right) + rest[:, None]
    sums = across[:, :, None] + _along(view.y, on_y, camera.top, camera.bottom)[:, None, :]
    labels = sums[0] >= 0 if len(sums) == 1 else sums.argmax(axis=0)
    colours = np.array([theme.region_colour(k) for k in range(model.classes)], np.uint8)
    area = canvas.pixels(camera.rect)
    picture = pygame.surfarray.make_surface(colours[labels.astype(int)])
    canvas.surface.blit(pygame.transform.scale(picture, area.size), area)


_TRAIL: dict[tuple[int, Projection, bool], tuple[Checkpoint, list[Line]]] = {}


def _earlier_lines(view: Projection, side: Side, kept: Checkpoint) -> list[Line]:
    """Remembered, since a trail changes by one line at a time."""
    key = id(kept), view, side.experiment.model.has_bias
    if key not in _TRAIL:
        if len(_TRAIL) >= 4 * TRAIL_LENGTH:
            del _TRAIL[next(iter(_TRAIL))]
        model = side.model_in(kept.snapshot)
        _TRAIL[key] = kept, view.lines(model.weights) if isinstance(model, LinearModel) else []
    return _TRAIL[key][1]


def draw_trail(canvas: Canvas, camera: Camera, view: Projection, side: Side) -> None:
    earlier: dict[int, Checkpoint] = {}  # one for each stretch of steps, newest first
    for kept in reversed(
        side.checkpoints[: bisect_right(side.checkpoints, side.step, key=itemgetter(0))]
    ):
        if len(earlier) == TRAIL_LENGTH and kept.step // TRAIL_SPACING not in earlier:
            break
        earlier[kept.step // TRAIL_SPACING] = kept
    for age, kept in reversed(list(enumerate(earlier.values()))):
        lines = _earlier_lines(view, side, kept)
        if len(lines) == 1 and (ends := camera.segment(lines[0])):
            canvas.line(*ends, theme.mix(theme.LEARNED, 0.36 - 0.03 * age, theme.WELL))


def draw_learned(canvas: Canvas, camera: Camera, view: Projection, model: LinearModel) -> None:
    if model.classes < 2:
        return
    if not np.array_equal(model.live, model.weights):
        for start, end in _edges(camera, view.lines(model.live)):
            canvas.dashes(start, end, theme.mix(theme.LEARNED, 0.65), 1.5)
    draw_edges(canvas, camera, view.lines(model.weights))


def draw_edges(canvas: Canvas, camera: Camera, lines: list[Line]) -> None:
    edges = _edges(camera, lines)
    for start, end in edges:
        canvas.line(start, end, theme.LEARNED, 3 if len(lines) == 1 else 2)
    if len(lines) == 1 and not edges:
        _point_to(canvas, camera, lines[0])


def _edges(camera: Camera, lines: list[Line]) -> list[tuple[Point, Point]]:
    """The boundaries that are in view, on screen."""
    if len(lines) <= 1:
        return [ends for line in lines if (ends := camera.segment(line))]
    inside = camera.rect.inflate(-0.2, -0.2)
    edges = {}
    for region in _regions(camera, lines):
        corners = [camera.to_screen(*corner) for corner in region]
        for p, q in zip(corners, corners[1:] + corners[:1], strict=True):
            middle = (p[0] + q[0]) / 2, (p[1] + q[1]) / 2
            if inside.collidepoint(middle):  # and not along the plot's own border
                edges[round(middle[0], 1), round(middle[1], 1)] = p, q  # two regions share each
    return list(edges.values())


def _point_to(canvas: Canvas, camera: Camera, line: Line) -> None:
    """A marker on the plot's edge, in the direction of a line that is out of view."""
    on_screen = camera.on_screen(line)
    rect = camera.rect
    label = "No boundary: every point gets the same guess"
    place = pygame.Vector2(rect.centerx, rect.top + 18)
    if on_screen:
        away = -1 if value_at(line, camera.to_world(rect.center)) > 0 else 1
        towards = pygame.Vector2(on_screen[:2]) * away
        reach = 1 / max(abs(towards.x) / (rect.w / 2 - 6), abs(towards.y) / (rect.h / 2 - 6))
        tip, tail = (towards * length + rect.center for length in (reach, reach - 24))
        canvas.arrow((tail.x, tail.y), (tip.x, tip.y), theme.LEARNED, 3)
        label = "learned line"
        place = tail - towards.elementwise() * pygame.Vector2(48, 16)
    box = FRect(0, 0, min(canvas.measure(label, 12) + 16, rect.w - 8), 22)
    box.center = place
    box.clamp_ip(rect)
    canvas.box(box, theme.CARD, theme.LEARNED, 11)
    canvas.text(label, *box.center, 12, theme.LEARNED, align="centre", room=box.w - 8)
