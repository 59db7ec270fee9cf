"""No sequence of keys, clicks, drags and resizes crashes or hangs the window."""

import random

import pygame
import pytest
from driver import driving
from harness import amount

from learnscope.data.catalogue import TITLES
from learnscope.workbench.family import scenes
from learnscope.workbench.switching import enter_scene

KEYS = [
    *"uudsrntcxvbeppgfkamhwwqizjlyy[]-=",
    *(
        "space",
        "left",
        "right",
        "up",
        "down",
        "home",
        "end",
        "tab",
        "tab",
        "return",
        "escape",
        "escape",
    ),
    *("shift+right", "shift+tab", "ctrl+z", "ctrl+y", "ctrl+=", "ctrl+-", "ctrl+e", "f10", "f11"),
    *("backspace", "page down", "page up", "ctrl+b"),
]
WORDS = [
    "0",
    "1",
    "-3",
    "0.5",
    "1e30",
    "1e-300",
    "1e308",
    "abc",
    "nan",
    "7",
    "\x00",
    "猫",
    "40",
    "3, 4",
]
SIZES = [(1024, 640), (1280, 800), (1900, 700), (1030, 1200), (320, 200), (1, 1)]
SOURCES = [name for name in TITLES if not name.startswith("mnist")]
SITTINGS, EVENTS = amount(4, 25), amount(1600, 4000)
"""In each scene: `make stress` sends it 100,000 events, most of them movements."""


def anywhere(app, chance):
    rect = chance.choice([app.gui.canvas.rect, *(camera.rect for camera in app.cameras)])
    return rect.x + chance.uniform(-0.1, 1.1) * rect.w, rect.y + chance.uniform(-0.1, 1.1) * rect.h


def scribble(app, chance):
    """Many movements between two frames, as a quick hand makes."""
    button = chance.choice([1, 1, 3])
    start = chance.choice([anywhere(app, chance), chance.choice(app.gui.controls).rect.center])
    app.mouse(pygame.MOUSEBUTTONDOWN, start, button)
    for _ in range(chance.randrange(1, 40)):
        app.mouse(pygame.MOUSEMOTION, anywhere(app, chance))
        if chance.random() < 0.05:
            app.draw()
    app.mouse(pygame.MOUSEBUTTONUP, start, button)
    app.settle()


def do_something(app, chance):
    for _ in range(chance.randrange(24)):  # a hand wanders between the things that it does
        app.mouse(pygame.MOUSEMOTION, anywhere(app, chance))
    roll = chance.random()
    if roll < 0.38:
        app.press(chance.choice(KEYS))
    elif roll < 0.68:
        # Each scene gets its own share of events, so its tab is not left.
        control = chance.choice([c for c in app.gui.controls if c.name not in ("scene", "mnist")])
        app.drag((control.rect.x + chance.random() * control.rect.w, control.rect.centery))
        if app.gui.editor:
            app.type(chance.choice(WORDS))
            app.press("return")
    elif roll < 0.8:
        scribble(app, chance)
    elif roll < 0.85:
        app.mouse(pygame.MOUSEMOTION, anywhere(app, chance))
        app.send(pygame.MOUSEWHEEL, y=chance.choice([-30, -1, 1, 30]))
    elif roll < 0.88:
        app.resize(chance.choice(SIZES))
    else:
        for _ in range(3):  # without waiting, as the real loop does
            app.screen.advance(0.1)
            app.draw(afresh=False)
        app.state.player.hold()


@pytest.mark.parametrize("scene", scenes())
@pytest.mark.parametrize("seed", range(SITTINGS))
def test_random_input(seed, scene, tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LEARNSCOPE_DATA", str(tmp_path))  # so choosing MNIST fails, as when offline
    chance = random.Random(f"{scene} {seed}")
    with driving(changes={"data.source": chance.choice(SOURCES)}) as app:
        app.click(f"scene:{scene}")
        while app.events < EVENTS:
            do_something(app, chance)
            if app.state.display.dialog in (
                "save",
                "write",
                "save_lesson",
            ):  # it would write anywhere
                app.state.commands.close_dialog()
            elif app.side.experiment.scene != scene and chance.random() < 0.1:
                enter_scene(app.state.context(), scene)
            assert 0 <= app.frame.step <= app.frame.head
    assert "Traceback" not in capfd.readouterr().err
