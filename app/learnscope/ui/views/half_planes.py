"""The regions and edges that straight boundaries make on a plot."""

from functools import lru_cache

import numpy as np

from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Point, Vector
from learnscope.ui.views.camera import Camera, Line, clip, value_at
from learnscope.ui.views.tags import Tags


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


def fill_regions(canvas: Canvas, camera: Camera, lines: list[Line]) -> None:
    polygons = [[camera.to_screen(*p) for p in region] for region in _regions(camera, lines)]
    for label, polygon in enumerate(polygons):
        canvas.polygon(polygon, theme.region_colour(label))


def draw_edges(canvas: Canvas, camera: Camera, lines: list[Line], tags: Tags | None = None) -> None:
    edges = edges_in_view(camera, lines)
    for start, end in edges:
        canvas.line(start, end, theme.LEARNED, 3 if len(lines) == 1 else 2)
    if len(lines) == 1 and not edges:
        _point_to(canvas, tags or Tags(canvas, camera.rect), camera, lines[0])


def edges_in_view(camera: Camera, lines: list[Line]) -> list[tuple[Point, Point]]:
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


def _point_to(canvas: Canvas, tags: Tags, camera: Camera, line: Line) -> None:
    """A marker on the plot's edge, in the direction of a line that is out of view."""
    on_screen = camera.on_screen(line)
    rect = camera.rect
    if not on_screen:
        words = "No boundary: every point gets the same guess"
        tags.put(words, rect.midtop, Vector(0, 1), theme.LEARNED, edge=theme.LEARNED)
        return
    away = -1 if value_at(line, camera.to_world(rect.center)) > 0 else 1
    towards = Vector(*on_screen[:2]) * away
    reach = 1 / max(abs(towards.x) / (rect.w / 2 - 6), abs(towards.y) / (rect.h / 2 - 6))
    tip = towards * reach + rect.center
    tail = tip - towards * 24
    canvas.arrow(tail, tip, theme.LEARNED, 3)
    tags.keep_clear_of_line(tail, tip)
    tags.put("learned line", tail, -towards, theme.LEARNED, edge=theme.LEARNED)
