"""Shortcuts and typing on other people's keyboards.

The key codes are those that SDL reports under each X11 layout while text input is off.
"""

import time
from contextlib import closing
from types import SimpleNamespace
from unittest import mock

import pygame
import pytest
from driver import driving
from pygame import KMOD_LALT as ALT
from pygame import KMOD_LCTRL as CTRL
from pygame import KMOD_LSHIFT as SHIFT
from pygame import KMOD_RALT as ALT_GR

from learnscope.ui.backends.desktop import window
from learnscope.ui.backends.desktop.keys import key_name
from learnscope.workbench.app_state import AppState

DEAD_KEY = chr(0)


def key_down(label, place, mod=0, typed=""):
    scancode = getattr(pygame, f"KSCAN_{place}")
    key = 1 << 30 if label == DEAD_KEY else ord(label)
    return pygame.Event(pygame.KEYDOWN, key=key, scancode=scancode, mod=mod, unicode=typed)


@pytest.mark.parametrize(
    ("layout", "event", "name"),
    [
        ("Russian", key_down("к", "R"), "R"),
        ("Russian", key_down("р", "H"), "H"),
        ("Russian", key_down("х", "LEFTBRACKET"), "["),
        ("Russian", key_down("я", "Z", CTRL), "Ctrl+Z"),
        ("Russian", key_down("я", "Z", CTRL | SHIFT), "Ctrl+Shift+Z"),
        ("Russian Mac", key_down("ы", "S", pygame.KMOD_LGUI), "Ctrl+S"),
        ("Russian", key_down("ж", "SEMICOLON"), ""),
        ("Greek", key_down("ς", "W"), "W"),
        ("Greek", key_down(";", "Q"), "Q"),
        ("Hebrew", key_down("'", "W"), "W"),
        ("French", key_down("z", "W", CTRL), "Ctrl+Z"),
        ("French", key_down("6", "6", CTRL), "Ctrl+−"),
        ("French", key_down("5", "5", ALT_GR, "5"), "["),
        ("French", key_down(")", "MINUS", ALT_GR, ")"), "]"),
        ("Swiss", key_down("1", "1", CTRL | SHIFT), "Ctrl++"),
        ("Swiss", key_down(DEAD_KEY, "RIGHTBRACKET", ALT_GR), "]"),
        ("German", key_down("+", "RIGHTBRACKET", CTRL), "Ctrl++"),
        ("German", key_down("8", "8", ALT_GR, "8"), "["),
        ("German Mac", key_down("6", "6", ALT, "]"), "]"),
        ("Hungarian", key_down("f", "F", ALT_GR, "f"), "["),
        ("Latin American", key_down("{", "APOSTROPHE", SHIFT), "["),
        ("Dvorak", key_down("p", "R"), "P"),
        ("Dvorak", key_down(".", "E"), ""),
        ("Dvorak", key_down("[", "MINUS"), "["),
        ("US", key_down("f", "F", ALT, "f"), ""),
        ("US", key_down("=", "EQUALS", CTRL | SHIFT), "Ctrl++"),
    ],
)
def test_a_key_is_known_by_its_label_or_else_its_place(layout, event, name):
    assert key_name(event) == name


def test_ctrl_a_selects_a_field_s_text_on_a_russian_keyboard():
    with driving() as app:
        app.press("t")
        app.click("weight:0")
        app.type("1")
        app.send(pygame.KEYDOWN, **key_down("ф", "A", CTRL).dict)
        app.type("7")
        app.press("return")
        assert app.side.model.live[0, 0] == 7


@pytest.mark.parametrize("letters", ["花草", "はな", "꽃물", "طو"])
def test_letters_being_typed_are_not_all_the_same_box(letters):
    pictures = []
    with driving() as app:
        for letter in letters:
            app.press("ctrl+s")
            app.type(letter)
            field = app.gui.canvas.pixels(app.control(app.gui.editor.id).rect)
            pictures.append(pygame.image.tobytes(app.surface.subsurface(field), "RGB"))
            app.press("escape")
    assert pictures[0] != pictures[1]


class Loop:
    """The real main loop, on SDL's own queue of events."""

    def __init__(self, state):
        self.state, self.main = state, window.MainLoop(state)
        self._frames = self.main.frames()
        state.documents.launch(None, {})
        state.wait()
        self.post()

    def post(self, *events):
        for event in [*events, pygame.Event(pygame.WINDOWEXPOSED)]:
            pygame.event.post(event)
        next(self._frames)
        self.state.wait()


@pytest.fixture
def text_input(monkeypatch):
    """Whether it is on, which pygame does not tell. SDL starts with it on."""
    state = SimpleNamespace(on=True)
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: setattr(state, "on", True))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: setattr(state, "on", False))
    return state


@pytest.fixture
def loop(text_input, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with closing(AppState(keep_work=False)) as state:
        loop = Loop(state)
        yield loop
        loop.main.close()
    pygame.key.set_mods(0)
    pygame.key.set_repeat(0)


def test_text_input_is_on_only_while_a_field_is_edited(loop, text_input):
    assert not text_input.on
    loop.post(key_down("s", "S", CTRL))
    assert text_input.on
    loop.post(key_down("\x1b", "ESCAPE"))
    assert not text_input.on


def test_the_character_that_alt_gr_types_is_listened_for(loop, text_input):
    pygame.key.set_mods(ALT_GR)
    loop.post()
    assert text_input.on
    pygame.key.set_mods(0)
    loop.post()
    assert not text_input.on


def test_enter_accepts_a_composed_word_before_it_ends_the_field(loop, tmp_path):
    enter, release = key_down("\r", "RETURN"), pygame.Event(pygame.KEYUP, key=pygame.K_RETURN)
    loop.post(key_down("s", "S", CTRL))
    canvas = loop.main.screen.gui.canvas
    with mock.patch.object(type(canvas), "text", autospec=True, return_value=0) as drawn:
        loop.post(pygame.Event(pygame.TEXTEDITING, text="はな", start=0, length=2))
    assert "はな" in [call.args[1] for call in drawn.call_args_list]
    loop.post(enter, pygame.Event(pygame.TEXTINPUT, text="花"), release)
    assert loop.state.display.dialog == "save"
    loop.post(enter)
    assert (tmp_path / "花.lsrun").exists()


def test_events_are_pumped_while_a_closed_window_fades(monkeypatch):
    """Until then macOS leaves it on screen, frozen."""
    windows, pumped = [], []

    def pump():
        with pytest.raises(pygame.error):  # it has been destroyed
            windows[0].get_surface()
        pumped.append(time.monotonic())

    def start_display(start=window._start_display):
        windows.append(start())
        pygame.event.post(pygame.Event(pygame.QUIT))
        return windows[0]

    monkeypatch.setattr(window, "_start_display", start_display)
    monkeypatch.setattr(window, "CLOSING_SECONDS", 0.1)
    monkeypatch.setattr(window, "warm_up_in_background", lambda: None)
    monkeypatch.setattr("gc.freeze", lambda: None)
    monkeypatch.setattr(pygame.event, "pump", pump)
    window.open_window(lambda state: state.documents.launch(None, {}))
    assert len(pumped) > 1
