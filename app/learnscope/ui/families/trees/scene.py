"""The Trees scene: the tree or forest in the middle, its latest split below, its rows beside."""

from functools import partial

from pygame import FRect

from learnscope.data.prepared import Part
from learnscope.models.trees.model import ForestModel
from learnscope.ui.families.trees.diagram import draw_tree
from learnscope.ui.families.trees.follow import draw_follow
from learnscope.ui.families.trees.forest import draw_forest, draw_importance
from learnscope.ui.families.trees.rows import draw_rows
from learnscope.ui.families.trees.rules import draw_rules
from learnscope.ui.families.trees.split_card import draw_split_card
from learnscope.ui.layout import cut_bottom, cut_left, cut_right, cut_top
from learnscope.ui.theme import GAP
from learnscope.ui.views.chart import chart_card, draw_accuracy, draw_loss
from learnscope.ui.views.controls import Panel, draw_controls
from learnscope.ui.views.features import draw_features
from learnscope.ui.views.plot_tools import HEIGHT, draw_tools, main_card
from learnscope.ui.views.plots import draw_plots, draw_remarks, score_line
from learnscope.ui.views.projection import Projection, projection_of
from learnscope.ui.views.results import draw_results
from learnscope.ui.widgets.buttons import segmented
from learnscope.ui.widgets.card import card
from learnscope.ui.widgets.gui import Gui
from learnscope.ui.widgets.redraw_cache import in_turn
from learnscope.workbench.app_state import AppState
from learnscope.workbench.playback.frame import Frame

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


def draw_scene(gui: Gui, app: AppState, area: FRect, frame: Frame) -> None:
    side = frame.side
    focus = app.tree_focus
    view = projection_of(side, app.axes)
    is_forest = isinstance(side.model, ForestModel)
    focus.keep_up(side)
    focus.hovered = None
    draw_controls(gui, app, cut_left(area, 240, GAP), frame, PANEL)
    app.offer_pages(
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

    if app.page == "plot":
        chart_card(
            gui, "curves", cut_bottom(area, max(0.25 * area.h, 112), GAP), draw_curves, frame
        )
        with main_card(gui, app, area) as (line, page):
            _draw_main(gui, app, line, page, frame, view)
        return
    right = cut_right(area, max(0.37 * area.w, 328), GAP)
    below = cut_bottom(area, max(0.37 * area.h, 196), GAP)
    with main_card(gui, app, area) as (line, page):
        _draw_main(gui, app, line, page, frame, view)
    if is_forest and app.page != "tree":
        in_turn(gui, "step", below, lambda inside: draw_importance(gui, inside, side))
    else:
        with card(gui, below, "step") as inside:
            draw_split_card(gui, app, inside, side)
    if is_forest or side.rows(Part.TEST) or side.rows(Part.VALIDATION):
        chart_card(
            gui, "curves", cut_bottom(right, max(0.25 * right.h, 112), GAP), draw_curves, frame
        )
    with card(gui, right, "rows") as inside:
        _draw_beside(gui, app, inside, frame, view)


def _draw_main(
    gui: Gui, app: AppState, line: FRect, area: FRect, frame: Frame, view: Projection
) -> None:
    side = frame.side
    if app.page == "plot":
        draw_tools(gui, app, line, area, side, view, "threshold")
        draw_remarks(gui, app, area, frame)
        draw_plots(gui, app, area, frame, view)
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
    if app.page == "features":
        draw_features(gui, app, area, side)
    elif app.page == "results":
        draw_results(gui, app, area, frame)
    elif app.page == "rules":
        draw_rules(gui, app, area, side)
    else:
        draw_remarks(gui, app, area, frame)
        if app.page == "forest":
            draw_forest(gui, app, area, side, view)
        else:
            draw_tree(gui, app, area, side, view)


def _draw_beside(gui: Gui, app: AppState, area: FRect, frame: Frame, view: Projection) -> None:
    focus = app.tree_focus
    panels = {"rows": "Rows", "plane": "Plane", "follow": "Follow a row"}
    panel = focus.panel or ("plane" if view.is_numeric and not view.is_slice else "rows")
    segmented(
        gui, "panel", cut_top(area, HEIGHT, 8), panels, panel, partial(setattr, focus, "panel")
    )
    if panel == "rows":
        draw_rows(gui, app, area, frame.side)
    elif panel == "follow":
        draw_follow(gui, app, area, frame.side)
    else:
        is_forest = isinstance(frame.side.model, ForestModel) and bool(frame.side.classes)
        draw_tools(gui, app, FRect(), area, frame.side, view, "threshold" * is_forest)
        draw_plots(gui, app, area, frame.alone(), view)
