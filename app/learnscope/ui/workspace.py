"""The top bar, the lesson, the scene and the timeline: all that a picture of the window holds."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from learnscope.base.errors import FORESEEN, explain_failure
from learnscope.ui import theme
from learnscope.ui.backend import Backend
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.drawing.renderer import Renderer
from learnscope.ui.family import family_of
from learnscope.ui.layout import cut_bottom, cut_top
from learnscope.ui.scenes.general import draw_general_scene
from learnscope.ui.views.lesson_strip import draw_lesson, draw_marks, strip_height
from learnscope.ui.views.notices import draw_message, draw_task
from learnscope.ui.views.timeline import draw_timeline
from learnscope.ui.views.top_bar import draw_top_bar
from learnscope.ui.widgets.card import guarded
from learnscope.ui.widgets.gui import Gui
from learnscope.workbench.app_state import AppState
from learnscope.workbench.context import Context
from learnscope.workbench.lessons.tutor import Tutor
from learnscope.workbench.playback.frame import Frame, Side


def _growth(width: float, height: float) -> float:
    """Past a certain size, a window makes everything larger, and no emptier. In eighths."""
    return max(int(8 * min(width / theme.ROOMY_WINDOW[0], height / theme.ROOMY_WINDOW[1])) / 8, 1)


def _scene_of(side: Side) -> Callable[[Gui, Context, Rect, Frame], None]:
    if side.experiment.data.images:
        from learnscope.ui.scenes.digits import draw_digits_scene  # so that the window opens sooner

        return draw_digits_scene
    return family_of(side).scene or draw_general_scene


class Workspace:
    def __init__(self, app: AppState, backend: Backend) -> None:
        self.app = app
        self.gui = Gui(backend, app.messages.complain, app.faults)
        self._dark: bool | None = None
        self._state: object = None

    def draw(self, renderer: Renderer, density: float = 1.0) -> None:
        """`density` is real pixels to a point: 2 on most HiDPI screens."""
        if min(renderer.size) >= 64:  # some window managers ignore the minimum size
            with self.app.background.drawing(), self._surviving():
                self._draw(renderer, density)

    @contextmanager
    def _surviving(self, tidy_up: Callable[[], None] | None = None) -> Iterator[None]:
        """A failure that has no card to show in becomes a message."""
        try:
            yield
        except Exception as error:
            foreseen = isinstance(error, FORESEEN)
            words = explain_failure(error) if foreseen else self.app.faults.note(error)
            self.app.messages.complain(words)
            if tidy_up:
                tidy_up()

    def _draw(self, renderer: Renderer, density: float) -> None:
        app = self.app
        gui = self.gui
        frame = self.app.frame
        self._follow_theme()
        self._count_quiet_frames(renderer)
        if gui.solo and frame:
            gui.begin(Canvas(renderer, density))
            gui.canvas.fill(gui.canvas.rect, theme.CARD)
            self._draw_scene(Rect(0, 0, *theme.USUAL_WINDOW).inflate(-24, -72), frame)
            return
        tutor = app.tutor if frame else None
        canvas = Canvas(renderer, self._scale(renderer, density, tutor))
        gui.begin(canvas)
        gui.locked = tutor.locked if tutor else frozenset()
        gui.hidden = tutor.hidden if tutor else frozenset()
        gui.pointed = tutor.page.point if tutor else None
        canvas.fill(canvas.rect, theme.BACKDROP)
        area = canvas.rect.copy()
        bar = cut_top(area, 48)
        area = area.inflate(-2 * theme.GAP, -2 * theme.GAP)
        if frame and tutor:
            strip = cut_top(area, strip_height(canvas, tutor, area.w), theme.GAP)
            with guarded(gui, strip):
                draw_lesson(gui, app, tutor, strip)
        if frame:
            self._draw_scene(area, frame)
        with guarded(gui, bar):
            draw_top_bar(gui, app, bar)
        if frame and tutor:
            with self._surviving():
                draw_marks(gui, tutor)
                if tutor.watch(frame):
                    self._draw(renderer, density)
                    return
        with self._surviving(app.commands.close_dialog):
            self._draw_dialog(frame)
        draw_task(gui, app)
        draw_message(gui, app)
        with self._surviving(gui.let_go):
            gui.end()

    def _scale(self, renderer: Renderer, density: float, tutor: Tutor | None) -> float:
        """The scene keeps its least room: with a lesson above it, everything shrinks if it must."""
        app = self.app
        width, height = theme.SMALLEST_WINDOW
        across, down = renderer.size
        strip = (
            strip_height(Canvas(renderer, 1), tutor, width - 2 * theme.GAP) if tutor else -theme.GAP
        )
        usual = density * _growth(across / density, down / density)
        room = min(across / width, down / (height + strip + theme.GAP))
        app.display.largest_scale = room / usual
        return min(usual * app.display.wanted_scale, room)

    def _draw_scene(self, area: Rect, frame: Frame) -> None:
        self.gui.scene_height = area.h
        timeline = cut_bottom(area, 52, theme.GAP)
        context = self.app.context(frame)
        with guarded(self.gui, area):
            _scene_of(frame.side)(self.gui, context, area, frame)
        with guarded(self.gui, timeline):
            draw_timeline(self.gui, context, timeline, frame)

    def _count_quiet_frames(self, renderer: Renderer) -> None:
        gui = self.gui
        app = self.app
        player = self.app.player
        state = (
            renderer.size,
            app.display.dark,
            gui.hovered,
            player.commands,
            app.tutor,
            app.display.page,
        )
        quiet = player.playing and state == self._state and not (gui.menu or gui.editor)
        gui.quiet_frames = gui.quiet_frames + 1 if quiet else 0
        self._state = state

    def _follow_theme(self) -> None:
        if self._dark != self.app.display.dark:
            self._dark = self.app.display.dark
            theme.use(self._dark)
            self.app.background.forget()
            self.gui.forget("thumbnails")

    @property
    def views(self) -> dict[str, Rect]:
        """The cards of the last drawing that make a picture by themselves."""
        cards = self.gui.cards
        return {name: rect for name, rect in cards.items() if name != "timeline"}

    def disturb(self) -> None:
        """Have every card drawn afresh in the next frame."""
        self._state = None

    def _draw_dialog(self, frame: Frame | None) -> None:
        """A picture has none."""
