"""Everything in the window: the workspace, the dialogs over it, and the taking of events."""

from collections.abc import Callable, Iterable

from learnscope.ui import events
from learnscope.ui.dialogs.code import CODE_DOCK, draw_code
from learnscope.ui.dialogs.dock import Dock
from learnscope.ui.dialogs.export import draw_export
from learnscope.ui.dialogs.files import FILE_DIALOGS, draw_files
from learnscope.ui.dialogs.help import draw_help
from learnscope.ui.dialogs.lessons import draw_lessons
from learnscope.ui.dialogs.preview import confirm_preview, draw_preview
from learnscope.ui.dialogs.share import draw_share
from learnscope.ui.dialogs.unrounded import DIGITS_DOCK, draw_unrounded
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.drawing.renderer import Renderer
from learnscope.ui.family import family_of
from learnscope.ui.widgets.gui import Gui
from learnscope.ui.workspace import Workspace
from learnscope.workbench.actions import BY_KEY, action_on, family_actions, perform
from learnscope.workbench.app_state import AppState
from learnscope.workbench.context import Action, Context
from learnscope.workbench.playback.frame import Frame

LONGEST_FRAME = 0.1
"""Seconds. Time lost in a stall, as while a window is dragged, must not be made up for."""
_DIALOGS: dict[str, Callable[[Gui, Context], None]] = {
    "help": draw_help,
    "digits": draw_unrounded,
    "code": draw_code,
}
_DOCKS = {"digits": DIGITS_DOCK, "code": CODE_DOCK}
_DOCUMENT_DIALOGS: dict[str, Callable[[Gui, AppState, Frame], None]] = {
    **dict.fromkeys(FILE_DIALOGS, draw_files),
    "export": draw_export,
    "lessons": draw_lessons,
    "share": draw_share,
}
"""These open and write files, so they need more of the program than a view gets."""
_OVER_DIALOGS = ("fullscreen", "larger", "smaller", "dark", "projector")
_NEED_THE_DOCKS_ROOM = ("enlarge", "fold", "more", "next_page", "last_page")


def _dialog_for(name: str, frame: Frame) -> Callable[[Gui, Context], None] | None:
    if any(own.id == name and not own.enabled(frame) for own in family_actions(frame)):
        return None
    return family_of(frame.side).dialogs.get(name) or _DIALOGS.get(name)


class Screen(Workspace):
    _shown: object = None

    def draw(self, renderer: Renderer, density: float = 1.0) -> None:
        self._shown = self._progress()
        super().draw(renderer, density)

    def _progress(self) -> object:
        app = self.app
        return app.player.worker.finished, app.background.worker.finished, app.messages.current

    @property
    def is_stale(self) -> bool:
        """Whether another frame is wanted, even with no input."""
        player = self.app.player
        if player.task and self.gui.redraw_at is None:  # its progress bar then asks for frames
            return True
        # While a task lasts, such as compiling, more frames would only get in its way.
        playing = player.playing and not player.task
        return playing or self.gui.is_unfinished or self._progress() != self._shown

    def _dock(self, frame: Frame, window: Rect) -> Dock | None:
        name = self.app.display.dialog
        if not name or self.app.documents.draft or not _dialog_for(name, frame):
            return None
        dock = family_of(frame.side).docks.get(name) or _DOCKS.get(name)
        return dock if dock and dock.fits(window, len(frame.sides)) else None

    def _draw_dialog(self, frame: Frame | None) -> None:
        app = self.app
        gui = self.gui
        name = app.display.dialog
        if draft := app.documents.draft:
            draw_preview(gui, app, draft)
        elif not (frame and name):
            gui.forget("dialog:")
        elif name in _DOCUMENT_DIALOGS:
            _DOCUMENT_DIALOGS[name](gui, app, frame)
        elif draw := _dialog_for(name, frame):
            scene_controls = gui.controls
            gui.controls = []
            gui.section(role="dialog")
            draw(gui, app.context(frame))
            if gui.dock:  # the scene stays in reach, but Tab goes to the dialog first
                gui.controls += scene_controls
        else:
            app.commands.close_dialog()  # the learner that it was about has been replaced

    def advance(self, seconds: float) -> None:
        with self._surviving():
            self.app.tick(seconds, dragging=bool(self.gui.drag and self.gui.drag_holds_time))

    def handle_all(self, arrived: Iterable[events.Event], redraw: Callable[[], object]) -> None:
        laid_out = True
        for event in arrived:
            if isinstance(event, events.Key | events.Press | events.Activate):
                if not laid_out:  # a quick second click must find what the first one opened
                    redraw()
                laid_out = False
            self.handle(event)

    def handle(self, event: events.Event) -> None:
        if self.gui.drag or not isinstance(event, events.Move):
            self.disturb()
        with self._surviving(self.gui.let_go):
            self._handle(event)

    def _handle(self, event: events.Event) -> None:
        if isinstance(event, events.Drop):
            self.app.commands.close_dialog()
            self.app.open(event.path)
        elif isinstance(event, events.Key):
            self._key(event)
        else:
            self.gui.handle(event)

    @property
    def is_covered(self) -> bool:
        return bool(self.app.display.dialog or self.app.documents.draft)

    def _is_in_reach(self, action: Action) -> bool:
        return not self.is_covered or bool(self.gui.dock) or action.id in _OVER_DIALOGS

    def shortcuts(self) -> list[str]:
        """The keys of the actions that can be performed now."""
        frame = self.app.frame
        if frame is None:
            return []
        actions = BY_KEY | {own.key: own for own in family_actions(frame)}
        return [
            key
            for key, action in actions.items()
            if action.enabled(frame)
            and (self._is_in_reach(action) or action.id == self.app.display.dialog)
        ]

    def _key(self, event: events.Key) -> None:
        app = self.app
        name = event.name
        repeated = event.repeated
        if repeated and name == "Enter":  # or holding it would also answer "Replace?"
            return
        had_menu = self.gui.menu
        if self.gui.handle(event) and (
            name != "Esc" or had_menu or app.display.dialog not in (*FILE_DIALOGS, "share")
        ):
            return
        action = action_on(name, app.frame) if app.frame else None
        if name == "Esc":
            if not (self.is_covered or app.player.task):
                app.display.enlarge(None)
            app.player.cancel()
            app.commands.close_dialog()
            app.messages.current = None
        elif name == "Enter" and app.documents.draft:
            confirm_preview(self.gui, app, app.documents.draft)
        elif action and (action.repeats or not repeated):
            if action.id == app.display.dialog:
                app.commands.close_dialog()
            elif self._is_in_reach(action):
                if action.id in _NEED_THE_DOCKS_ROOM:
                    app.commands.close_dialog()
                self.gui.drag = None  # a drag is one event, so another event ends it
                perform(action.id, app.context())
