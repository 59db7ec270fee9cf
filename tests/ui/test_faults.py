"""A fault in drawing or in handling input costs neither the window nor the run."""

from dataclasses import replace

import pygame
import pytest
from driver import driving

import learnscope
from learnscope.base.errors import InputError
from learnscope.cli.main import main
from learnscope.runs.loading import load
from learnscope.ui import screen
from learnscope.workbench import actions

NOTICE = "This could not be drawn"


def broken(*arguments, **options):
    raise KeyError("planted")


@pytest.mark.parametrize(
    ("kind", "function"),
    [
        ("perceptron", "scenes.general.draw_plots"),
        ("perceptron", "families.linear.scene.draw_summary"),
        ("perceptron", "scenes.general.draw_accuracy"),
        ("perceptron", "scenes.general.projection_of"),
        ("perceptron", "families.linear.card.draw_table"),
        ("perceptron", "views.controls._source"),
        ("perceptron", "workspace.draw_timeline"),
        ("perceptron", "workspace.draw_top_bar"),
        ("network", "families.network.scene.draw_plots"),
        ("tree", "families.trees.scene.draw_split_card"),
        ("tree", "families.trees.companion.draw_rows"),
        ("tree", "families.trees.diagram.lay_out"),  # in the background
    ],
)
def test_a_fault_shows_in_its_card_and_the_run_goes_on(kind, function, monkeypatch, tmp_path):
    with driving("iris", {"model.kind": kind}) as app:
        app.expects_faults = True
        with monkeypatch.context() as patch:
            patch.setattr(f"learnscope.ui.{function}", broken)
            app.press("right", "right")
            assert app.texts.count(NOTICE) == 1 and "planted" in app.shown
            app.press("ctrl+s")
            app.type(str(tmp_path / "kept"))
            app.press("return")
        app.press("right")
        assert NOTICE not in app.texts
    assert load(tmp_path / "kept.lsrun")[0].step == 2


def test_the_tabs_still_work_and_the_fault_is_printed_once(monkeypatch, capsys):
    with driving("iris") as app:
        app.expects_faults = True
        monkeypatch.setattr("learnscope.ui.scenes.general.draw_plots", broken)
        app.press("right", "right")
        assert "This step" in app.texts
        app.click("page:results")
        assert NOTICE not in app.texts and "Test rows" in app.texts
    assert capsys.readouterr().err.count("Traceback") == 1


def test_a_faulty_dialog_closes(monkeypatch):
    monkeypatch.setitem(screen._DIALOGS, "help", broken)
    with driving() as app:
        app.expects_faults = True
        app.press("h", "right")
        assert app.state.display.dialog is None and app.frame.step == 1
        app.press("h")
        assert "planted" in app.shown


def test_a_faulty_key_or_drag_is_reported(monkeypatch):
    monkeypatch.setitem(actions.ACTIONS, "restart", replace(actions.BY_KEY["R"], run=broken))
    monkeypatch.setattr("learnscope.ui.views.camera.Camera.panned", broken)
    with driving() as app:
        app.expects_faults = True
        app.press("r")
        assert "planted" in app.shown
        app.press("escape")
        app.mouse(pygame.MOUSEBUTTONDOWN, app.at(-0.5, 0.5))
        app.mouse(pygame.MOUSEMOTION, app.at(-0.6, 0.5))
        app.draw()
        assert "planted" in app.shown and app.gui.drag is None


def test_other_tests_cannot_miss_a_fault(monkeypatch):
    monkeypatch.setattr("learnscope.ui.scenes.general.draw_plots", broken)
    with pytest.raises(AssertionError, match="planted"), driving():
        pass


@pytest.mark.parametrize(
    "function", ["families.trees.companion.draw_rows", "families.trees.diagram.lay_out"]
)
def test_no_picture_is_made_of_a_fault(function, monkeypatch, tmp_path, capsys):
    with driving("tennis", {"model.kind": "tree"}) as app:
        app.expects_faults = True
        monkeypatch.setattr(f"learnscope.ui.{function}", broken)
        app.press("ctrl+e")
        app.click("export:go")
        app.type(str(tmp_path / "window"))
        app.press("return")
        assert "The picture could not be drawn" in app.state.messages.current.text
    with pytest.raises(InputError, match="planted"):
        learnscope.Run("iris", kind="tree").picture()
    for name in ("tree.png", "tree.gif"):
        with pytest.raises(SystemExit, match=r"[1-9]"):
            main(["render", "tennis", "--set", "model.kind=tree", "--out", str(tmp_path / name)])
        assert "The picture could not be drawn" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())
