"""Trees and forests on the plane: the regions they cut it into, or the steps they fit."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from pygame import FRect

from learnscope.base.arrays import Bytes, Floats
from learnscope.models.learner import Model
from learnscope.models.trees.records import ForestModel, Tree, TreeModel
from learnscope.ui import theme
from learnscope.ui.canvas import Canvas
from learnscope.ui.views.camera import Bounds, Camera
from learnscope.ui.views.decision_map import TINT, draw_map
from learnscope.ui.views.projection import Projection
from learnscope.ui.views.shading import class_colours, signed_colours
from learnscope.ui.views.trees.naming import lineage
from learnscope.workbench.bench import Bench
from learnscope.workbench.frame import Side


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


def _narrowed(tree: Tree, view: Projection, bounds: Bounds, node: int) -> Bounds:
    """The part of its parent's region that a node gets."""
    parent, edges = tree.parent[node], list(bounds)
    if tree.feature[parent] in view.indices:
        axis = view.indices.index(tree.feature[parent])
        threshold = float(tree.threshold[parent])
        branch = int(tree.branch[node])
        low, high = (
            (branch - 0.5, branch + 0.5)
            if np.isnan(threshold)
            else (threshold, np.inf)
            if branch
            else (-np.inf, threshold)
        )
        edges[axis], edges[axis + 2] = max(edges[axis], low), min(edges[axis + 2], high)
    return edges[0], edges[1], edges[2], edges[3]


def _on_screen(camera: Camera, bounds: Bounds) -> FRect | None:
    if bounds[0] >= bounds[2] or bounds[1] >= bounds[3]:
        return None
    (left, bottom), (right, top) = camera.to_screen(*bounds[:2]), camera.to_screen(*bounds[2:])
    return FRect(left, top, right - left, bottom - top)


def tree_layers(
    canvas: Canvas, bench: Bench, at: int, camera: Camera, view: Projection, side: Side
) -> Iterator[None]:
    model, focus, threshold = side.model, bench.tree_focus, bench.threshold
    tree = focus.tree_of(side)
    if not view.is_curve:
        paint = partial(colours_of, model, side, view, threshold=threshold)
        leaves = model.tree.leaf_of if isinstance(model, TreeModel) else None
        draw_map(
            canvas,
            bench,
            f"plane:{at}",
            camera,
            view,
            (side.version, threshold),
            model.cost,
            paint,
            leaves,
        )
    yield
    if view.is_curve:
        xs = np.linspace(camera.left, camera.right, 300)
        members: list[Model | Tree] = (
            list(model.trees[-5:]) if isinstance(model, ForestModel) else []
        )
        for fitted in [*members, model]:
            x, y = camera.to_screen(
                xs, np.asarray(fitted.predict(view.inputs_at(xs, xs)), np.float64)
            )
            look = (theme.LEARNED, 2.4) if fitted is model else (theme.PART, 1)
            canvas.curve(np.column_stack([x, np.clip(np.nan_to_num(y), -500, 5000)]), *look)
    if tree is not None and focus.hovered is not None and focus.hovered < len(tree):
        bounds = camera.bounds
        for node in lineage(tree, focus.hovered)[1:]:
            bounds = _narrowed(tree, view, bounds, node)
        if rect := _on_screen(camera, bounds):
            canvas.spotlight(rect)
            canvas.box(rect, None, theme.ACCENT, 0, 2.5)
