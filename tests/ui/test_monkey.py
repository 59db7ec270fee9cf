"""No sequence of keys, clicks, drags and resizes crashes or hangs the window."""

import os
import random

import pygame
import pytest
from driver import driving

from learnscope.data.catalogue import TITLES

KEYS = [
    *"uudsrntcxvbeppgfkamhwwqiz[]-=",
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
    *("shift+right", "shift+tab", "ctrl+z", "ctrl+y", "ctrl+=", "ctrl+-", "f11", "backspace"),
]
WORDS = ["0", "1", "-3", "0.5", "1e30", "1e-300", "1e308", "abc", "nan", "7", "\x00", "猫", "40"]
SIZES = [(1024, 640), (1280, 800), (1900, 700), (1030, 1200), (320, 200), (1, 1)]
SEEDS = int(os.environ.get("MONKEY_SEEDS", len(TITLES)))


def anywhere(app, chance):
    rect = chance.choice([app.gui.canvas.rect, *(camera.rect for camera in app.cameras)])
    return rect.x + chance.uniform(-0.1, 1.1) * rect.w, rect.y + chance.uniform(-0.1, 1.1) * rect.h


def do_something(app, chance):
    roll = chance.random()
    if roll < 0.4:
        app.press(chance.choice(KEYS))
    elif roll < 0.7:
        rect = chance.choice(app.gui.controls).rect
        app.drag((rect.x + chance.random() * rect.w, rect.centery))
        if app.gui.editor:
            app.type(chance.choice(WORDS))
            app.press("return")
    elif roll < 0.8:
        app.drag(*(anywhere(app, chance) for _ in range(3)), button=chance.choice([1, 1, 3]))
    elif roll < 0.85:
        app.mouse(pygame.MOUSEMOTION, anywhere(app, chance))
        app.send(pygame.MOUSEWHEEL, y=chance.choice([-30, -1, 1, 30]))
    elif roll < 0.88:
        app.resize(chance.choice(SIZES))
    else:
        for _ in range(3):  # without waiting, as the real loop does
            app.screen.advance(0.1)
            app.draw()
        app.bench.player.hold()


@pytest.mark.parametrize("seed", range(SEEDS))
def test_random_input(seed, tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    chance, sources = random.Random(seed), list(TITLES)
    with driving(changes={"data.source": sources[seed % len(sources)]}) as app:
        scenes = [c.id for c in app.gui.controls if c.id.startswith("scene:")]
        app.click(scenes[seed % len(scenes)])
        for _ in range(150):
            do_something(app, chance)
            if app.bench.dialog in ("save", "export"):  # it would write wherever it had wandered to
                app.press("escape")
            assert 0 <= app.frame.step <= app.frame.head
    assert "Traceback" not in capfd.readouterr().err
