"""A card with no room left becomes a tab, which an export, having more room, does not have."""

import pytest
from driver import driving

from learnscope.workbench.lessons.reading import read_lesson


def export_from_tab(tab, choices, path):
    with driving(size=(1024, 640)) as ui:
        ui.play(5)
        ui.press("f10", "ctrl+b")
        ui.state.display.page = tab
        ui.press("ctrl+e")
        assert ui.state.display.page == tab
        ui.click(*choices, "export:go")
        ui.type(str(path))
        ui.press("return")


@pytest.mark.parametrize(("tab", "title"), [("curves", "Accuracy"), ("steps", "This step")])
def test_the_main_card_is_exported_with_what_it_shows(tab, title, tmp_path):
    path = tmp_path / "main.svg"
    export_from_tab(tab, ["export:format:.svg", "export:view", f"menu:Main card ({tab})"], path)
    assert f">{title}<" in path.read_text("utf-8")


def test_a_lesson_that_is_exported_from_such_a_tab_opens(tmp_path):
    path = tmp_path / "mine.toml"
    export_from_tab("curves", ["export:kind:lesson"], path)
    assert len(read_lesson(str(path)).pages) == 1
