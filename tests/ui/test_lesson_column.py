"""The column that a lesson takes: which controls it shows, its goal, and the way of Tab."""

from contextlib import contextmanager

import pytest
from driver import driving

from learnscope.data.prepared import Part
from learnscope.runs.setting_keys import KEYS
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect

RATE = "training.learning_rate"
QUESTION = 'question = "Well?"\nchoices = ["Yes", "No"]\nanswer = "No"\n'
GOAL = 'task = "Get there."\ngoal = "steps >= 5"\n'


@contextmanager
def taking(tmp_path, *pages, size=(1366, 768)):
    path = tmp_path / "mine.toml"
    path.write_text("".join(f"[[page]]\n{page}\n" for page in pages), "utf-8")
    with driving(size=size) as ui:
        ui.state.open(path)
        ui.settle()
        yield ui


def settings_shown(ui):
    return {control.name for control in ui.gui.controls if control.name in KEYS}


def test_a_page_shows_the_controls_that_it_needs(tmp_path):
    usual = {"model.kind", "training.update", "training.schedule"}
    pages = {
        'text = "Points arrive, and the rule is to update."': set(),
        'point = "model.bias"': {"model.bias"},
        'point = "rate_up"': {RATE},
        'text = "Now lower the rate, and look at the Schedule."': {RATE, "training.schedule"},
        'task = "Go."\ngoal = "data.label_noise > 0"': {"data.label_noise"},
        GOAL + 'check = { set = { model.init = "zeros" } }': {"model.init"},
        GOAL + f'lock = "{RATE}"': usual,
        f'text = "Raise the rate."\nhide = "{RATE}"': set(),
        'text = "Raise the rate."\ncontrols = ["seed"]': {"seed"},
        'point = "model.bias"\nhide = "controls"': set(),
        "set = { model.bias = false }": {"model.bias"},
        f"against = {{ {RATE} = 1 }}": {RATE},
    }
    with taking(tmp_path, *pages) as ui:
        for page, wanted in pages.items():
            assert settings_shown(ui) == wanted, page
            ui.press("page down")


def test_all_settings_are_a_click_away_unless_the_page_shuts_that_way(tmp_path):
    with taking(tmp_path, "", 'hide = "more"', 'show = "more"\nlock = "controls"') as ui:
        ui.click("more")
        assert {"data.source", RATE, "model.bias"} <= settings_shown(ui)
        ui.press("page down")
        assert RATE in settings_shown(ui) and "model.bias" not in settings_shown(ui)
        ui.press("page down")
        assert "Label noise" in ui.texts
        assert not any(each.rect for each in ui.gui.controls if each.name in KEYS)


def test_compared_plots_take_the_whole_room_unless_the_page_speaks_of_the_curve(tmp_path):
    with taking(tmp_path, "against = {}", 'text = "Watch the accuracy curve."') as ui:
        assert min(min(camera.rect.size) for camera in ui.cameras) >= 400
        ui.click("page:curves")
        assert "Accuracy" in ui.texts
        ui.press("page down")
        assert "curves" in ui.gui.cards and ui.state.display.page == "plot"


def test_a_goal_shows_where_the_run_stands(tmp_path):
    with taking(tmp_path, GOAL + "steps = 3") as ui:
        assert {"Your turn", "steps: 3"} <= set(ui.texts)
        ui.press("right")
        assert "steps: 4" in ui.texts
        ui.press("right")
        assert "Done" in ui.texts


def test_tab_goes_to_the_answers_first_and_tab_enter_never_closes_the_lesson(tmp_path):
    with taking(tmp_path, "", QUESTION, 'hide = "controls"') as ui:
        ui.gui.focus = "next_page"
        ui.press("return", "tab")
        assert ui.gui.focus == "choice:Yes"
        ui.press("tab", "return")
        assert "Right" in ui.texts
        ui.press("tab", "return", "page down")
        assert ui.state.tutor.at == 2
        ui.press("tab", "return")
        assert ui.state.tutor


def test_the_longest_page_can_be_read_and_answered_in_the_smallest_window(tmp_path):
    choices = [f"{number} is a very long answer indeed" for number in ("One", "Two", "Six", "Ten")]
    page = (
        f'title = "{"A long title " * 4}"\ntext = "{"Many words here. " * 35}"\n'
        f'question = "{"And why is it so? " * 13}"\nchoices = {choices}\nanswer = "{choices[3]}"'
    )
    with taking(tmp_path, page, size=(1024, 640)) as ui:
        assert ui.gui.canvas.scale == 1 and ui.illegible() == []
        for _ in choices:
            ui.press("tab")
            ui.settle()
        ui.click(f"choice:{choices[3]}")
        assert "Right" in ui.texts and ui.illegible() == []


@pytest.mark.parametrize("key", ["y", "ctrl+b"])
def test_a_new_page_is_never_left_out_of_sight(tmp_path, key):
    with taking(tmp_path, 'text = "First"', 'text = "Second"') as ui:
        ui.press(key)
        assert "First" not in ui.texts
        ui.press("page down")
        assert "Second" in ui.texts


@pytest.mark.parametrize("name", [RATE, "training.schedule", "model.kind", "data.slope"])
def test_the_ring_round_a_setting_keeps_clear_of_every_word(tmp_path, monkeypatch, name):
    rings = []
    draw_box = Canvas.box

    def spy(canvas, rect, *style, **more):
        if style == (None, theme.ACCENT, 9, 2.5):
            rings.append(Rect(*canvas.pixels(rect)))
        draw_box(canvas, rect, *style, **more)

    monkeypatch.setattr(Canvas, "box", spy)
    with taking(tmp_path, f'point = "{name}"') as ui:
        ring = rings[-1]
        near = [word for word in ui.reader.words if ring.inflate(4, 4).colliderect(word.rect)]
        assert len(near) >= 2, "its label and its value"
        assert [word.text for word in near if not ring.inflate(-12, -6).contains(word.rect)] == []


def test_curves_that_a_page_talks_about_stay_tall_in_a_small_window(tmp_path):
    with taking(tmp_path, 'against = {}\nview = "curves"', size=(1024, 640)) as ui:
        for _ in ("at a desk", "on a projector"):
            assert ui.gui.cards["curves"].h > 400
            assert ui.illegible() == []
            ui.press("f10")


def test_a_page_that_asks_for_a_trees_test_score_shows_it_beside_the_plot(tmp_path):
    page = 'set = { data.source = "moons", model.kind = "tree" }\nsteps = 3\ntab = "plot"'
    with taking(tmp_path, page) as ui:
        assert f"test {ui.side.accuracy(Part.TEST):.1%}" in ui.shown


def test_a_long_list_of_layers_is_shown_whole(tmp_path):
    page = f'set = {{ model.kind = "network", model.hidden = {[30] * 8} }}'
    with taking(tmp_path, f'{page}\npoint = "model.hidden"', size=(1024, 640)) as ui:
        assert ", ".join(["30"] * 8) in [word.text for word in ui.reader.words]


def test_a_hidden_chart_stays_hidden_when_it_has_become_a_tab(tmp_path):
    with taking(tmp_path, 'text = "Guess."\nhide = "curves"') as ui:
        ui.press("c")
        ui.click("page:curves")
        assert "Hidden for now" in ui.texts
        assert "Accuracy" not in ui.texts
