"""A lesson's settings leave with it. Those that the user chose stay."""

from contextlib import contextmanager

import pygame
import pytest
from builders import run_of
from driver import driving

from learnscope.workbench.lessons.reading import EXTRAS_FROM, course, read_lesson
from learnscope.workbench.switching import choose_source

COURSE = [name for name, heading in course().items() if heading.number < EXTRAS_FROM]


@contextmanager
def taking(lesson, changes=None):
    with driving() as app:
        app.state.launch(lesson, changes or {}, read_lesson(lesson, changes))
        app.settle()
        yield app


def open_iris(app):
    if all(control.id != "data.source" for control in app.gui.controls):
        app.click("more")  # a lesson shows only the controls that its page needs
    app.click("data.source", "menu:Iris flowers")


@pytest.mark.parametrize("lesson", COURSE)
def test_other_data_starts_from_the_usual_settings_of_its_scene(lesson):
    with taking(lesson) as app:
        scene, images = app.side.experiment.scene, app.side.experiment.data.images
        choose_source(app.state.context(), "iris")
        app.settle()
        experiment = app.side.experiment
        fresh = run_of(data_source="iris", model_kind=experiment.kind_name).experiment
        assert experiment.values == fresh.values and (images or experiment.scene == scene)
        assert experiment.kind_name in ("perceptron", "network", "tree")
        assert app.state.tutor is None and not app.frame.comparing


@pytest.mark.parametrize("way", ["source", "close, then source", "table", "scene", "lesson"])
def test_forgetting_is_left_behind_by_every_way_out(way, tmp_path):
    with taking("forgetting") as app:
        assert app.setting("training.update") == "="
        if way == "table":
            (tmp_path / "t.csv").write_text("x,y,c\n1.5,2,a\n2.5,1,a\n7.5,8,b\n8.5,7,b")
            app.send(pygame.DROPFILE, file=str(tmp_path / "t.csv"))
            app.settle()
            app.press("return")
        elif way == "scene":
            app.click("scene:Trees", "scene:Perceptron")
        elif way == "lesson":
            app.state.open_lesson("sketch")
            app.settle()
        else:
            if way != "source":
                app.click("lesson:close")
                assert app.setting("training.update") == "="  # the run stays
            open_iris(app)
        assert app.setting("training.update") == "+="


def test_another_scene_has_the_lesson_s_data_without_its_settings():
    with taking("overfitting") as app:
        app.click("scene:Trees", "scene:Networks")
        fresh = run_of(data_source="moons", model_kind="network").experiment
        assert app.side.experiment.values == fresh.values


def test_the_user_s_own_settings_stay():
    with taking("forgetting", {"seed": 4}) as app:
        app.press("up")
        open_iris(app)
        assert (app.setting("training.learning_rate"), app.setting("seed")) == (0.02, 4)
        app.press("u")  # now it is their choice
        choose_source(app.state.context(), "moons")
        app.settle()
        assert app.setting("training.update") == "="


def test_undo_brings_back_the_lesson_s_settings_as_the_lesson_s():
    with taking("forgetting") as app:
        open_iris(app)
        app.press("ctrl+z")
        assert app.setting("training.update") == "="
        open_iris(app)
        assert app.setting("training.update") == "+="


@pytest.mark.parametrize(("keys", "sides"), [((), 1), (("up",), 2)])
def test_a_lesson_s_comparison_stays_only_if_the_user_made_its_sides_differ(keys, sides):
    with taking("forgetting") as app:
        app.press("page down", "u", *keys)
        open_iris(app)
        assert [side.experiment.values["training.update"] for side in app.frame.sides] == [
            "+="
        ] * sides


def test_a_lesson_s_speed_leaves_too():
    with taking("sorting-fish") as app:
        usual = app.state.player.speed
        app.press("page down")
        assert app.state.player.speed != usual
        open_iris(app)
        assert app.state.player.speed == usual


def test_a_page_may_ask_for_other_data(tmp_path):
    (path := tmp_path / "try.toml").write_text(
        '[training]\nupdate = "="\n[[page]]\ntext = "Try iris."\npoint = "data.source"'
    )
    with taking(str(path)) as app:
        open_iris(app)
        assert app.state.tutor and app.setting("training.update") == "="
