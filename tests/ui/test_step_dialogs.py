"""Dialogs about a step stand beside the plot, and the run goes on under them."""

import pytest
from driver import driving

from learnscope.ui import theme


def is_uncovered(ui, rect):
    """Whether the main picture's card still has its own colour, and nothing of the dialog on it."""
    return ui.colour_at((rect.x + 4, rect.centery)) == theme.CARD and not rect.colliderect(
        ui.gui.dock
    )


@pytest.mark.parametrize(
    ("what", "kind", "card"),
    [
        ("penguins", "pocket", "main"),
        ("moons", "network", "decision"),
        ("iris", "tree", "main"),
        ("mnist-sample", "perceptron", "main"),
    ],
)
def test_all_digits_leaves_the_picture_in_view_and_follows_the_steps(what, kind, card):
    with driving(what, {"model.kind": kind}, size=(1024, 640)) as ui:
        ui.press("a", "right", "right", "left")
        assert "Step 1, all digits" in ui.texts
        for size in ((1024, 640), (1366, 768), (1920, 1080)):
            ui.resize(size)
            picture = ui.gui.cards[card]
            assert picture.w > ui.gui.dock.w and is_uncovered(ui, picture)
            assert not ui.illegible()
        ui.press("a")
        assert not ui.gui.dock and "controls" in ui.gui.cards


def test_a_step_by_hand_shows_on_the_plot_and_the_card_while_the_dialog_stays():
    with driving("blank", {"model.weights": [0.1, -0.5, 0]}, size=(1024, 640)) as ui:
        ui.press("t", "tab")
        assert ui.gui.focus == "weight:0"
        ui.fill("sample:x", "0.5")
        ui.fill("sample:y", "0.8")
        assert ui.colour_at(ui.at(0.5, 0.8)) == theme.ACCENT and "next sample" in ui.texts
        ui.fill("weight:1", "1")
        assert "y = −0.100x + 0.000" in ui.texts
        ui.click("sample-label:0", "take")
        assert {"One step by hand", "mistake", "sign(0.8500) = +1"} <= set(ui.texts)
        assert is_uncovered(ui, ui.gui.cards["main"]) and not ui.illegible()


def test_code_stands_beside_the_plot_only_where_its_lines_stay_whole():
    with driving(size=(1366, 768)) as ui:
        ui.press("space", "o", "right")
        assert ui.code and ui.frame.step == 1 and is_uncovered(ui, ui.gui.cards["main"])
        ui.resize((1024, 640))
        ui.press("right")
        assert ui.code and ui.frame.step == 1 and not ui.gui.dock
