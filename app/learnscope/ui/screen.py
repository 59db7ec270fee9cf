"""Everything in the window, as two functions: draw it on a surface, and take an event."""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path

import pygame

from learnscope.ui import theme
from learnscope.ui.canvas import Canvas
from learnscope.ui.dialogs.by_hand import draw_by_hand
from learnscope.ui.dialogs.digits import draw_digits
from learnscope.ui.dialogs.files import draw_files
from learnscope.ui.dialogs.help import draw_help
from learnscope.ui.dialogs.preview import draw_preview
from learnscope.ui.keys import key_name
from learnscope.ui.layout import cut_bottom, cut_top
from learnscope.ui.views.notices import draw_message, draw_task
from learnscope.ui.views.timeline import draw_timeline
from learnscope.ui.views.top_bar import draw_top_bar
from learnscope.ui.widgets.gui import Gui
from learnscope.workbench.actions import BY_KEY, perform
from learnscope.workbench.bench import Bench, Dialog
from learnscope.workbench.frame import Frame

SCENES = ("Perceptron", "Networks", "Trees", "Digits")
"""Each is a module in `scenes`, with a `draw_scene` function."""
_DIALOGS: dict[Dialog, Callable[[Gui, Bench, Frame], None]] = {
    "help": draw_help,
    "by_hand": draw_by_hand,
    "digits": draw_digits,
    "open": draw_files,
    "save": draw_files,
    "export": draw_files,
}
_OVER_DIALOGS = ("fullscreen", "larger", "smaller")


class Screen:
    def __init__(self, bench: Bench) -> None:
        self.bench, self.gui = bench, Gui(bench.complain)
        self._held: set[int] = set()

    def draw(self, surface: pygame.Surface, density: float = 1.0) -> None:
        """`density` is real pixels to a point: 2 on most HiDPI screens."""
        if min(surface.size) >= 64:  # some window managers ignore the minimum size
            with self.bench.findings.drawing():
                self._draw(surface, density)

    def _draw(self, surface: pygame.Surface, density: float) -> None:
        bench, gui, frame = self.bench, self.gui, self.bench.frame
        width, height = theme.SMALLEST_WINDOW
        bench.largest_scale = min(surface.width / width, surface.height / height) / density
        canvas = Canvas(surface, density * min(bench.scale, bench.largest_scale))
        gui.begin(canvas)
        surface.set_clip(None)
        surface.fill(theme.BACKDROP)
        area = canvas.rect.copy()
        bar = cut_top(area, 48)
        area.inflate_ip(-2 * theme.GAP, -2 * theme.GAP)
        if frame:
            timeline = cut_bottom(area, 52, theme.GAP)
            # Imported when first shown, so that the window opens sooner.
            scene = import_module(f"learnscope.ui.scenes.{frame.side.experiment.scene.lower()}")
            scene.draw_scene(gui, bench, area, frame)
            draw_timeline(gui, bench, timeline, frame)
        draw_top_bar(gui, bench, bar, SCENES)
        if draft := bench.documents.draft:
            draw_preview(gui, bench, draft)
        elif frame and bench.dialog:
            _DIALOGS[bench.dialog](gui, bench, frame)
        else:
            gui.forget("dialog:")
        draw_task(gui, bench)
        draw_message(gui, bench)
        gui.end()

    def advance(self, seconds: float) -> None:
        self.bench.tick(seconds, dragging=bool(self.gui.drag and self.gui.drag_holds_time))

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.DROPFILE:
            self.bench.close_dialog()
            self.bench.documents.open(Path(event.file))
        elif event.type == pygame.KEYUP:
            self._held.discard(event.key)
        elif event.type == pygame.KEYDOWN:
            repeated = event.key in self._held
            self._held.add(event.key)
            self._key(event, repeated)
        else:
            self.gui.handle(event)

    def _key(self, event: pygame.Event, repeated: bool) -> None:
        bench, name = self.bench, key_name(event)
        if repeated and name == "Enter":  # or holding it would also answer "Replace?"
            return
        had_menu = self.gui.menu
        if self.gui.handle(event) and (
            name != "Esc" or had_menu or bench.dialog not in ("open", "save", "export")
        ):
            return
        action, covered = BY_KEY.get(name), bench.dialog or bench.documents.draft
        if name == "Esc":
            bench.player.cancel()
            bench.close_dialog()
            bench.message = None
        elif name == "Enter" and bench.documents.draft:
            bench.documents.accept()
        elif action and (action.repeats or not repeated):
            if action.id == bench.dialog:
                bench.close_dialog()
            elif not covered or action.id in _OVER_DIALOGS:
                self.gui.drag = None  # a drag is one event, so another event ends it
                perform(action, bench)
