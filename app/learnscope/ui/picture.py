"""The scene, or one view of it, as a picture or an animation, with no window."""

import io
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pygame

from learnscope.base.arrays import Bytes
from learnscope.base.errors import InputError
from learnscope.base.files import replacing
from learnscope.base.progress import Progress, unwatched
from learnscope.runs.run import Run
from learnscope.ui import theme
from learnscope.ui.screen import Screen
from learnscope.workbench.bench import Bench
from learnscope.workbench.shots import Shot

FRAME_MILLISECONDS = 80
LAST_FRAME_MILLISECONDS = 2000


@dataclass
class Studio:
    """A bench of its own, on copies of the runs, so that taking pictures disturbs nothing."""

    bench: Bench
    screen: Screen
    shot: Shot
    density: float = 1.0

    def draw(self, size: tuple[int, int] | None = None) -> pygame.Surface:
        """Again and again, until no part of the picture is still to come."""
        surface = pygame.Surface(size or self.shot.size, depth=32)
        bench = self.bench
        shown = None
        bench.wait()
        while shown != bench.findings.worker.finished or self.screen.gui.is_unfinished:
            shown = bench.findings.worker.finished
            self.screen.draw(surface, self.density)
            bench.wait()
            if faults := list(bench.faults.reports.values()):
                raise InputError(f"The picture could not be drawn. {faults[0]}")
        if bench.message and bench.message.is_error:
            raise InputError(bench.message.text)
        return surface

    def frame_up(self) -> None:
        """A large picture is the usual one, sharper. A small scene is the smallest, shrunk."""
        shot = self.shot
        bench = self.bench
        (width, height) = self.shot.size
        if shot.tab or shot.view:
            self.draw(theme.USUAL_WINDOW)  # to learn what this scene has
        if shot.tab:
            if shot.tab not in bench.pages:
                raise InputError(
                    f"There is no tab {shot.tab!r} here. Choose from {', '.join(bench.pages)}."
                )
            bench.page = shot.tab
            self.draw(theme.USUAL_WINDOW)
        if shot.view is None:
            self.density = max(
                min(width / theme.USUAL_WINDOW[0], height / theme.USUAL_WINDOW[1]), 1
            )
            return
        if shot.view == "step" and "step" not in self.screen.views:
            bench.inspection.open = True
            self.draw(theme.USUAL_WINDOW)
        if shot.view not in (views := self.screen.views):
            raise InputError(
                f"There is no view {shot.view!r} here. Choose from {', '.join(views)}."
            )
        self.screen.solo = shot.view
        self.density = min(width / views[shot.view].w, height / views[shot.view].h)


@contextmanager
def studio(
    runs: Sequence[Run], shot: Shot, arrange: Callable[[Bench], object] | None = None
) -> Iterator[Studio]:
    """`arrange` says what to show, where that is not the usual."""
    pygame.font.init()
    with closing(Bench(keep_work=False)) as bench:
        bench.dark = shot.dark
        bench.player.open("Drawing", lambda: [Run.resume(run.record()) for run in runs], play=False)
        bench.wait()
        if arrange:
            arrange(bench)
        ready = Studio(bench, Screen(bench), shot)
        ready.frame_up()
        yield ready


def as_png(surface: pygame.Surface) -> bytes:
    stream = io.BytesIO()
    pygame.image.save(surface, stream, "png")
    return stream.getvalue()


def write_png(taking: Studio, path: Path) -> None:
    content = as_png(taking.draw())
    with replacing(path) as stream:
        stream.write(content)


def write_gif(
    taking: Studio, first: int, last: int, path: Path, progress: Progress = unwatched
) -> None:
    from learnscope.ui.palette import Palette

    bench = taking.bench
    shot = taking.shot
    steps = sorted(set(np.linspace(first, last, shot.frames).round().astype(int).tolist()))

    def frame_at(step: int) -> Bytes:
        bench.seek(step)
        return pygame.surfarray.array3d(taking.draw()).swapaxes(0, 1)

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
