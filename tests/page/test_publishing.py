"""A teacher's lessons, tables and MNIST, in the page."""

import pytest
from page.page_driver import PageDriver
from tools.site.build import build
from tools.site.chromium import wait_until_kept
from tools.site.material import read_material
from tools.site.serving import serving

from learnscope.data.images import mnist

LESSON = """
data.source = "Vögel #1.csv"
[lesson]
title = "Which birds fly?"
[[page]]
text = "Look at the wings."
"""


def test_a_teacher_s_lesson_opens_and_mnist_is_fetched_only_when_chosen(visitor, tmp_path):
    folder = tmp_path / "class"
    folder.mkdir()
    rows = (f"{size},{size % 7},{'yes' if size < 15 else 'no'}\n" for size in range(30))
    (folder / "Vögel #1.csv").write_text("mass,wing,flies\n" + "".join(rows))
    (folder / "week-1.toml").write_text(LESSON, "utf-8")
    if mnist.is_downloaded():
        (folder / "mnist").symlink_to(mnist.data_folder() / "mnist")
    build(tmp_path / "site", read_material(folder))
    log = []
    with serving(tmp_path / "site", log=log) as address:
        page = visitor(address).open()
        driver = PageDriver(page)
        driver.press("Space", "l")
        driver.click("lesson:week-1.toml")
        driver.wait_for("Look at the wings.")
        assert page.evaluate("learnscope.report()")["features"] == ["mass", "wing"]

        if not mnist.is_downloaded():
            pytest.skip("the rest needs MNIST in LEARNSCOPE_DATA")
        wait_until_kept(page)
        assert not [sent for sent in log if "mnist" in sent.path]
        driver.click_text("Digits")
        driver.wait_for("MNIST sample")
        driver.click("data.source", "menu:MNIST (70,000)")
        assert page.evaluate("learnscope.report()")["settings"]["data.source"] == "mnist"
        assert len([sent for sent in log if "mnist" in sent.path]) == 1


def test_without_mnist_a_lesson_that_needs_it_says_why(visit):
    driver = PageDriver(visit())
    driver.press("l")
    driver.click("lesson:digits-1")
    driver.wait_for("published without the full MNIST")
