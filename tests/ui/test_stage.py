"""Enlarged cards, the folded panel, projector mode, the top bar and passing messages."""

import pygame
import pytest
from driver import driving

from learnscope.ui.scenes import general
from learnscope.ui.views import top_bar
from learnscope.workbench.actions import ACTIONS
from learnscope.workbench.context import Action

LAPTOP = (1366, 768)
SIZES = [(1024, 640), LAPTOP, (1920, 1080)]
SCENES = ["Perceptron", "Neighbours", "Bayes", "Margins", "Trees", "Networks", "Digits", "Gallery"]


def names(ui):
    return {control.name for control in ui.gui.controls}


def point_at(ui, point):
    ui.mouse(pygame.MOUSEMOTION, point)
    ui.settle()


def plot_pixels(ui):
    """The side that sets how large the data is drawn. Two plots already had all the width."""
    plot = ui.cameras[0].rect
    return (plot.h if ui.frame.comparing else min(plot.size)) * ui.gui.canvas.scale


def type_size(ui, text):
    return next(word.size for word in ui.reader.words if word.text.startswith(text))


@pytest.mark.parametrize("kind", ["perceptron", "network", "tree"])
def test_every_card_fills_the_window_by_a_click_and_goes_back(kind):
    with driving("moons", {"model.kind": kind}, size=LAPTOP) as ui:
        ui.press("c")
        usual = dict(ui.gui.enlargeable)
        assert set(usual) >= set(ui.gui.cards) - {"controls", "timeline"}
        for name in usual:
            ui.click(f"enlarge:{name}")
            (card,) = ui.gui.enlargeable.values()
            window = ui.gui.canvas.rect
            assert card.w * card.h > 0.8 * window.w * window.h
            assert names(ui).isdisjoint({"data.source", "restart", "scene", "fold"})
            ui.click(f"enlarge:{name}")
            assert ui.gui.enlargeable == usual


def test_the_key_enlarges_the_card_with_the_focus_or_the_mouse_or_else_the_plot():
    with driving(size=LAPTOP) as ui:
        ui.press("y")
        assert set(ui.gui.enlargeable) == {"main"}
        ui.press("y")
        point_at(ui, ui.gui.cards["curves"].center)
        ui.press("y")
        assert set(ui.gui.enlargeable) == {"curves"}
        ui.press("escape")
        ui.gui.focus = "code"
        ui.settle()
        ui.press("y")
        assert set(ui.gui.enlargeable) == {"step"}


def test_an_enlarged_plot_stays_live_and_the_other_cards_are_not_drawn(monkeypatch):
    with driving("blobs", {"data.points": 20, "data.noise": 0.5}, size=LAPTOP) as ui:
        ui.press("y")
        monkeypatch.setattr(general, "draw_accuracy", None)  # a fault, if it were called
        ui.play(10)
        assert ui.frame.step == 10
        ui.drag(ui.control("timeline").rect.midleft)
        assert ui.frame.step == 0
        ui.press("b")
        ui.drag(ui.at(0.1, 0.2))
        assert (ui.side.points.ids < 0).sum() == 1


def test_an_enlargement_ends_when_its_card_is_gone():
    with driving(size=LAPTOP) as ui:
        ui.click("enlarge:summary")
        ui.press("c")
        assert ui.gui.stage.enlarged is None and len(ui.cameras) == 2


def test_the_panel_folds_by_click_and_key_and_gives_its_room_to_the_plot():
    with driving(size=LAPTOP) as ui:
        width = ui.gui.cards["main"].w
        ui.click("fold")
        assert "data.source" not in names(ui) and ui.gui.cards["main"].w > width + 200
        ui.press("ctrl+b")
        assert ui.gui.cards["main"].w == width
        ui.press("ctrl+b", "m")
        assert "model.bias" in names(ui)


@pytest.mark.parametrize("lesson", [None, "sketch", "learning-rate"])
def test_projector_mode_enlarges_both_the_plot_and_the_words(lesson):
    with driving() as ui:
        if lesson:
            ui.state.open_lesson(lesson)
        for size in SIZES:
            ui.resize(size)
            plot = plot_pixels(ui)
            words = type_size(ui, "Step ")
            ui.press("f10")
            assert plot_pixels(ui) > 1.01 * plot and type_size(ui, "Step ") > words
            assert ui.illegible() == []
            ui.click("projector")


def test_the_top_bar_comes_back_for_a_mouse_at_the_top_of_a_projector():
    with driving(size=LAPTOP) as ui:
        ui.press("f10")
        assert "scene" not in names(ui)
        point_at(ui, (400, 1))
        ui.click("compare")
        point_at(ui, (400, 300))
        assert ui.frame.comparing and "scene" not in names(ui)


@pytest.mark.parametrize("more", [0, 5])
def test_the_top_bar_holds_eight_scenes_and_keeps_any_more_in_a_menu(monkeypatch, more):
    scenes = SCENES + [f"Plug-in {number}" for number in range(more)]
    monkeypatch.setattr(top_bar, "scenes", lambda: scenes)
    monkeypatch.setitem(ACTIONS, "share", Action("share", "Ctrl+L", "Share", print))
    monkeypatch.setattr(top_bar, "BUTTONS", (*top_bar.BUTTONS, "share"))
    with driving(size=(1024, 640)) as ui:
        assert ui.illegible() == [] and {"share", "help", "undo", "projector"} <= names(ui)
        if more:
            ui.click("scenes")
        assert set(scenes) <= set(ui.texts)
        ui.press("escape")
        ui.click("file", "menu:Export (Ctrl+E)")
        assert ui.state.display.dialog == "export"


@pytest.mark.parametrize("keys", [[], ["f10"], ["y"], ["h"]])
def test_a_message_of_any_length_covers_no_word_and_no_card(keys):
    with driving(size=(1024, 640)) as ui:
        ui.press("right", *keys)
        for repeats in (1, 4, 9):
            ui.state.messages.complain("That could not be done. " * repeats)
            ui.settle()
            ui.settle()
            box = ui.control("message").rect
            assert ui.illegible() == []
            assert not any(box.colliderect(card) for card in ui.gui.enlargeable.values())


def test_the_class_to_draw_is_chosen_off_the_plot_which_holds_still():
    with driving("blobs", {"data.classes": 3}, size=(1024, 640)) as ui:
        ui.press("space")
        plot = ui.cameras[0].rect
        ui.press("b")
        assert ui.cameras[0].rect == plot and not ui.control("brush").rect.colliderect(plot)
        ui.click("brush", "menu:Draw: 2")
        assert ui.state.display.brush == 2


def test_solid_colours_keeps_the_id_that_lessons_know():
    with driving("moons", {"model.kind": "network"}) as ui:
        assert "Solid colours" in ui.texts and "Threshold" not in ui.shown
        ui.click("threshold")
        assert ui.state.display.switched_on() == ["threshold"]
