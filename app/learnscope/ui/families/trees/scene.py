"""The Trees scene: the tree or forest in the middle, its latest split below, its rows beside."""

from functools import partial

from learnscope.data.prepared import Part
from learnscope.models.trees.model import ForestModel
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.families.trees.diagram import draw_tree
from learnscope.ui.families.trees.focus import TreeFocus
from learnscope.ui.families.trees.follow import draw_follow
from learnscope.ui.families.trees.forest import draw_forest, draw_importance
from learnscope.ui.families.trees.picking import draw_who_splits
from learnscope.ui.families.trees.rows import draw_rows
from learnscope.ui.families.trees.rules import draw_rules
from learnscope.ui.families.trees.split_card import draw_split_card
from learnscope.ui.family import Panel
from learnscope.ui.layout import cut_bottom, cut_right, cut_top
from learnscope.ui.theme import GAP
from learnscope.ui.views.chart import chart_card, draw_accuracy, draw_loss
from learnscope.ui.views.features import draw_features
from learnscope.ui.views.left_column import draw_left_column
from learnscope.ui.views.plot_tools import HEIGHT, draw_tools, main_card
from learnscope.ui.views.plots import draw_plots, draw_remarks, score_line
from learnscope.ui.views.projection import Projection, projection_of
from learnscope.ui.views.results import draw_results
from learnscope.ui.widgets.buttons import segmented
from learnscope.ui.widgets.card import draw_card
from learnscope.ui.widgets.gui import Gui
from learnscope.ui.widgets.redraw_cache import in_turn
from learnscope.workbench.context import Context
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
    own_controls={"who splits": draw_who_splits},
)


def draw_scene(gui: Gui, context: Context, area: Rect, frame: Frame) -> None:
    side = frame.side
    focus = context.state(TreeFocus)
    view = projection_of(side, context.display.axes)
    is_forest = isinstance(side.model, ForestModel)
    focus.keep_up(side)
    focus.hovered = None
    draw_left_column(gui, context, area, PANEL)
    pages = ["tree", "rules", "features", "results"]
    if is_forest:
        pages.insert(0, "forest")
    if frame.comparing:
        pages.insert(0, "plot")
    context.display.offer_pages(tuple(pages))
    draw_curves = draw_accuracy if side.classes else draw_loss

    if context.display.page == "plot":
        chart_card(
            gui, "curves", cut_bottom(area, max(0.25 * area.h, 112), GAP), draw_curves, frame
        )
        main_card(
            gui, context, area, lambda line, page: _draw_main(gui, context, line, page, frame, view)
        )
        return
    right = cut_right(area, max(0.37 * area.w, 328), GAP)
    below = cut_bottom(area, max(0.37 * area.h, 196), GAP)
    main_card(
        gui, context, area, lambda line, page: _draw_main(gui, context, line, page, frame, view)
    )
    if is_forest and context.display.page != "tree":
        in_turn(gui, "step", below, lambda inside: draw_importance(gui, context, inside, side))
    else:
        draw_card(gui, "step", below, lambda inside: draw_split_card(gui, context, inside, side))
    if is_forest or side.rows(Part.TEST) or side.rows(Part.VALIDATION):
        chart_card(
            gui, "curves", cut_bottom(right, max(0.25 * right.h, 112), GAP), draw_curves, frame
        )
    draw_card(gui, "rows", right, lambda inside: _draw_beside(gui, context, inside, frame, view))


def _draw_main(
    gui: Gui, context: Context, line: Rect, area: Rect, frame: Frame, view: Projection
) -> None:
    side = frame.side
    if context.display.page == "plot":
        draw_tools(gui, context, line, area, side, view, "threshold")
        draw_remarks(gui, context, area, frame)
        draw_plots(gui, context, area, frame, view)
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
    if context.display.page == "features":
        draw_features(gui, context, area, side)
    elif context.display.page == "results":
        draw_results(gui, context, area, frame)
    elif context.display.page == "rules":
        draw_rules(gui, context, area, side)
    else:
        draw_remarks(gui, context, area, frame)
        if context.display.page == "forest":
            draw_forest(gui, context, area, side, view)
        else:
            draw_tree(gui, context, area, side, view)


def _draw_beside(gui: Gui, context: Context, area: Rect, frame: Frame, view: Projection) -> None:
    focus = context.state(TreeFocus)
    panels = {"rows": "Rows", "plane": "Plane", "follow": "Follow a row"}
    panel = focus.panel or ("plane" if view.is_numeric and not view.is_slice else "rows")
    segmented(
        gui, "panel", cut_top(area, HEIGHT, 8), panels, panel, partial(setattr, focus, "panel")
    )
    if panel == "rows":
        draw_rows(gui, context, area, frame.side)
    elif panel == "follow":
        draw_follow(gui, context, area, frame.side)
    else:
        is_forest = isinstance(frame.side.model, ForestModel) and bool(frame.side.classes)
        draw_tools(gui, context, Rect(), area, frame.side, view, "threshold" if is_forest else "")
        draw_plots(gui, context, area, frame.alone(), view)
