"""The Trees scene: the tree or forest in the middle, its latest split below, its rows beside."""

from functools import partial

from pygame import FRect

from learnscope.data.prepared import Part
from learnscope.models.trees.records import ForestModel
from learnscope.ui.layout import cut_bottom, cut_left, cut_right, cut_top
from learnscope.ui.theme import GAP
from learnscope.ui.views.chart import chart_card, draw_accuracy, draw_loss
from learnscope.ui.views.controls import Panel, draw_controls
from learnscope.ui.views.features import draw_features
from learnscope.ui.views.plot_tools import HEIGHT, draw_tools, main_card
from learnscope.ui.views.plots import draw_plots, draw_remarks, score_line
from learnscope.ui.views.projection import Projection, projection_of
from learnscope.ui.views.results import draw_results
from learnscope.ui.views.trees.diagram import draw_tree
from learnscope.ui.views.trees.follow import draw_follow
from learnscope.ui.views.trees.forest import draw_forest, draw_importance
from learnscope.ui.views.trees.rows import draw_rows
from learnscope.ui.views.trees.rules import draw_rules
from learnscope.ui.views.trees.split_card import draw_split_card
from learnscope.ui.widgets.buttons import segmented
from learnscope.ui.widgets.card import card
from learnscope.ui.widgets.gui import Gui
from learnscope.ui.widgets.rota import in_turn
from learnscope.workbench.bench import Bench
from learnscope.workbench.frame import Frame

PANEL = Panel(
    sections={
        "TREE": (
            "model.kind",
            "model.criterion",
            "who splits",
            "model.trees",
            "model.max_depth",
            "model.prune",
        )
    },
    more=("model.min_leaf", "model.features_per_node", "model.missing"),
    compact=True,
)


def draw_scene(gui: Gui, bench: Bench, area: FRect, frame: Frame) -> None:
    side = frame.side
    focus = bench.tree_focus
    view = projection_of(side, bench.axes)
    is_forest = isinstance(side.model, ForestModel)
    focus.keep_up(side)
    focus.hovered = None
    draw_controls(gui, bench, cut_left(area, 240, GAP), frame, PANEL)
    bench.offer_pages(
        (
            *["plot"] * frame.comparing,
            *["forest"] * is_forest,
            "tree",
            "rules",
            "features",
            "results",
        )
    )
    draw_curves = draw_accuracy if side.classes else draw_loss

    if bench.page == "plot":
        chart_card(
            gui, "curves", cut_bottom(area, max(0.25 * area.h, 112), GAP), draw_curves, frame
        )
        with main_card(gui, bench, area) as (line, page):
            _draw_main(gui, bench, line, page, frame, view)
        return
    right = cut_right(area, max(0.37 * area.w, 328), GAP)
    below = cut_bottom(area, max(0.37 * area.h, 196), GAP)
    with main_card(gui, bench, area) as (line, page):
        _draw_main(gui, bench, line, page, frame, view)
    if is_forest and bench.page != "tree":
        in_turn(gui, "step", below, lambda inside: draw_importance(gui, inside, side))
    else:
        with card(gui, below, "step") as inside:
            draw_split_card(gui, bench, inside, side)
    if is_forest or side.rows(Part.TEST) or side.rows(Part.VALIDATION):
        chart_card(
            gui, "curves", cut_bottom(right, max(0.25 * right.h, 112), GAP), draw_curves, frame
        )
    with card(gui, right, "rows") as inside:
        _draw_beside(gui, bench, inside, frame, view)


def _draw_main(
    gui: Gui, bench: Bench, line: FRect, area: FRect, frame: Frame, view: Projection
) -> None:
    side = frame.side
    if bench.page == "plot":
        draw_tools(gui, bench, line, area, side, view, "threshold")
        draw_remarks(gui, bench, area, frame)
        draw_plots(gui, bench, area, frame, view)
        return
    if gui.canvas.measure(score_line(side), 13, bold=True, steady=True) > line.w:
        line = cut_top(area, 12, 4).move(0, -3)
    gui.canvas.text(
        score_line(side),
        line.right,
        line.centery,
        13,
        bold=True,
        align="right",
        room=line.w,
        steady=True,
    )
    if bench.page == "features":
        draw_features(gui, bench, area, side)
    elif bench.page == "results":
        draw_results(gui, bench, area, frame)
    elif bench.page == "rules":
        draw_rules(gui, bench, area, side)
    else:
        draw_remarks(gui, bench, area, frame)
        if bench.page == "forest":
            draw_forest(gui, bench, area, side, view)
        else:
            draw_tree(gui, bench, area, side, view)


def _draw_beside(gui: Gui, bench: Bench, area: FRect, frame: Frame, view: Projection) -> None:
    focus = bench.tree_focus
    panels = {"rows": "Rows", "plane": "Plane", "follow": "Follow a row"}
    panel = focus.panel or ("plane" if view.is_numeric and not view.is_slice else "rows")
    segmented(
        gui, "panel", cut_top(area, HEIGHT, 8), panels, panel, partial(setattr, focus, "panel")
    )
    if panel == "rows":
        draw_rows(gui, bench, area, frame.side)
    elif panel == "follow":
        draw_follow(gui, bench, area, frame.side)
    else:
        is_forest = isinstance(frame.side.model, ForestModel) and bool(frame.side.classes)
        draw_tools(gui, bench, FRect(), area, frame.side, view, "threshold" * is_forest)
        draw_plots(gui, bench, area, frame.alone(), view)
