"""What a lesson's page does to the scene: it veils what is locked, and rings what it points at."""

from learnscope.ui import theme
from learnscope.ui.drawing.geometry import enclosing
from learnscope.ui.widgets.gui import Control, Gui
from learnscope.workbench.lessons.lesson import Page


def draw_marks(gui: Gui, page: Page) -> None:
    """After everything else has been drawn."""
    canvas = gui.canvas
    for name, card in gui.cards.items():
        if name in page.lock:
            gui.controls = [control for control in gui.controls if not card.contains(control.rect)]
            gui.add(Control(f"locked:{name}", card.copy(), tip=gui.LOCKED))
    for control in gui.controls:
        if control.name in gui.locked:
            canvas.veil(control.rect)
    places = [each.rect for each in gui.controls if each.name == page.point and each.rect]
    if page.point in gui.cards:
        places = [gui.cards[page.point].inflate(-6, -3)]
    if places:
        canvas.box(enclosing(places).inflate(9, 6), None, theme.ACCENT, 9, 2.5)
