"""The Code button shows the functions that run, whole and as they are written."""

import inspect
import sys
from itertools import groupby
from textwrap import dedent

import pytest
from driver import driving

from learnscope.models.registry import BUILT_IN
from learnscope.ui.backends.desktop import fonts
from learnscope.ui.drawing.typesetting import letters_of
from learnscope.workbench.source_code import listings


def lines_on_screen(ui):
    """Put back together from where each piece was drawn."""
    left = min(x for _, x, _ in ui.code)
    lines = []
    for _, pieces in groupby(ui.code, key=lambda piece: piece[0]):
        pieces = [(x, text) for _, x, text in pieces if text]
        assert not pieces or pieces[0][0] == left
        lines.append("".join(text for _, text in pieces))
    return lines


def everything_shown(ui):
    """Page through every file."""
    seen = set()
    tabs = [control.id for control in ui.gui.controls if control.name == "code file"]
    for tab in tabs or [None]:
        if tab:
            ui.click(tab)
        page = None
        while page != (page := lines_on_screen(ui)):
            seen.update(page)
            ui.press("page down")
    return seen


def open_step_card(ui):
    if "step" in ui.state.display.pages:
        ui.click("page:step")
    elif "network" in ui.state.display.pages:
        ui.press("i")


@pytest.mark.parametrize(
    ("what", "kind"), [*[("iris", kind) for kind in BUILT_IN], ("mnist-sample", "network")]
)
def test_every_line_of_every_function_is_shown_whole_in_the_smallest_window(what, kind):
    with driving(what, {"model.kind": kind}, size=(1024, 640)) as ui:
        open_step_card(ui)
        ui.click("code")
        shown = everything_shown(ui)
        for function in ui.side.code:
            function = getattr(function, "py_func", function)
            source = dedent(inspect.getsource(function))
            docstring = inspect.getdoc(sys.modules[function.__module__])
            assert set(filter(None, f"{docstring}\n{source}".splitlines())) <= shown
        assert all(map(fonts.code_font_for, {letter[0] for letter in letters_of("".join(shown))}))
        ui.press("o")
        assert not ui.code


def test_each_side_of_a_comparison_shows_its_own_code():
    with driving("iris", size=(1366, 768)) as ui:
        ui.press("c")
        ui.state.commands.change({"model.kind": "tree"})
        ui.settle()
        ui.press("x")
        ui.click("code")
        assert "Side B" in ui.shown and "learnscope/models/trees/" in ui.shown
        ui.press("escape")
        ui.click("code:other")
        assert "Side A" in ui.shown and "learnscope/models/linear/" in ui.shown


def test_a_rule_typed_at_a_prompt_has_no_source_to_show():
    typed = {}
    exec("def mine(w, x, label): pass", typed)
    (listing,) = listings([typed["mine"]])
    assert [line.pieces[0][0] for line in listing.lines] == [
        "# Python has not kept the source of mine."
    ]


def test_signs_are_not_joined_into_ligatures():
    with driving():
        both, first = (fonts.monospaced(text, 20, (0, 0, 0)) for text in ("<=", "<"))
        cell = [(x, y) for x in range(fonts.column_width(20)) for y in range(both.height)]
        assert [both.get_at(at).a for at in cell] == [first.get_at(at).a for at in cell]
