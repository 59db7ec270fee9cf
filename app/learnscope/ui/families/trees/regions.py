"""Trees and forests on the plane: the regions they cut it into, or the steps they fit."""

from collections.abc import Iterator
from functools import partial
from itertools import product

import numpy as np

from learnscope.base.arrays import Bytes, Floats
from learnscope.models.model import Model
from learnscope.models.trees.model import ForestModel, TreeModel
from learnscope.models.trees.nodes import Extent
from learnscope.models.trees.structure import Tree
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect, enclosing
from learnscope.ui.families.trees.focus import TreeFocus
from learnscope.ui.families.trees.gap_strips import colour_strips, label_strips, strips_of
from learnscope.ui.views.camera import Bounds, Camera
from learnscope.ui.views.decision_map import TINT, draw_map
from learnscope.ui.views.model_map import draw_fitted
from learnscope.ui.views.projection import Projection
from learnscope.ui.views.shading import class_colours, signed_colours
from learnscope.workbench.context import Context
from learnscope.workbench.playback.frame import Side


def colours_of(
    model: Model | Tree, side: Side, view: Projection, inputs: Floats, threshold: bool = True
) -> Bytes:
    if not side.classes:
        return signed_colours(view.levels(model.predict(inputs)), 1.6 * TINT)
    if isinstance(model, ForestModel) and model.trees and len(side.classes) > 1 and not threshold:
        votes = model.votes(inputs)
        ranked = np.sort(votes, axis=1)
        return class_colours(
            votes.argmax(axis=1), TINT * (ranked[:, -1] - ranked[:, -2]) / len(model.trees)
        )
    return class_colours(model.predict(inputs), np.full(len(inputs), 0.7 * TINT))


def _light_region(
    canvas: Canvas, camera: Camera, view: Projection, strips: dict[int, Rect], tree: Tree, node: int
) -> None:
    """A node's region is a box for known numbers, and perhaps a part of the strips for gaps."""
    extents = tree.extents(node)
    pieces: list[list[Rect]] = [[camera.rect], [camera.rect]]
    for axis, feature in enumerate(view.indices):
        low, high, gaps = extents.get(feature, Extent())
        edges = list(camera.bounds)
        edges[axis] = max(edges[axis], low)
        edges[axis + 2] = min(edges[axis + 2], high)
        band = _on_screen(camera, (edges[0], edges[1], edges[2], edges[3]))
        pieces[axis] = [band] if band else []
        if gaps and axis in strips:
            pieces[axis].append(strips[axis])
    rects = [rect for across, up in product(*pieces) if (rect := across.clip(up))]
    if rects:
        canvas.spotlight(enclosing(rects))
    for rect in rects:
        canvas.box(rect, None, theme.ACCENT, 0, 2.5)


def _on_screen(camera: Camera, bounds: Bounds) -> Rect | None:
    if bounds[0] >= bounds[2] or bounds[1] >= bounds[3]:
        return None
    left, bottom = camera.to_screen(*bounds[:2])
    right, top = camera.to_screen(*bounds[2:])
    return Rect(left, top, right - left, bottom - top)


def tree_layers(
    canvas: Canvas, context: Context, at: int, camera: Camera, view: Projection, side: Side
) -> Iterator[None]:
    model = side.model
    focus = context.state(TreeFocus)
    threshold = context.display.threshold
    tree = focus.tree_of(side)
    strips = {} if tree is None else dict(strips_of(camera, view, tree))
    if not view.is_curve:
        paint = partial(colours_of, model, side, view, threshold=threshold)
        leaves = model.tree.leaf_of if isinstance(model, TreeModel) else None
        draw_map(
            canvas,
            context,
            f"plane:{at}",
            camera,
            view,
            (side.version, threshold),
            model.cost,
            paint,
            leaves,
        )
        if strips:
            state = side.version, threshold
            colour_strips(canvas, context, f"plane:{at}", camera, view, strips, state, paint)
    yield
    label_strips(canvas, view, strips)
    if view.is_curve:
        if isinstance(model, ForestModel):
            for member in model.trees[-5:]:
                draw_fitted(canvas, camera, view, member.predict, theme.PART, 1)
        draw_fitted(canvas, camera, view, model.predict, theme.LEARNED, 2.4)
        for strip in strips.values():
            guess = float(model.predict(np.full((1, 1), np.nan))[0])
            if camera.bottom < guess < camera.top:
                level = camera.to_screen(camera.left, guess)[1]
                canvas.fill(Rect(strip.x - 4, level - 2, strip.w + 8, 4), theme.LEARNED)
    if tree is not None and focus.hovered is not None and focus.hovered < len(tree):
        _light_region(canvas, camera, view, strips, tree, focus.hovered)
