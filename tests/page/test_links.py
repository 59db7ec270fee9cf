"""Links between one page and another, and between the page and the desktop."""

import base64
import json
import zlib

import pygame
import pytest
from driver import driving
from page.hosting import report
from page.page_driver import PageDriver
from tools.site.chromium import wait_until_loaded

from learnscope.cli.main import main
from learnscope.workbench.links import course_site

SAME = ("steps", "updates", "rows", "train_accuracy")


def go_to(page, fragment):
    page.evaluate("fragment => { location.hash = fragment }", fragment)


def assert_same(one, other):
    assert [one[name] for name in SAME] == [other[name] for name in SAME]
    assert one["weights"] == pytest.approx(other["weights"], rel=1e-9)


def on_the_desktop(link, capsys):
    main(["train", link, "--json"])
    return json.loads(capsys.readouterr().out)


def test_a_link_from_the_page_opens_in_a_frame_and_on_the_desktop(page, address, visitor, capsys):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    sender = PageDriver(page)
    go_to(page, "what=moons&amp;seed=3&amp;step=37.")
    sender.wait_for("Step 37")
    sender.press("b")
    sender.drag(sender.at("plane:0", 0.3, 0.3))
    sender.press("ArrowUp", "ArrowRight", "ArrowRight", "p")
    sender.click("share")
    sender.wait_for("Copied a link to this run at step 39")
    link = page.evaluate("() => navigator.clipboard.readText()")
    assert link.startswith(f"{address}#what=moons&") and "&events=" in link
    sent = report(page)
    assert_same(on_the_desktop(link, capsys), sent)

    course = visitor(viewport={"width": 1400, "height": 800}).page
    course.goto(address + "licences.txt")
    course.evaluate(
        """src => document.body.replaceChildren(
            Object.assign(document.createElement("iframe"), { src, width: 1366, height: 768 }))""",
        link,
    )
    frame = course.wait_for_selector("iframe").content_frame()
    wait_until_loaded(frame)
    receiver = PageDriver(frame)
    receiver.wait_for("Step 39")
    assert report(frame)["weights"] == sent["weights"]
    assert_same(report(frame), sent)

    course.evaluate("src => { document.querySelector('iframe').src = src }", f"{address}#what=xor")
    receiver.wait_for("XOR")


def test_a_link_from_the_desktop_opens_in_the_page(page, address, capsys):
    course_site.remember(address)
    with driving("moons", {"model.kind": "pocket"}) as window:
        window.play(3)
        window.press("space", "b")
        window.drag(*[window.at(turn / 9, -turn / 7) for turn in range(-6, 7)])
        window.press("down", "right", "right")
        window.click("share")
        link = pygame.scrap.get_text()
        step = window.frame.step
    assert len(link) > 400  # more than a field shows
    receiver = PageDriver(page)
    page.goto(link)
    receiver.wait_for(f"Step {step}")
    assert_same(report(page), on_the_desktop(link, capsys))


def test_a_bad_link_or_a_cancelled_one_leaves_what_was_open(page):
    driver = PageDriver(page)
    go_to(page, "what=iris&step=21")
    driver.wait_for("Step 21")
    for fragment, words in (
        ("what=../notes.csv", "cannot name a path"),
        ("what=mnist", "downloads nothing"),
        ("points=" + base64.urlsafe_b64encode(zlib.compress(b"[" * 900_000)).decode(), "damaged"),
        ("model.hidden=" + "[" * 20_000, "model.hidden cannot be"),
    ):
        go_to(page, fragment)
        driver.wait_for(words)
    go_to(page, "step=1000000000000000")
    driver.wait_for("Opening the link")
    driver.click("cancel")
    assert report(page)["steps"] == 21
