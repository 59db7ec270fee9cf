"""The first scene, worked with real events."""

from unittest import mock

import pygame
import pytest
from driver import driving

from learnscope.ui import theme


@pytest.fixture
def app():
    with driving() as driver:
        yield driver


def weights(app):
    return app.side.model.weights[0].tolist()


def test_it_opens_playing_one_step_a_frame(app):
    app.play(600)
    assert (app.frame.step, len(app.side.predicted)) == (600, 500)
    for words in (
        "Step 600",
        "y = ",
        "target y = 5x − 2",
        "largest class",
        "Δw = error × input × 0.01",
    ):
        assert words in app.shown


def test_stepping_and_pausing(app):
    app.play(10)
    at_ten = weights(app)
    app.press("space")
    app.play(5)
    app.press("right", "right", "left", "left")
    assert (app.frame.step, app.frame.head, weights(app)) == (10, 12, at_ten)


def test_shift_right_goes_to_the_next_mistake(app):
    app.play(1500)
    updates = app.side.model.updates
    app.press("shift+right")
    app.play(3)
    assert app.side.model.updates == updates + 1 and "mistake" in app.texts
    assert not app.state.player.playing


def test_speed_keys(app):
    app.press(*"[[[[[")
    app.play(33, seconds=0.0625)
    assert app.frame.step == 2 and "1 sample / second" in app.texts
    app.press(*"]]]]]]]")
    app.play(3)
    assert app.frame.step == 302


def test_live_changes_keep_the_weights_and_leave_a_mark(app):
    app.play(50)
    before = weights(app)
    app.press("u", "up", "up", "down", "d")
    assert [
        app.setting(f"training.{name}") for name in ("update", "learning_rate", "schedule")
    ] == ["=", 0.02, "step"]
    assert weights(app) == before and app.control("mark:50")
    assert "cannot move the line" in app.shown
    for _ in range(40):
        app.draw()
    assert app.cameras[0].right > 1.4


def test_rate_keys_stop_at_the_ends_of_the_range(app):
    app.press(*["up"] * 12)
    assert app.setting("training.learning_rate") == 10
    app.press(*["down"] * 18)
    assert app.setting("training.learning_rate") == 0.0001


def test_restart_keeps_data_start_and_settings_and_a_new_seed_does_not(app):
    start = weights(app)
    app.play(30)
    points = app.side.points.inputs.tolist()
    app.press("up", "r")
    assert (app.frame.head, weights(app), app.setting("training.learning_rate")) == (0, start, 0.02)
    app.play(30)
    assert app.side.points.inputs.tolist() == points
    app.press("n")
    assert weights(app) != start


def test_fixed_set_stops_and_says_what_it_took(app):
    app.press("s", *"]]]]]")
    app.play(20)
    model = app.side.model
    assert (
        f"All 100 points are right, after {app.frame.step:,} steps and {model.updates} updates."
        in app.shown
    )
    assert not app.state.player.playing
    app.press("n")
    assert app.state.player.playing


def test_changing_the_past_replaces_the_future_and_undo_brings_it_back(app):
    app.play(400)
    final, bar = weights(app), app.control("timeline").rect
    app.drag(bar.midleft, bar.center)
    assert app.frame.step == pytest.approx(200, abs=8)
    app.press("u")
    assert app.frame.head == app.frame.step
    app.press("ctrl+z", "end")
    assert (app.frame.step, weights(app)) == (400, final)


def test_dragging_the_target_is_one_event_and_relabels(app):
    app.play(300)
    app.drag(app.at(0.4, 0), app.at(0.2, 0), app.at(0, 0))
    assert (app.setting("data.slope"), app.setting("data.intercept")) == (5, 0)
    assert len(app.side.events) == 1
    x, y = app.side.points.inputs.T
    assert app.side.points.labels.tolist() == (y >= 5 * x).tolist()
    app.fill("data.slope", "-1")
    assert "target y = −1x + 0" in app.shown


@pytest.mark.parametrize(
    ("update", "shown"), [("=", ["1.0000", "2.0000"]), ("+=", ["1.1000", "1.5000"])]
)
def test_the_worked_example_can_be_done_on_screen(app, update, shown):
    app.play(20)
    app.press("t")
    for id, text in {
        "weight:0": "0.1",
        "weight:1": "-0.5",
        "sample:x": "0.5",
        "training.learning_rate": "1",
    }.items():
        app.fill(id, text)
    app.click("model.bias:False", f"training.update:{update}", "sample:y")
    app.type("1")
    app.click("take")
    assert "sign(−0.4500) = −1" in app.texts and "(+1) − (−1) = +2" in app.texts
    assert set(shown) <= set(app.texts)
    app.press("k")
    assert {"Σ", "−0.450", "× −0.500"} <= set(app.texts)
    app.press("a")
    assert "−0.45" in app.texts


def test_a_control_still_works_after_bad_values(app):
    app.fill("training.learning_rate", "999999")
    app.fill("training.learning_rate", "abc")
    assert "'abc' is not a number" in app.shown
    app.fill("training.learning_rate", "-3")
    assert "above 0" in app.shown
    app.fill("training.learning_rate", "4")
    assert app.setting("training.learning_rate") == 4


def test_typing_does_not_set_off_shortcuts(app):
    app.click("data.slope")
    app.press("u", "escape")
    assert app.setting("training.update") == "+="


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ([1, 0, -1], "x = 1"),
        ([1, 1e-12, 0], "x = 0"),
        ([0, 0, 1], "No boundary"),
        ([0, 0, 0], "No boundary"),
        ([1, 1, 1e29], "learned line"),
    ],
)
def test_awkward_boundaries(typed, words):
    with driving(changes={"model.weights": typed}) as app:
        assert words in app.texts
        if words == "x = 0":
            assert app.colour_at(app.at(0, 0.7)) == theme.LEARNED


def test_everything_can_be_reached_without_a_mouse():
    with driving(size=(1024, 640)) as app:
        app.press("m")
        reached = set()
        for _ in range(len(app.gui.controls)):
            app.press("tab")
            app.draw()
            assert app.control(app.gui.focus).rect, f"{app.gui.focus} was not scrolled into view"
            reached.add(app.gui.focus)
        assert {"data.source", "seed", "timeline", "plane:0", "save"} <= reached
        while app.gui.focus != "model.kind":
            app.press("tab")
        app.press("return", "down", "return")
        assert app.setting("model.kind") == "pocket"


def test_interface_scale_and_hidpi_keep_clicks_on_target(app):
    app.press("ctrl+=")
    assert app.gui.canvas.scale == 1.1
    app.density = 2
    app.resize((2560, 1600))
    assert app.gui.canvas.scale == 2.2
    app.click("training.update:=")
    assert app.setting("training.update") == "="


def test_help_lists_the_keys_and_holding_a_key_does_not_flicker(app):
    for _ in range(2):
        app.send(pygame.KEYDOWN, key=pygame.K_h, mod=0, unicode="h")
    app.settle()
    assert {"Shift+→", "F11", "Flip += and ="} <= set(app.texts)


def test_slow_cards_take_turns_yet_catch_up_and_stay_usable():
    with driving("moons") as app:
        for _ in range(30):
            app.screen.advance(1 / 60)
            app.state.wait()
            app.draw(afresh=False)
        skipped = 0
        for _ in range(3):
            with mock.patch.object(app.reader, "text", wraps=app.reader.text) as text:
                app.draw(afresh=False)
            skipped += all(call.args[0] != "Accuracy" for call in text.call_args_list)
        controls, picture = app.gui.controls, pygame.image.tobytes(app.surface, "RGB")
        app.draw()
        assert skipped == 2 and picture == pygame.image.tobytes(app.surface, "RGB")
        assert [c.id for c in controls] == [c.id for c in app.gui.controls]


def test_a_large_window_enlarges_the_interface_and_clicks_still_land():
    with driving(size=(2560, 1600)) as app:
        app.click("training.update:=")
        assert app.gui.canvas.scale == 1.75 and app.setting("training.update") == "="
