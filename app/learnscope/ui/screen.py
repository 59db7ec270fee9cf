"""Everything in the window, as two functions: draw it on a surface, and take an event."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

import pygame
from pygame import FRect

from learnscope.base.errors import FORESEEN, explain_failure
from learnscope.ui import sprites, theme
from learnscope.ui.canvas import Canvas
from learnscope.ui.dialogs.export import draw_export
from learnscope.ui.dialogs.files import draw_files
from learnscope.ui.dialogs.help import draw_help
from learnscope.ui.dialogs.lessons import draw_lessons
from learnscope.ui.dialogs.preview import confirm_preview, draw_preview
from learnscope.ui.dialogs.unrounded import draw_unrounded
from learnscope.ui.families.linear.by_hand import draw_by_hand
from learnscope.ui.keys import key_name
from learnscope.ui.layout import cut_bottom, cut_top
from learnscope.ui.views.lesson_strip import draw_lesson, draw_marks, strip_height
from learnscope.ui.views.notices import draw_message, draw_task
from learnscope.ui.views.timeline import draw_timeline
from learnscope.ui.views.top_bar import draw_top_bar
from learnscope.ui.widgets.card import guarded
from learnscope.ui.widgets.gui import Gui
from learnscope.workbench.actions import ACTIONS, BY_KEY, perform
from learnscope.workbench.app_state import FILE_DIALOGS, AppState, Dialog
from learnscope.workbench.lessons.tutor import Tutor
from learnscope.workbench.playback.frame import Frame

SCENES = ("Perceptron", "Networks", "Trees", "Digits")
"""Each is a module in `scenes`, with a `draw_scene` function."""
_DIALOGS: dict[Dialog, Callable[[Gui, AppState, Frame], None]] = {
    "help": draw_help,
    "by_hand": draw_by_hand,
    "digits": draw_unrounded,
    **dict.fromkeys(FILE_DIALOGS, draw_files),
    "export": draw_export,
    "lessons": draw_lessons,
}
_OVER_DIALOGS = ("fullscreen", "larger", "smaller", "dark", "projector")


def _growth(width: float, height: float) -> float:
    """Past a certain size, a window makes everything larger, and no emptier. In eighths."""
    return max(int(8 * min(width / theme.ROOMY_WINDOW[0], height / theme.ROOMY_WINDOW[1])) / 8, 1)


class Screen:
    def __init__(self, app: AppState) -> None:
        self.app = app
        self.gui = Gui(app.complain, app.faults)
        self.solo: str | None = None
        """The one view to draw, for a picture of it."""
        self._held: set[int] = set()
        self._dark: bool | None = None
        self._state: object = None

    def draw(self, surface: pygame.Surface, density: float = 1.0) -> None:
        """`density` is real pixels to a point: 2 on most HiDPI screens."""
        if min(surface.size) >= 64:  # some window managers ignore the minimum size
            with self.app.background.drawing(), self._surviving():
                self._draw(surface, density)

    @contextmanager
    def _surviving(self, tidy_up: Callable[[], None] | None = None) -> Iterator[None]:
        """A failure that has no card to show in becomes a message."""
        try:
            yield
        except Exception as error:
            foreseen = isinstance(error, FORESEEN)
            words = explain_failure(error) if foreseen else self.app.faults.note(error)
            self.app.complain(words)
            if tidy_up:
                tidy_up()

    def _draw(self, surface: pygame.Surface, density: float) -> None:
        app = self.app
        gui = self.gui
        frame = self.app.frame
        self._follow_theme()
        self._count_quiet_frames(surface)
        if self.solo and frame:
            gui.begin(Canvas(surface, density, self.solo))
            surface.set_clip(None)
            surface.fill(theme.CARD)
            self._draw_scene(FRect((0, 0), theme.USUAL_WINDOW).inflate(-24, -72), frame)
            surface.set_clip(None)
            return
        tutor = app.tutor if frame else None
        canvas = Canvas(surface, self._scale(surface, density, tutor))
        gui.begin(canvas)
        gui.locked, gui.hidden = (tutor.locked, tutor.hidden) if tutor else (frozenset(),) * 2
        gui.pointed = tutor.page.point if tutor else None
        surface.set_clip(None)
        surface.fill(theme.BACKDROP)
        area = canvas.rect.copy()
        bar = cut_top(area, 48)
        area.inflate_ip(-2 * theme.GAP, -2 * theme.GAP)
        if frame and tutor:
            strip = cut_top(area, strip_height(canvas, tutor, area.w), theme.GAP)
            with guarded(gui, strip):
                draw_lesson(gui, tutor, strip)
        if frame:
            self._draw_scene(area, frame)
        with guarded(gui, bar):
            draw_top_bar(gui, app, bar, SCENES)
        if frame and tutor:
            with self._surviving():
                draw_marks(gui, tutor)
                if tutor.watch(frame):
                    self._draw(surface, density)
                    return
        with self._surviving(app.close_dialog):
            self._draw_dialog(frame)
        draw_task(gui, app)
        draw_message(gui, app)
        with self._surviving(gui.let_go):
            gui.end()

    def _draw_dialog(self, frame: Frame | None) -> None:
        app = self.app
        gui = self.gui
        if frame and app.dialog in ACTIONS and not ACTIONS[app.dialog].enabled(frame):
            app.close_dialog()  # the learner that it was about has been replaced
        if draft := app.documents.draft:
            draw_preview(gui, app, draft)
        elif frame and app.dialog:
            _DIALOGS[app.dialog](gui, app, frame)
        else:
            gui.forget("dialog:")

    def _scale(self, surface: pygame.Surface, density: float, tutor: Tutor | None) -> float:
        """The scene keeps its least room: with a lesson above it, everything shrinks if it must."""
        app = self.app
        (width, height) = theme.SMALLEST_WINDOW
        strip = (
            strip_height(Canvas(surface, 1), tutor, width - 2 * theme.GAP) if tutor else -theme.GAP
        )
        usual = density * _growth(surface.width / density, surface.height / density)
        room = min(surface.width / width, surface.height / (height + strip + theme.GAP))
        app.largest_scale = room / usual
        return min(usual * app.wanted_scale, room)

    def _draw_scene(self, area: FRect, frame: Frame) -> None:
        self.gui.scene_height = area.h
        timeline = cut_bottom(area, 52, theme.GAP)
        with guarded(self.gui, area):
            # Imported when first shown, so that the window opens sooner.
            scene = import_module(
                "learnscope.ui.scenes.digits"
                if frame.side.experiment.data.images
                else f"{frame.side.experiment.kind.family}.scene"
            )
            scene.draw_scene(self.gui, self.app, area, frame)
        with guarded(self.gui, timeline):
            draw_timeline(self.gui, self.app, timeline, frame)

    def _count_quiet_frames(self, surface: pygame.Surface) -> None:
        gui = self.gui
        app = self.app
        player = self.app.player
        state = surface.size, app.dark, gui.hovered, player.commands, app.tutor, app.page
        quiet = player.playing and state == self._state and not (gui.menu or gui.editor)
        gui.quiet_frames = gui.quiet_frames + 1 if quiet else 0
        self._state = state

    def _follow_theme(self) -> None:
        if self._dark != self.app.dark:
            self._dark = self.app.dark
            theme.use(self._dark)
            sprites.marker.cache_clear()
            self.app.background.forget()
            self.gui.forget("thumbnails")

    @property
    def views(self) -> dict[str, FRect]:
        """The cards of the last drawing that make a picture by themselves."""
        cards = self.gui.canvas.cards
        return {name: rect for name, rect in cards.items() if name != "timeline"}

    def advance(self, seconds: float) -> None:
        with self._surviving():
            self.app.tick(seconds, dragging=bool(self.gui.drag and self.gui.drag_holds_time))

    def disturb(self) -> None:
        """Have every card drawn afresh in the next frame."""
        self._state = None

    def handle(self, event: pygame.Event) -> None:
        self.disturb()
        with self._surviving(self.gui.let_go):
            self._handle(event)

    def _handle(self, event: pygame.Event) -> None:
        if event.type == pygame.DROPFILE:
            self.app.close_dialog()
            self.app.open(Path(event.file))
        elif event.type == pygame.KEYUP:
            self._held.discard(event.key)
        elif event.type == pygame.KEYDOWN:
            repeated = event.key in self._held
            self._held.add(event.key)
            self._key(event, repeated)
        else:
            self.gui.handle(event)

    def _key(self, event: pygame.Event, repeated: bool) -> None:
        app = self.app
        name = key_name(event)
        if repeated and name == "Enter":  # or holding it would also answer "Replace?"
            return
        had_menu = self.gui.menu
        if self.gui.handle(event) and (name != "Esc" or had_menu or app.dialog not in FILE_DIALOGS):
            return
        action = BY_KEY.get(name)
        covered = app.dialog or app.documents.draft
        if name == "Esc":
            app.player.cancel()
            app.close_dialog()
            app.message = None
        elif name == "Enter" and app.documents.draft:
            confirm_preview(self.gui, app, app.documents.draft)
        elif action and (action.repeats or not repeated):
            if action.id == app.dialog:
                app.close_dialog()
            elif not covered or action.id in _OVER_DIALOGS:
                self.gui.drag = None  # a drag is one event, so another event ends it
                perform(action, app)
