"""The card under the split: the rows, the plane or the tree, one row's way down, or the curves."""

from collections.abc import Callable
from functools import partial

from learnscope.models.trees.model import TreeModel
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.families.trees.diagram import draw_tree
from learnscope.ui.families.trees.focus import TreeFocus
from learnscope.ui.families.trees.follow import draw_follow
from learnscope.ui.families.trees.rows import draw_rows
from learnscope.ui.layout import cut_left, cut_top
from learnscope.ui.views.chart import draw_accuracy, draw_loss
from learnscope.ui.views.plot_tools import draw_tools
from learnscope.ui.views.plots import draw_plots
from learnscope.ui.views.projection import Projection
from learnscope.ui.widgets.buttons import segmented
from learnscope.ui.widgets.card import draw_card
from learnscope.ui.widgets.gui import Gui
from learnscope.ui.widgets.redraw_cache import in_turn
from learnscope.workbench.context import Context
from learnscope.workbench.playback.frame import Frame, Side


def curves_of(side: Side) -> Callable[[Canvas, Rect, Frame], None]:
    return draw_accuracy if side.classes else draw_loss


def switch_for(frame: Frame) -> str:
    """The action beside the drawing tools. One tree's regions have no shades to switch off."""
    has_shades = any(not isinstance(side.model, TreeModel) for side in frame.sides)
    return "threshold" if has_shades and frame.side.classes else ""


def draw_companion_card(
    gui: Gui, context: Context, rect: Rect, view: Projection, with_curves: bool
) -> None:
    focus = context.state(TreeFocus)
    frame = context.frame
    # The tree and the plane change places, so that a node and its region can be seen together.
    is_swapped = context.display.page == "plot"
    panels = {"rows": "Rows", "plane": "Tree" if is_swapped else "Plane", "follow": "Follow a row"}
    if with_curves:
        panels["curves"] = "Curves"
    panel = "plane" if view.is_numeric and not view.is_slice else "rows"
    if focus.panel in panels:
        panel = focus.panel

    def draw(area: Rect) -> None:
        if not gui.solo:
            line = cut_top(area, 26, 6)
            line.w = min(line.w - 4, 440)
            segmented(gui, "panel", line, panels, panel, partial(setattr, focus, "panel"))
        if panel == "rows":
            draw_rows(gui, context, area, frame.side)
        elif panel == "follow":
            _draw_follow(gui, context, area, view)
        elif panel == "curves":
            curves_of(frame.side)(gui.canvas, area, frame)
        elif is_swapped:
            draw_tree(gui, context, area, frame.side, view)
        else:
            _draw_plane(gui, context, area, view)

    name = "curves" if panel == "curves" else "rows"
    if with_curves and gui.stage.enlarged in ("rows", "curves"):  # it stays so, on any of its tabs
        name = gui.stage.enlarged
    if panel in ("plane", "follow"):  # these may be dragged about, so cannot wait for a turn
        draw_card(gui, name, rect, draw)
    else:
        in_turn(gui, name, rect, draw)


def _draw_follow(gui: Gui, context: Context, area: Rect, view: Projection) -> None:
    """Filling the window, it has the tree beside it, with the row's way lit."""
    side = context.frame.side
    if not gui.stage.enlarged:
        draw_follow(gui, context, area, side)
        return
    draw_follow(gui, context, cut_left(area, 290, 28), side)
    if whose := context.state(TreeFocus).whose_rules(side):
        gui.canvas.prose(area, whose, 12, theme.MUTED, gap=4)
    draw_tree(gui, context, area, side, view)


def _draw_plane(gui: Gui, context: Context, area: Rect, view: Projection) -> None:
    side = context.frame.side
    if gui.stage.enlarged:
        draw_tools(gui, context, Rect(), area, side, view, switch_for(context.frame))
    elif view.is_slice:
        gui.canvas.prose(area, "A slice. The Plot tab chooses its axes.", 11, theme.MUTED)
    draw_plots(gui, context, area, context.frame.alone(), view)
