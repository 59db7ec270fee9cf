"""The few controls that a lesson's page shows."""

from collections.abc import Sequence

from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.family import Panel
from learnscope.ui.views.controls import draw_control, draw_side_switch, settings_in
from learnscope.ui.widgets.buttons import action_button
from learnscope.ui.widgets.gui import Gui
from learnscope.ui.widgets.setting import cut_row
from learnscope.workbench.context import Context
from learnscope.workbench.lessons.lesson import PANEL_ACTIONS, Page
from learnscope.workbench.lessons.page_controls import controls_for

_BUTTONS = {"restart": "Restart", "new_seed": "New seed"}
_SAME_CONTROL = {
    "update": "training.update",
    "rate_up": "training.learning_rate",
    "rate_down": "training.learning_rate",
    "schedule": "training.schedule",
    "data.intercept": "data.slope",
}


def page_controls(gui: Gui, context: Context, page: Page, panel: Panel) -> list[str]:
    """By name: settings, the panel's actions, and the scene's own controls."""
    experiment = context.frame.side.experiment
    labels = {name: experiment.keys[name].setting.label for name in settings_in(experiment, panel)}
    labels |= {name: name.capitalize() for name in panel.own_controls}
    labels |= _BUTTONS
    usual = [name for names in panel.sections.values() for name in names]
    names = [_SAME_CONTROL.get(name, name) for name in controls_for(page, labels, usual)]
    possible = {*labels, *experiment.used, "data.source", "model.kind", *PANEL_ACTIONS}
    return [name for name in dict.fromkeys(names) if name in possible - gui.hidden]


def draw_page_controls(
    gui: Gui, context: Context, panel: Panel, area: Rect, names: Sequence[str]
) -> None:
    """Cut from the top of `area`."""
    if names and context.frame.comparing:
        draw_side_switch(gui, context, area)
    for name in names:
        if name in _BUTTONS:
            action_button(gui, context, name, cut_row(gui, area), _BUTTONS[name])
        elif name != "side":
            draw_control(gui, context, panel, area, name)
