"""Which cards stand beside the main one, and where. The main card always keeps its full height."""

from learnscope.data.prepared import Part
from learnscope.models.trees.model import ForestModel
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.families.trees.focus import TreeFocus
from learnscope.ui.families.trees.forest import height_for_importance
from learnscope.ui.families.trees.split_card import height_for_split
from learnscope.ui.layout import cut_bottom, cut_right, cut_top
from learnscope.ui.theme import GAP
from learnscope.ui.widgets.gui import Gui
from learnscope.workbench.context import Context
from learnscope.workbench.playback.frame import Frame, Side

NARROWEST_COLUMN = 340
CURVES_HEIGHT = 160
LOWEST_COMPANION = 270


def shows_importance(context: Context, side: Side) -> bool:
    """In place of one split."""
    return isinstance(side.model, ForestModel) and context.display.page != "tree"


def has_curves(side: Side) -> bool:
    """Without rows held out, a tree's curve would say only that it fits better and better."""
    is_forest = isinstance(side.model, ForestModel)
    return is_forest or bool(side.rows(Part.TEST) or side.rows(Part.VALIDATION))


def share_out(gui: Gui, context: Context, area: Rect, frame: Frame) -> dict[str, Rect]:
    """The places of the other cards, by name. They are cut from `area`."""
    stage = gui.stage
    side = frame.side
    is_picking = context.state(TreeFocus).picking
    if frame.comparing and context.display.page == "plot":
        return _beside_two_plots(gui, area)
    if stage.subject in ("step", "rows", "curves") and not is_picking:
        return {stage.subject: cut_right(area, max(0.42 * area.w, NARROWEST_COLUMN), GAP)}
    if stage.projector and not is_picking:
        return {"step": cut_right(area, 320, GAP)} if area.w >= 800 else {}

    column = cut_right(area, min(max(0.3 * area.w, NARROWEST_COLUMN), 440), GAP)
    is_forest = shows_importance(context, side)
    wanted = height_for_importance(side) if is_forest else height_for_split(side)
    spare = column.h - wanted - GAP - LOWEST_COMPANION
    places = {"step": cut_top(column, wanted + min(spare, 0), GAP)}
    if has_curves(side) and spare >= CURVES_HEIGHT + GAP + 20:
        places["curves"] = cut_bottom(column, CURVES_HEIGHT, GAP)
    return places | {"rows": column}


def _beside_two_plots(gui: Gui, area: Rect) -> dict[str, Rect]:
    stage = gui.stage
    if stage.subject == "curves":
        return {"curves": cut_right(area, 0.36 * area.w, GAP)}
    if stage.projector:
        return {}
    if stage.in_lesson:
        return {"curves": cut_right(area, 250, GAP)} if area.w >= 900 else {}
    return {"curves": cut_bottom(area, max(0.22 * area.h, 112), GAP)}
