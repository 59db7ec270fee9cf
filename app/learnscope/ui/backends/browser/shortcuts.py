"""Which keys are the program's at this moment. All others are left to the browser."""

from learnscope.ui.events import ARROWS
from learnscope.ui.screen import Screen

BROWSERS_OWN = frozenset(
    ["Ctrl++", "Ctrl+−", "F11", *(f"Ctrl+{letter}" for letter in "DFHJLNPQRTW")]
)
"""Never the program's, whatever an action declares. The first three do the same job there."""
_FOR_A_CONTROL = (*ARROWS, "Home", "End", "PageUp", "PageDown", "+", "−")


def keys_in_use(screen: Screen) -> list[str]:
    gui = screen.gui
    app = screen.app
    keys = screen.shortcuts()
    held = gui.editor.id if gui.editor else gui.menu or gui.focus
    stops = [control.id for control in gui.controls if control.focusable]
    if stops and held != stops[-1]:  # from either end, Tab goes on to the rest of the web page
        keys.append("Tab")
    if stops and held not in (None, stops[0]):
        keys.append("Shift+Tab")
    if held:
        keys += _FOR_A_CONTROL
    if held or app.documents.draft:
        keys.append("Enter")
    if held or screen.is_covered or app.display.enlarged or app.player.task or gui.message:
        keys.append("Esc")
    return [key for key in keys if key not in BROWSERS_OWN]
