"""The check that every word can be read must itself find each kind of fault."""

import pytest
from driver import driving

from learnscope.ui import theme
from learnscope.ui.drawing.geometry import Rect


def clipped(canvas):
    with canvas.clipped(Rect(0, 0, 60, 400)):
        canvas.text("precision", 40, 50)


def clipped_away(canvas):
    with canvas.clipped(Rect(0, 0, 400, 30)):
        canvas.text("precision", 40, 50)


def on_a_sheet(canvas):
    sheet = canvas.sheet((40, 40))
    sheet.text("precision", 5, 20)
    canvas.paste(sheet, Rect(40, 40, 40, 40))


@pytest.mark.parametrize(
    "fault, draw",
    [
        (None, lambda c: (c.text("precision", 40, 50), c.text("recall", 40, 66))),
        ("overlaps", lambda c: (c.text("precision", 40, 50), c.text("recall", 60, 56))),
        ("cut short", lambda c: c.text("precision", 40, 50, room=40)),
        ("cut short", lambda c: c.text(c.names(["precision", "recall"], 40)[0], 40, 50)),
        ("outside its card", lambda c: c.text("precision", 200, 50)),
        ("outside its card", lambda c: c.text("precision", 300, 50)),
        (
            "frame",
            lambda c: (
                c.box(Rect(36, 40, 40, 20), theme.WELL, theme.INK),
                c.text("precision", 40, 50),
            ),
        ),
        (
            "covered",
            lambda c: (c.text("precision", 40, 50), c.box(Rect(60, 40, 40, 20), theme.WELL)),
        ),
        ("too small", lambda c: c.text("precision", 40, 50, 8)),
        ("clipped", clipped),
        ("clipped", on_a_sheet),
        ("out of sight", clipped_away),
    ],
)
def test_it_is_found(fault, draw):
    with driving() as ui:
        ui.gui.controls = []
        canvas = ui.gui.canvas
        canvas.fill(canvas.rect, theme.BACKDROP)
        canvas.card(Rect(20, 20, 200, 100))
        draw(canvas)
        found = ui.illegible()
    assert [fault in line for line in found] == ([True] if fault else [])
