"""Works the interface as a person does, with pygame's own events, and reads what it shows."""

from contextlib import closing, contextmanager
from itertools import chain
from unittest import mock

import pygame
from reading import Reader, illegible

from learnscope.ui.backends.desktop import DESKTOP
from learnscope.ui.backends.desktop.events import Translator
from learnscope.ui.drawing import typesetting
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.screen import Screen
from learnscope.ui.views import plane
from learnscope.workbench.app_state import AppState

MODIFIERS = {"ctrl": pygame.KMOD_LCTRL, "shift": pygame.KMOD_LSHIFT}


class Driver:
    def __init__(self, state, size):
        self.state = state
        self.screen = Screen(state, DESKTOP._replace(raster=Reader.of_size))
        self.gui = self.screen.gui
        self.reader = Reader.of_size(size)
        self.density = 1
        self.cameras = []
        self.events = 0
        self.expects_faults = False
        self.shortened = {}
        """What each text that had to be shortened stands for."""
        self._translator = Translator()

    @property
    def surface(self):
        return self.reader.surface

    @property
    def frame(self):
        return self.state.frame

    @property
    def side(self):
        return self.frame.side

    @property
    def shown(self):
        """Every word on screen."""
        return " ".join(self.texts)

    def setting(self, key):
        return self.side.experiment.values[key]

    @property
    def texts(self):
        return [self.shortened.get(word.text, word.text) for word in self.reader.words]

    @property
    def code(self):
        """The pieces in the Code dialog, each as (y, x, text)."""
        pieces = [each for each in self.reader.drawn if each.kind == "code"]
        return [(piece.rect.y, piece.rect.x, piece.text) for piece in pieces]

    def illegible(self):
        """A line for each word that is cut short, clipped, overlapping or outside its card."""
        canvas = self.gui.canvas
        ids = {control.id for control in self.gui.controls}
        movable = {c.id: Rect(*canvas.pixels(c.rect)) for c in self.gui.controls if c.wheel}
        scrolled = [rect for id, rect in movable.items() if f"{id}:bar" in ids]
        panned = [movable[c.id] for c in self.gui.controls if c.wheel and c.grab]
        return illegible(self.reader.drawn, self.shortened, canvas.scale, scrolled, panned)

    def save(self, path):
        pygame.image.save(self.surface, path)

    def draw(self, afresh=True):
        self.cameras = []
        if afresh:
            self.screen.disturb()
        self.screen.draw(self.reader, self.density)
        self.check_for_faults()

    def check_for_faults(self):
        """The window outlives a fault, but a test must not."""
        if not self.expects_faults:
            assert not self.state.faults.reports, "\n".join(
                chain(*self.state.faults.reports.items())
            )
            message = self.state.messages.current  # where a worker thread's faults go
            assert not (message and "went wrong inside" in message.text), message.text

    def settle(self):
        self.state.wait()
        for _ in range(100):
            shown = self.state.background.worker.finished
            self.draw()
            self.state.wait()
            if shown == self.state.background.worker.finished:
                return
        raise AssertionError("the picture keeps asking for background work")

    def play(self, frames, seconds=1 / 60):
        for _ in range(frames):
            self.screen.advance(seconds)
            self.state.wait()
        self.settle()

    def send(self, kind, **details):
        self.events += 1
        if event := self._translator.translate(pygame.Event(kind, **details)):
            self.screen.handle(event)
        self.check_for_faults()

    def press(self, *chords):
        for chord in chords:
            *modifiers, name = chord.split("+")
            key, mod = pygame.key.key_code(name), sum(MODIFIERS[m] for m in modifiers)
            self.send(pygame.KEYDOWN, key=key, mod=mod, unicode="")
            self.send(pygame.KEYUP, key=key, mod=mod)
            self.settle()

    def type(self, text):
        self.send(pygame.TEXTINPUT, text=text)
        self.settle()

    def control(self, id):
        return next(control for control in self.gui.controls if control.id == id)

    def mouse(self, kind, point, button=1):
        scale = self.gui.canvas.scale
        self.send(kind, pos=(point[0] * scale, point[1] * scale), button=button)

    def drag(self, start, *path, button=1):
        self.mouse(pygame.MOUSEBUTTONDOWN, start, button)
        for point in path:
            self.settle()
            self.mouse(pygame.MOUSEMOTION, point)
        self.mouse(pygame.MOUSEBUTTONUP, (start, *path)[-1], button)
        self.settle()

    def click(self, *ids):
        for id in ids:
            assert self.control(id).rect, f"{id} is out of sight"
            self.drag(self.control(id).rect.center)

    def fill(self, id, text):
        self.click(id)
        self.type(text)
        self.press("return")

    def at(self, x, y):
        """Where a point of the data is on screen."""
        return self.cameras[0].to_screen(float(x), float(y))

    def colour_at(self, point):
        scale = self.gui.canvas.scale
        return tuple(self.surface.get_at((round(point[0] * scale), round(point[1] * scale))))[:3]

    def resize(self, size):
        self.reader = Reader.of_size(size)
        self.settle()


@contextmanager
def driving(what=None, changes=None, size=(1280, 800), keep_work=False):
    pygame.display.init()
    if not pygame.display.get_surface():
        pygame.display.set_mode((1, 1))
    state, fit, plane_input = AppState(keep_work=keep_work), Canvas._fit, plane.PlaneInput
    driver = Driver(state, size)

    def spy_on_fitting(canvas, how, text, *rest):
        fitted = fit(canvas, how, text, *rest)
        pairs = []
        if how is typesetting.shortened:
            pairs = [(fitted, text)]
        if how is typesetting.told_apart:
            pairs = zip(fitted, text, strict=True)
        driver.shortened |= {short: whole for short, whole in pairs if short != whole}
        return fitted

    def spy_on_plane(*arguments):
        driver.cameras.append(arguments[3])
        return plane_input(*arguments)

    with (
        closing(state),
        # A tooltip would come or not by how busy the machine is.
        mock.patch("learnscope.ui.widgets.gui.TOOLTIP_DELAY", 3600),
        mock.patch.object(Canvas, "_fit", spy_on_fitting),
        mock.patch.object(plane, "PlaneInput", spy_on_plane),
    ):
        state.documents.launch(what and str(what), changes or {})
        driver.settle()
        yield driver
        driver.check_for_faults()
