"""The top bar, the scene and the timeline: all that a picture of the window holds."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from learnscope.base.errors import FORESEEN, explain_failure
from learnscope.ui import scaling, theme
from learnscope.ui.backend import Backend
from learnscope.ui.dialogs.dock import Dock
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.drawing.renderer import Renderer
from learnscope.ui.drawing.transcript import Transcript
from learnscope.ui.family import family_of
from learnscope.ui.layout import cut_bottom, cut_top
from learnscope.ui.scenes.general import draw_general_scene
from learnscope.ui.views.lesson_marks import draw_marks
from learnscope.ui.views.message import draw_message
from learnscope.ui.views.notices import draw_task
from learnscope.ui.views.timeline import draw_timeline
from learnscope.ui.views.top_bar import draw_top_bar
from learnscope.ui.widgets.card import guarded
from learnscope.ui.widgets.gui import Gui
from learnscope.ui.widgets.stage import Stage
from learnscope.workbench.app_state import AppState
from learnscope.workbench.context import Context
from learnscope.workbench.lessons.tutor import Tutor
from learnscope.workbench.playback.frame import Frame, Side

TOP_BAR = 48


def _scene_of(side: Side) -> Callable[[Gui, Context, Rect, Frame], None]:
    if side.experiment.data.images:
        from learnscope.ui.scenes.digits import draw_digits_scene  # so that the window opens sooner

        return draw_digits_scene
    return family_of(side).scene or draw_general_scene


class Workspace:
    def __init__(self, app: AppState, backend: Backend) -> None:
        self.app = app
        self.gui = Gui(backend, app.messages.complain, app.faults, app.display.enlarge)
        self.grows = True
        """Whether a large window enlarges everything. That would undo a browser's zoom."""
        self.transcribes = False
        self.transcript: Transcript | None = None
        """Of the last drawing, if it was to be transcribed."""
        self._usual_cards: dict[str, Rect] = {}
        self._usual_room = Rect()
        """Where the cards and the scene were when none was enlarged."""
        self._bar_is_called = False
        self._timeline_rise = 0.0
        """How much taller it is for the passing message."""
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
            gui.stage = Stage()
            gui.begin(Canvas(renderer, density))
            gui.canvas.fill(gui.canvas.rect, theme.CARD)
            self._draw_scene(Rect(0, 0, *theme.USUAL_WINDOW).inflate(-24, -72), frame)
            return
        tutor = app.tutor if frame else None
        gui.stage = self._stage(tutor)
        self.transcript = Transcript() if self.transcribes else None
        canvas = Canvas(renderer, self._scale(renderer, density), self.transcript)
        dock = self._dock(frame, canvas.rect) if frame else None
        if dock:
            gui.stage = self._stage_beside(dock)
        gui.begin(canvas)
        message = app.messages.showing
        gui.message = message.text if message else ""
        gui.locked = tutor.locked if tutor else frozenset()
        gui.hidden = tutor.hidden if tutor else frozenset()
        gui.pointed = tutor.page.point if tutor else None
        canvas.fill(canvas.rect, theme.BACKDROP)
        area = canvas.rect.copy()
        if gui.stage.has_top_bar:
            cut_top(area, TOP_BAR)
        margin = 8 if gui.stage.is_tight else theme.GAP
        if frame:
            self._draw_scene(area.inflate(-2 * margin, -2 * margin), frame, dock)
        gui.section("top bar")
        self._draw_top_bar()
        gui.section()
        if self._forget_missing_card():
            self._draw(renderer, density)
            return
        self._note_cards()
        with self._surviving():
            if frame and app.settle_in(frame):
                self._draw(renderer, density)
                return
        if frame and tutor:
            with self._surviving():
                draw_marks(gui, tutor.page)
                if tutor.watch(frame):
                    self._draw(renderer, density)
                    return
        with self._surviving(app.commands.close_dialog):
            self._draw_dialog(frame)
        gui.section()
        draw_task(gui, app)
        draw_message(gui, app.messages)
        with self._surviving(gui.let_go):
            gui.end()

    def _stage(self, tutor: Tutor | None) -> Stage:
        display = self.app.display
        return Stage(
            in_lesson=tutor is not None,
            projector=display.projector,
            folded=display.is_folded(tutor is not None),
            subject=tutor.subject if tutor else "main",
            enlarged=display.enlarged,
        )

    def _stage_beside(self, dock: Dock) -> Stage:
        plot = "decision" if "decision" in self._usual_cards else "main"
        return replace(self.gui.stage, docked=True, enlarged=None if dock.keeps_cards else plot)

    def _forget_missing_card(self) -> bool:
        """True if the enlarged card was one that the scene no longer has."""
        stage = self.gui.stage
        if stage.enlarged is None or stage.enlarged in self.gui.enlargeable:
            return False
        if self.app.display.enlarged:
            self.app.display.enlarge(None)
            return True
        self._usual_cards = {}  # a dock asked for it, and will now make do with the main card
        return stage.enlarged != "main"

    def _scale(self, renderer: Renderer, density: float) -> float:
        app = self.app
        card = None
        stage = self.gui.stage
        if app.display.dialog or app.documents.draft:
            stage = replace(stage, folded=False)  # a dialog needs its room all the same
        elif app.display.enlarged:
            card = self._usual_cards.get(app.display.enlarged)
        declined = 1 if self.grows else scaling.growth(renderer.size, density)
        app.display.largest_scale = scaling.room_to_grow(renderer.size, density) * declined
        chosen = app.display.scale / declined
        return scaling.scale_for(renderer.size, density, chosen, stage, card)

    def _draw_top_bar(self) -> None:
        """Where it has been put away, the mouse at the window's top edge brings it back."""
        gui = self.gui
        bar = Rect(0, 0, gui.canvas.rect.w, TOP_BAR)
        if self._bar_is_called:
            self._bar_is_called = bar.collidepoint(gui.mouse) or gui.menu is not None
        else:
            self._bar_is_called = 0 <= gui.mouse[1] < 4 and not (gui.drag or gui.stage.has_top_bar)
        fits = bar.w >= 880
        if gui.stage.has_top_bar or (self._bar_is_called and fits):
            with guarded(gui, bar):
                draw_top_bar(gui, self.app, bar)

    def _note_cards(self) -> None:
        """The key enlarges the card with the focus, or under the mouse, or else the subject."""
        gui = self.gui
        if gui.stage.enlarged:
            return
        cards = gui.enlargeable
        self._usual_cards = cards
        points = [control.rect.center for control in gui.controls if control.id == gui.focus]
        points.append(gui.mouse)
        near = [name for point in points for name in cards if cards[name].collidepoint(point)]
        subject = gui.stage.subject if gui.stage.subject in cards else "main"
        self.app.display.nearest_card = near[0] if near else subject

    def _draw_scene(self, area: Rect, frame: Frame, dock: Dock | None = None) -> None:
        if self.gui.stage.is_tight:
            height = 42
            gap = 8
        else:
            height = 52
            gap = theme.GAP
        timeline = cut_bottom(area, height, gap)
        area.h -= max(self._timeline_rise - gap + 2, 0)
        self.gui.dock = dock.cut_from(area) if dock else Rect()
        self.gui.scene_room = area.copy()
        if self.gui.stage.enlarged and self._usual_room:  # so that it offers the same cards
            area = self._usual_room.copy()
        else:
            self._usual_room = area.copy()
        context = self.app.context(frame)
        with guarded(self.gui, self.gui.scene_room):
            _scene_of(frame.side)(self.gui, context, area, frame)
        with guarded(self.gui, timeline):
            draw_timeline(self.gui, context, timeline, frame, self._timeline_rise)
        box = self.gui.message_box
        rise = max(timeline.top - box.top + 2, 0) if box else 0
        if rise != self._timeline_rise:
            self._timeline_rise = rise
            self.gui.redraw_in(0)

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
            gui.stage,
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

    def _dock(self, frame: Frame, window: Rect) -> Dock | None:
        """How the open dialog stands beside the scene, if it does."""
        return None

    def _draw_dialog(self, frame: Frame | None) -> None:
        """A picture has none."""
