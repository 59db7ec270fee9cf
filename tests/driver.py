"""Works the interface as a person does, with pygame's own events, and reads what it shows."""

from contextlib import closing, contextmanager
from itertools import chain
from unittest import mock

import pygame

from learnscope.ui.canvas import Canvas
from learnscope.ui.screen import Screen
from learnscope.ui.views import plane
from learnscope.workbench.app_state import AppState

MODIFIERS = {"ctrl": pygame.KMOD_LCTRL, "shift": pygame.KMOD_LSHIFT}


class Driver:
    def __init__(self, state, size):
        self.state, self.screen, self.gui = state, (screen := Screen(state)), screen.gui
        self.surface, self.density = pygame.Surface(size, depth=32), 1
        self._drawn, self._painted, self.cameras, self.events = [], (None, []), [], 0
        self.expects_faults = False
        self.code = []
        """The pieces in the Code dialog, each as (y, x, text)."""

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

    def saw_text(self, canvas, words):
        """Pictures painted off the main loop stay on screen until they are painted again."""
        if canvas.surface is self.surface:
            self._drawn.append(words)
        else:
            if self._painted[0] is not canvas:
                self._painted = canvas, []
            self._painted[1].append(words)

    @property
    def texts(self):
        return self._drawn + self._painted[1]

    def draw(self, afresh=True):
        """Only a card that is drawn afresh has its words noted."""
        self._drawn, self.cameras, self.code = [], [], []
        if afresh:
            self.screen.disturb()
        self.screen.draw(self.surface, self.density)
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
        self.screen.handle(pygame.Event(kind, **details))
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
        self.surface = pygame.Surface(size, depth=32)
        self.settle()


@contextmanager
def driving(what=None, changes=None, size=(1280, 800), keep_work=False):
    pygame.display.init()
    pygame.font.init()
    if not pygame.display.get_surface():
        pygame.display.set_mode((1, 1))
    state, text, plane_input = AppState(keep_work=keep_work), Canvas.text, plane.PlaneInput
    code = Canvas.code
    driver = Driver(state, size)

    def spy_on_text(canvas, words, *rest, **options):
        driver.saw_text(canvas, words)
        return text(canvas, words, *rest, **options)

    def spy_on_code(canvas, piece, x, y, *rest):
        driver.code.append((y, x, piece))
        return code(canvas, piece, x, y, *rest)

    def spy_on_plane(*arguments):
        driver.cameras.append(arguments[3])
        return plane_input(*arguments)

    with (
        closing(state),
        mock.patch.object(Canvas, "text", spy_on_text),
        mock.patch.object(Canvas, "code", spy_on_code),
        mock.patch.object(plane, "PlaneInput", spy_on_plane),
    ):
        state.documents.launch(what and str(what), changes or {})
        driver.settle()
        yield driver
        driver.check_for_faults()
