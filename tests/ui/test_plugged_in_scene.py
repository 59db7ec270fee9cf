"""Learners from other packages in the window. Each scenario runs in a process that has them."""

import sys
from pathlib import Path

import pytest
from driver import driving
from plugged_in import install, install_example, python_beside

from learnscope.models.registry import KINDS
from learnscope.workbench.lessons.reading import read_lesson
from learnscope.workbench.lessons.staging import faults

OTHERS = """
from dataclasses import replace
from typing import Annotated, Literal

from learnscope.models.trees.kinds import TREE
from learnscope.plugin import Pace, Setting
from nearest_mean import KIND, MeanSettings


class Assorted(MeanSettings):
    note: Annotated[str, Setting("Note", "Text.")] = "a"
    sizes: Annotated[tuple[float, ...], Setting("Sizes", "A list.")] = (0.5,)
    limit: Annotated[int | None, Setting("Limit", "Optional.")] = None
    flag: Annotated[bool, Setting("Flag", "A truth.")] = False
    mode: Annotated[Literal["x", "y", "z"], Setting("Mode", "A choice.")] = "x"


ASSORTED = replace(KIND, title="Assorted settings", model=Assorted, pace=Pace(7))
DRESSED = replace(KIND, title="Mean with views", family="mean_views")
BARE = replace(TREE, title="Bare tree", family=None, scene_name="")
TORN = replace(KIND, title="Mean with torn views", family="torn_views")
"""
VIEWS = """
from learnscope.ui.family import Family
from learnscope.workbench.context import Action
from learnscope.workbench.view_state import ViewState


class Presses(ViewState):
    count = 0


def press(context):
    context.state(Presses).count += 1


def card(gui, context, title, area, side):
    gui.canvas.text(f"Pressed {context.state(Presses).count}", area.x, area.centery)


FAMILY = Family(
    introduction="Views of its own.",
    actions=(Action("press", "W", "Count a press", press),),
    measures={"means": lambda side: len(side.model.means)},
    step_card=card,
)
"""
LESSON = """
model.kind = "dressed"
data.source = "iris"
[[page]]
point = "press"
check = { steps = 5, expect = "means == 3" }
"""


def a_learner_with_no_family_gets_the_whole_scene(folder):
    with driving(size=(1024, 640)) as ui:
        for control in ui.gui.controls:
            if control.name in ("scene", "scenes"):
                assert control.rect.right <= ui.control("undo").rect.left
        ui.click("scenes", "menu:Nearest mean")
        ui.play(40)
        ui.press("space")
        assert ui.setting("model.kind") == "nearest-mean" and ui.side.accuracy() > 0.8
        assert {"Distance", "Accuracy", "samples of that class ="} <= set(ui.texts)
        red, _, blue = ui.colour_at(ui.at(0.9, 0.9))  # beyond the orange class
        assert red > blue + 30
        red, _, blue = ui.colour_at(ui.at(-0.9, -0.9))
        assert blue > red + 30
        ui.click("model.distance:manhattan")
        assert ui.side.model.power == 1
        ui.press("right", "a")
        assert repr(float(list(ui.side.explanation.rows())[-1].value)).lstrip("-") in ui.shown
        ui.press("escape", "o")
        assert "learn" in [text for _, _, text in ui.code] and "nearest_mean.py" in ui.texts
        ui.press("escape", "h")
        assert KINDS["nearest-mean"].about in ui.shown and "Random forest" in ui.texts
        ui.press("escape", "z", "b")
        points = len(ui.side.points.ids)
        ui.drag(ui.at(0, 0.5))
        assert len(ui.side.points.ids) == points + 1
        ui.press("l")
        ui.click("lessons:save")
        ui.type(str(folder / "mine"))
        ui.press("return")
        assert list(faults(read_lesson(str(folder / "mine.toml")))) == []
        ui.press("ctrl+e")
        ui.click("export:go")
        ui.type(str(folder / "picture"))
        ui.press("return")
        assert (folder / "picture.png").exists()


def it_is_compared_with_any_other_and_reads_digits(folder):
    with driving("iris", {"model.kind": "nearest-mean"}) as ui:
        ui.press("c")
        for other in ("perceptron", "network", "forest"):
            ui.state.commands.change({"model.kind": other})
            ui.settle()
            for _ in "AB":
                ui.press("right", "x")
                ui.press(*["p"] * len(ui.state.display.pages))
                assert "Nearest mean" in ui.texts
    with driving("mnist-sample", {"model.kind": "nearest-mean"}) as ui:
        ui.play(3)
        ui.drag(*[ui.control("pad").rect.move(0, down).center for down in (-30, 30)])
        assert "Its score for each class. The highest wins." in ui.shown
        ui.click("page:mistakes", "page:ladder", "page:step")
        assert "samples of that class =" in ui.texts and ui.control("code")


def every_type_of_setting_gets_a_control(folder):
    with driving("blobs", {"model.kind": "assorted"}, size=(1280, 1000)) as ui:
        ui.fill("model.note", "hello")
        ui.fill("model.sizes", "1.5, 2")
        ui.fill("model.limit", "4")
        ui.click("model.flag:True", "model.mode", "menu:z")
        names = ("note", "sizes", "limit", "flag", "mode")
        assert [ui.setting(f"model.{n}") for n in names] == ["hello", (1.5, 2), 4, True, "z"]


def regression_categories_and_rules_need_no_family(folder):
    for source, chart in (("curve", "Loss"), ("plane", "Loss"), ("tennis", "Accuracy")):
        with driving(source, {"model.kind": "bare"}) as ui:
            ui.press("right", "right", "m", "p", "p", "p")
            assert {chart, "gain", "Step 2"} <= set(ui.texts)
            ui.press("ctrl+e")
            ui.click("export:kind:rules", "export:go")
            ui.type(str(folder / source))
            ui.press("return")
            rules = ui.side.model.rules(ui.side.start.prepared.dataset)
        assert (folder / f"{source}.txt").read_text("utf-8").splitlines() == list(rules)


def a_package_supplies_its_own_family(folder):
    with driving("iris", {"model.kind": "dressed"}) as ui:
        ui.press("w", "w")
        assert "Pressed 2" in ui.texts
        ui.press("h")
        assert {"Views of its own.", "Count a press"} <= set(ui.texts)
    (folder / "own.toml").write_text(LESSON)
    assert list(faults(read_lesson(str(folder / "own.toml")))) == []


def what_is_broken_is_named_and_stops_nothing(folder):
    with driving() as ui:
        ui.state.launch("iris", {"model.kind": "torn"})
        ui.settle()
        assert "The plug-in 'absent'" in ui.shown
        assert "The views in torn_views cannot be used" in ui.shown
        ui.press("escape", "right")
        assert "samples of that class =" in ui.texts
        ui.press("h")
        assert "The plug-in 'absent'" in ui.shown


@pytest.mark.parametrize(
    "scenario",
    [
        a_learner_with_no_family_gets_the_whole_scene,
        it_is_compared_with_any_other_and_reads_digits,
        every_type_of_setting_gets_a_control,
        regression_categories_and_rules_need_no_family,
        a_package_supplies_its_own_family,
        what_is_broken_is_named_and_stops_nothing,
    ],
)
def test_beside_plugins(scenario, tmp_path):
    site = tmp_path / "site"
    install_example(site)
    entries = {
        name: f"others:{name.upper()}" for name in ("assorted", "bare", "dressed", "torn", "absent")
    }
    modules = {"others": OTHERS, "mean_views": VIEWS, "torn_views": "import no_such_module"}
    install(site, "others", entries, modules)
    done = python_beside(site, __file__, scenario.__name__, tmp_path)
    assert done.returncode == 0, done.stderr


if __name__ == "__main__":
    globals()[sys.argv[1]](Path(sys.argv[2]))
