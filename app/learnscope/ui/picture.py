"""The scene, or one view of it, as a picture or an animation, with no window."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from learnscope.base.arrays import Bytes
from learnscope.base.errors import InputError
from learnscope.base.files import replacing
from learnscope.base.progress import Progress, unwatched
from learnscope.runs.run import Run
from learnscope.ui import theme
from learnscope.ui.backend import Backend
from learnscope.ui.drawing.renderer import Renderer
from learnscope.ui.workspace import Workspace
from learnscope.workbench.app_state import AppState
from learnscope.workbench.documents.export_options import PictureOptions

FRAME_MILLISECONDS = 80
LAST_FRAME_MILLISECONDS = 2000


@dataclass
class Studio:
    """A program of its own, on copies of the runs, so that taking pictures disturbs nothing."""

    app: AppState
    screen: Workspace
    options: PictureOptions
    density: float = 1.0

    def draw(self, size: tuple[int, int] | None = None) -> Bytes:
        """(rows, columns, 3)."""
        raster = self.screen.gui.backend.raster(size or self.options.size)
        self._draw_on(raster)
        return raster.pixels()

    def png(self) -> bytes:
        return self.screen.gui.backend.png(self.draw())

    def _draw_on(self, renderer: Renderer) -> None:
        """Again and again, until no part of the picture is still to come."""
        app = self.app
        shown = None
        app.wait()
        while shown != app.background.worker.finished or self.screen.gui.is_unfinished:
            shown = app.background.worker.finished
            self.screen.draw(renderer, self.density)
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
            self.draw(theme.USUAL_WINDOW)  # to learn what this scene has
        if options.tab:
            if options.tab not in app.display.pages:
                tabs = ", ".join(app.display.pages)
                raise InputError(f"There is no tab {options.tab!r} here. Choose from {tabs}.")
            app.display.page = options.tab
            self.draw(theme.USUAL_WINDOW)
        if options.view is None:
            self.density = max(
                min(width / theme.USUAL_WINDOW[0], height / theme.USUAL_WINDOW[1]), 1
            )
            return
        if options.view not in self.screen.views:
            for state in app.display.states:
                state.reveal(options.view)
            self.draw(theme.USUAL_WINDOW)
        if options.view not in (views := self.screen.views):
            raise InputError(
                f"There is no view {options.view!r} here. Choose from {', '.join(views)}."
            )
        self.screen.gui.solo = options.view
        self.density = min(width / views[options.view].w, height / views[options.view].h)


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


def write_png(taking: Studio, path: Path) -> None:
    content = taking.png()
    with replacing(path) as stream:
        stream.write(content)


def write_gif(
    taking: Studio, first: int, last: int, path: Path, progress: Progress = unwatched
) -> None:
    from learnscope.ui.gif_palette import Palette

    app = taking.app
    options = taking.options
    steps = sorted(set(np.linspace(first, last, options.frames).round().astype(int).tolist()))

    def frame_at(step: int) -> Bytes:
        app.commands.seek(step)
        return taking.draw()

    # One palette for all, or colours would flicker and no frame could reuse the one before.
    palette = Palette([frame_at(step) for step in (last, steps[len(steps) // 2], first)])
    frames = []
    for at, step in enumerate(steps):
        progress(at / len(steps))
        frames.append(palette.applied(frame_at(step)))
    each = max(
        FRAME_MILLISECONDS, min(3000 // len(steps) // 10 * 10, 1000)
    )  # a few steps go slowly
    durations = [each] * (len(frames) - 1) + [LAST_FRAME_MILLISECONDS]
    with replacing(path) as stream:
        frames[0].save(
            stream, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0
        )
