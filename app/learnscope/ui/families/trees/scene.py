"""The Trees scene: the tree or forest in the middle, with its latest split and its rows beside."""

from functools import partial

from learnscope.models.trees.model import ForestModel
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.families.trees.arrangement import has_curves, share_out, shows_importance
from learnscope.ui.families.trees.companion import curves_of, draw_companion_card, switch_for
from learnscope.ui.families.trees.diagram import draw_tree
from learnscope.ui.families.trees.focus import TreeFocus
from learnscope.ui.families.trees.forest import draw_forest, draw_importance
from learnscope.ui.families.trees.picking import draw_who_splits
from learnscope.ui.families.trees.rules import draw_rules
from learnscope.ui.families.trees.split_card import draw_split_card
from learnscope.ui.family import Panel
from learnscope.ui.layout import cut_top
from learnscope.ui.views.chart import chart_card
from learnscope.ui.views.features import draw_features
from learnscope.ui.views.left_column import draw_left_column
from learnscope.ui.views.plot_tools import draw_tools, main_card
from learnscope.ui.views.plots import draw_plots, draw_remarks, score_line
from learnscope.ui.views.projection import Projection, projection_of
from learnscope.ui.views.results import draw_results
from learnscope.ui.widgets.gui import Gui
from learnscope.ui.widgets.redraw_cache import in_turn
from learnscope.workbench.context import Context
from learnscope.workbench.playback.frame import Frame, Side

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
SCORE_LINE = 14


def draw_scene(gui: Gui, context: Context, area: Rect, frame: Frame) -> None:
    side = frame.side
    focus = context.state(TreeFocus)
    view = projection_of(side, context.display.axes)
    focus.keep_up(side)
    if gui.hovered != "tree":
        focus.hovered = None
    draw_left_column(gui, context, area, PANEL)
    context.display.offer_pages(_pages(frame))
    places = share_out(gui, context, area, frame)
    main_card(gui, context, area, partial(_draw_main, gui, context, frame, view))
    if "step" in places:
        draw = draw_importance if shows_importance(context, side) else draw_split_card
        in_turn(gui, "step", places["step"], partial(draw, gui, context, side=side))
    if "rows" in places:
        with_curves = has_curves(side) and "curves" not in places and "curves" not in gui.hidden
        draw_companion_card(gui, context, places["rows"], view, with_curves)
    if "curves" in places:
        chart_card(gui, "curves", places["curves"], curves_of(side), frame)


def _pages(frame: Frame) -> tuple[str, ...]:
    own = ["tree", "rules"]
    if isinstance(frame.side.model, ForestModel):
        own.insert(0, "forest")
    if frame.comparing:
        return ("plot", *own, "features", "results")
    return (*own, "plot", "features", "results")


def _draw_main(
    gui: Gui, context: Context, frame: Frame, view: Projection, line: Rect, area: Rect
) -> None:
    side = frame.side
    page = context.display.page
    if page == "plot":
        draw_tools(gui, context, line, area, side, view, switch_for(frame))
        if not frame.comparing:  # compared plots have their scores in their headings
            _draw_score(gui, cut_top(area, SCORE_LINE), area, side)
    else:
        _draw_score(gui, line, area, side)
    if page in ("plot", "tree", "forest"):
        draw_remarks(gui, context, area, frame)
    if page == "plot":
        draw_plots(gui, context, area, frame, view)
    elif page == "features":
        draw_features(gui, context, area, side)
    elif page == "results":
        draw_results(gui, context, area, frame)
    elif page == "rules":
        draw_rules(gui, context, area, side)
    elif page == "forest":
        draw_forest(gui, context, area, side, view)
    else:
        draw_tree(gui, context, area, side, view)


def _draw_score(gui: Gui, line: Rect, area: Rect, side: Side) -> None:
    """On `line` if it fits, or else cut from `area`."""
    words = score_line(side)
    if gui.canvas.measure(words, 13, bold=True, steady=True) > line.w - 4:
        line = cut_top(area, SCORE_LINE, 4)
    gui.canvas.text(words, line.right - 4, line.centery, 13, bold=True, align="right", steady=True)
