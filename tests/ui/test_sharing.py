"""Share in one window, and Open in another."""

import json
import threading
import time

import numpy as np
import pygame
import pytest
from builders import state_of
from driver import driving

from learnscope.cli.main import main
from learnscope.workbench.links import course_site
from learnscope.workbench.links.opening import open_link

SITE = "https://example.org/ml/"


def share(window):
    window.click("share")
    return pygame.scrap.get_text()


def paste_into_open(window, link):
    window.press("ctrl+o")
    pygame.scrap.put_text(link)
    window.press("ctrl+v", "return")


def follow(window, link):
    open_link(window.state, link)
    window.settle()


def picture(window):
    window.state.messages.dismiss()
    window.mouse(pygame.MOUSEMOTION, (1, 400))
    window.settle()
    return window.texts


def test_the_desktop_asks_for_the_site_once_and_is_honest_without_one():
    with driving() as window:
        window.click("share")
        assert "Paste that here once" in window.shown and not window.illegible()
        window.click("share:copy")
        assert pygame.scrap.get_text().startswith("#what=line&")
        assert "for Open on a desktop" in window.shown

        window.click("share")
        window.type("example.org")
        window.press("return")
        assert "not a web address" in window.shown
        window.fill("share:site", f"{SITE}#what=xor")
        assert "on example.org" in window.shown
    with driving("moons") as window:
        window.press("ctrl+c")
        assert pygame.scrap.get_text().startswith(f"{SITE}#what=moons&")
        assert window.state.display.dialog is None


def test_the_receiver_sees_what_the_sender_saw():
    course_site.remember(SITE)
    with driving("iris") as sender:
        sender.play(5)
        sender.press("space", "up", "c", "u", "right", "right", "left", "x", "m", "]")
        display = sender.state.display
        display.axes = ("sepal_width_cm", "petal_length_cm")
        sender.settle()
        display.view = (0.5, 1 / 3, 6.0, 8.0)
        sender.press("p")
        link = share(sender)
        seen = picture(sender)
        states = list(map(state_of, sender.state.player.runs))
    with driving() as receiver:
        paste_into_open(receiver, link)
        assert list(map(state_of, receiver.state.player.runs)) == states
        assert picture(receiver) == seen
        mine = receiver.state.display
        assert (mine.view, mine.axes, mine.more_settings) == (display.view, display.axes, True)
        assert not receiver.state.player.playing
        receiver.press("ctrl+z")
        assert receiver.setting("data.source") == "line"


def test_a_long_link_can_be_pasted():
    course_site.remember(SITE)
    with driving("blank") as window:
        window.press("b")
        window.drag(*[window.at(np.cos(turn) / 2, np.sin(turn) / 2) for turn in range(12)])
        link = share(window) + "&seed=0" * 700
        edits = window.side.edits
        follow(window, "#what=moons")
        paste_into_open(window, link + "&seed=4")
        assert edits and window.side.edits == edits and window.setting("seed") == 4


def test_a_lessons_page_travels_with_what_the_student_did_there():
    course_site.remember(SITE)
    with driving() as window:
        follow(window, "#what=xor&page=3&seed=7")
        tutor = window.state.tutor
        assert (tutor.at, window.setting("seed")) == (2, 7)
        tutor.predict(tutor.page.choices[0])
        window.press("right", "up", "right")
        link = share(window)
        seen = picture(window)
        follow(window, "#what=moons")
        assert window.state.tutor is None and window.state.player.playing
        follow(window, link)
        assert picture(window) == seen
        window.press("page up")
        assert (window.state.tutor.at, window.setting("seed")) == (1, 7)


@pytest.mark.parametrize(
    ("keys", "selection"),
    [
        ("model.kind=network&show=inspect", {"layer": 2, "neuron": 2, "picked": 3, "walked": 1}),
        ("model.kind=forest&tab=tree", {"member": 0, "node": 2}),
        ("model.kind=tree", {"picking": 1}),
        ("model.kind=perceptron", {"output": 1}),
    ],
)
def test_what_is_selected_travels_and_any_number_is_safe(keys, selection):
    course_site.remember(SITE)
    with driving() as window:
        follow(window, f"#what=iris&step=2&{keys}&select={':999999,'.join(selection)}:999999")
        for state in window.state.display.states:
            vars(state).update(
                {name: selection[name] for name in state.linked if name in selection}
            )
        seen = picture(window)
        link = share(window)
        follow(window, f"#what=iris&step=2&{keys}")
        assert picture(window) != seen
        follow(window, link)
        assert picture(window) == seen


def test_a_drawn_digit_travels():
    course_site.remember(SITE)
    with driving("mnist-sample", {"model.kind": "perceptron"}) as window:
        focus = window.state.display.image_focus
        for at in range(5):
            focus.pen((0.5, at / 7), lifted=at == 0)
        link = share(window)
        pixels = focus.chosen(window.side).pixels
        window.press("delete")
        follow(window, link)
        assert (window.state.display.image_focus.chosen(window.side).pixels == pixels).all()


def test_an_own_lesson_is_not_shared(tmp_path):
    (tmp_path / "mine.toml").write_text("[[page]]")
    with driving() as window:
        window.state.open(tmp_path / "mine.toml")
        window.settle()
        pygame.scrap.put_text("as it was")
        assert share(window) == "as it was"
        assert "own lesson never goes into a link" in window.shown


def test_a_bad_link_leaves_the_sketch_playing():
    with driving() as window:
        paste_into_open(window, f"{SITE}#what=mons")
        assert "Did you mean 'moons'?" in window.shown
        assert window.setting("data.source") == "line" and window.state.player.playing


def test_a_huge_step_shows_progress_and_is_cancelled():
    with driving() as window:
        player = window.state.player
        open_link(window.state, "#what=moons&step=1000000000000000")
        watchdog = threading.Timer(30, player.cancel)
        watchdog.start()
        while watchdog.is_alive() and "Cancel" not in window.shown:
            time.sleep(0.05)
            window.draw()
        watchdog.cancel()
        assert "Opening the link…" in window.shown
        window.press("escape")
        assert window.setting("data.source") == "line" and player.playing


def test_the_commands_take_a_link(capsys, tmp_path):
    link = f"{SITE}#what=moons&model.kind=delta&step=40&tab=results" + "&seed=1" * 99

    def trained(*arguments):
        main(["train", *arguments, "--json", "--curves", str(tmp_path / "curves.csv")])
        return json.loads(capsys.readouterr().out) | {"train_seconds": 0}

    usual = ["moons", "--set", "model.kind=delta", "--steps"]
    assert trained(link)["weights"] == trained(*usual, "40", "--set", "seed=1")["weights"]
    more = trained(link, "--steps", "2", "--set", "seed=5")
    assert more["weights"] == trained(*usual, "42", "--set", "seed=5")["weights"]

    main(["render", link, "--out", str(tmp_path / "link.svg")])
    main(["render", *usual, "40", "--set=seed=1", "--tab=results", f"--out={tmp_path}/own.svg"])
    words = [(tmp_path / name).read_text().count("<text") for name in ("link.svg", "own.svg")]
    assert words[0] == words[1]
    with pytest.raises(SystemExit, match="2"):
        main([f"{SITE}#what=notes.lsrun"])
    assert "This link cannot be opened" in capsys.readouterr().err
