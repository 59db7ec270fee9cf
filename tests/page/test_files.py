"""Files come by drop or picker, and leave as downloads that the desktop reads."""

import csv
from pathlib import Path
from xml.etree import ElementTree

import pytest
from page.hosting import FISH, downloaded, drop, report
from page.page_driver import PageDriver
from PIL import Image

from learnscope.runs.loading import load

LESSON = """data.source = "tables/pond.csv"
[[page]]
title = "Two kinds of fish"
text = "Look at the pond."
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("files")


@pytest.fixture
def fishing(page, folder):
    """The page, paused on a table that was dropped on it."""
    (folder / "fish.csv").write_text(FISH)
    driver = PageDriver(page)
    drop(page, folder / "fish.csv")
    driver.wait_for("fish.csv: 40 rows")
    driver.press("Enter")
    report(page)
    driver.press("ArrowRight")
    return driver


def test_a_dropped_table_is_trained_on_and_its_saved_run_opens_on_the_desktop(fishing, folder):
    shown = report(fishing.page)
    assert (shown["label"], shown["rows"]) == ("kind", 40)
    assert shown["settings"]["data.source"] == "fish.csv"
    assert shown["train_seconds"] > 0
    path = downloaded(fishing.page, folder, lambda: fishing.press("Control+s"))
    assert path.name == "fish.lsrun"
    fishing.wait_for("Saved fish.lsrun")
    (run,) = load(path)
    assert run.step == shown["steps"]
    assert run.scores()["train_accuracy"] == shown["train_accuracy"]


def test_exports_are_downloaded(fishing, folder):
    def export(*choices):
        fishing.press("Control+e")
        assert not fishing.control("export:kind:animation").count()
        fishing.click(*choices)
        return downloaded(fishing.page, folder, lambda: fishing.click("export:go"))

    picture = Image.open(export("export:kind:picture", "export:format:.png"))
    assert picture.size == (1920, 1200)
    assert len(picture.getcolors(2**24)) > 100
    assert "length" in " ".join(
        ElementTree.parse(export("export:format:.svg")).getroot().itertext()
    )
    table = export("export:kind:data")
    assert table.name == "fish-data.csv"
    assert len(list(csv.DictReader(table.read_text("utf-8-sig").splitlines()))) == 40


def test_a_workbook_is_picked(page):
    driver = PageDriver(page)
    with page.expect_file_chooser() as asking:
        driver.press("Control+o")
    asking.value.set_files(next(Path(__file__).parents[1].rglob("survey.xlsx")))
    driver.wait_for("Use this data")
    assert "survey.xlsx" in driver.shown
    driver.press("Escape")


def test_a_lesson_asks_for_its_table_and_opens_with_it(page, folder):
    driver = PageDriver(page)
    (folder / "pond.toml").write_text(LESSON)
    (folder / "pond.csv").write_text(FISH.replace("kind", "species"))
    drop(page, folder / "pond.toml")
    driver.wait_for("pond.toml needs pond.csv")
    drop(page, folder / "pond.csv", folder / "pond.toml")
    driver.wait_for("Look at the pond.")
    assert report(page)["label"] == "species"
    driver.click("lesson:close")


def test_a_huge_file_is_refused_unread(page, folder):
    with (folder / "huge.csv").open("wb") as stream:
        stream.truncate(300_000_000)
    drop(page, folder / "huge.csv")
    PageDriver(page).wait_for("huge.csv is 300 MB, and a page opens at most 250 MB")
