"""Taking a still picture, as pixels or as vectors."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from learnscope.base.arrays import Bytes
from learnscope.base.errors import InputError
from learnscope.base.files import replacing
from learnscope.runs.run import Run
from learnscope.ui import theme
from learnscope.ui.backend import Backend, Raster
from learnscope.ui.backends.svg import SvgRenderer
from learnscope.ui.drawing.renderer import Renderer
from learnscope.ui.workspace import Workspace
from learnscope.workbench.app_state import AppState
from learnscope.workbench.documents.export_options import PictureOptions

FINEST_SVG = 2
"""Real pixels to a logical one, at least, so that an SVG's maps bear enlarging."""


@dataclass
class Studio:
    """A program of its own, on copies of the runs, so that taking pictures disturbs nothing."""

    app: AppState
    screen: Workspace
    options: PictureOptions
    density: float = 1.0

    def draw(self) -> Bytes:
        """(rows, columns, 3)."""
        return self._drawn_at(self.options.size).pixels()

    def _drawn_at(self, size: tuple[int, int]) -> Raster:
        raster = self.screen.gui.backend.raster(size)
        self._draw_on(raster, self.density)
        return raster

    def png(self) -> bytes:
        return self.screen.gui.backend.png(self.draw())

    def svg(self) -> str:
        width, height = self.options.size
        finer = math.ceil(FINEST_SVG / max(self.density, 0.5))
        renderer = SvgRenderer(self.screen.gui.backend, (width * finer, height * finer))
        self.app.background.forget()  # what has been painted so far is pixels
        self._draw_on(renderer, self.density * finer)
        return renderer.document(width, height)

    def _draw_on(self, renderer: Renderer, density: float) -> None:
        """Again and again, until no part of the picture is still to come."""
        app = self.app
        shown = None
        app.wait()
        while shown != app.background.worker.finished or self.screen.gui.is_unfinished:
            shown = app.background.worker.finished
            self.screen.draw(renderer, density)
            app.wait()
            if faults := list(app.faults.reports.values()):
                raise InputError(f"The picture could not be drawn. {faults[0]}")
        if app.messages.current and app.messages.current.is_error:
            raise InputError(app.messages.current.text)

    def frame_up(self) -> None:
        """A large picture is the usual one, sharper. A small scene is the smallest, shrunk."""
        options = self.options
        app = self.app
        width, height = self.options.size
        if options.tab or options.view:
            self._drawn_at(theme.USUAL_WINDOW)  # to learn what this scene has
        if options.tab:
            if options.tab not in app.display.pages:
                tabs = ", ".join(app.display.pages)
                raise InputError(f"There is no tab {options.tab!r} here. Choose from {tabs}.")
            app.display.page = options.tab
            self._drawn_at(theme.USUAL_WINDOW)
        if options.view is None:
            self.density = max(
                min(width / theme.USUAL_WINDOW[0], height / theme.USUAL_WINDOW[1]), 1
            )
            return
        if options.view not in self.screen.views:
            for state in app.display.states:
                state.reveal(options.view)
            self._drawn_at(theme.USUAL_WINDOW)
        if options.view not in (views := self.screen.views):
            raise InputError(
                f"There is no view {options.view!r} here. Choose from {', '.join(views)}."
            )
        self.screen.gui.solo = options.view
        self.density = min(width / views[options.view].w, height / views[options.view].h)
        self._show_what_would_scroll()

    def _show_what_would_scroll(self) -> None:
        """A picture cannot be scrolled, so its card is drawn smaller, while it stays legible."""
        while self.density > 1:
            self._drawn_at(self.options.size)
            if not any(control.id.endswith(":bar") for control in self.screen.gui.controls):
                return
            self.density = max(0.85 * self.density, 1)


@contextmanager
def studio(
    backend: Backend,
    runs: Sequence[Run],
    options: PictureOptions,
    arrange: Callable[[AppState], object] | None = None,
) -> Iterator[Studio]:
    """`arrange` says what to show, where that is not the usual."""
    with closing(AppState(keep_work=False)) as app:
        app.display.dark = options.dark
        app.player.open("Drawing", lambda: [Run.resume(run.record()) for run in runs], play=False)
        app.wait()
        if arrange:
            arrange(app)
        ready = Studio(app, Workspace(app, backend), options)
        ready.frame_up()
        yield ready


def write_picture(taking: Studio, path: Path) -> None:
    """In the format that the path's suffix names."""
    content = taking.svg().encode() if path.suffix.lower() == ".svg" else taking.png()
    with replacing(path) as stream:
        stream.write(content)
