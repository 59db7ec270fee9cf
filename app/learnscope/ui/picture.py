"""The scene as a picture, with no window."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import pygame

from learnscope.base.files import replacing
from learnscope.runs.run import Run
from learnscope.ui import theme
from learnscope.ui.screen import Screen
from learnscope.workbench.bench import Bench


def picture(bench: Bench, size: tuple[int, int]) -> pygame.Surface:
    """A large picture is the usual window, sharper; a small one is the smallest, shrunk."""
    pygame.font.init()
    surface, screen = pygame.Surface(size, depth=32), Screen(bench)
    density = max(min(size[0] / theme.USUAL_WINDOW[0], size[1] / theme.USUAL_WINDOW[1]), 1)
    bench.wait()
    shown = None
    while shown != bench.findings.worker.finished:  # a drawing may ask for what the next shows
        shown = bench.findings.worker.finished
        screen.draw(surface, density)
        bench.wait()
    return surface


def save_picture(runs: Sequence[Run], size: tuple[int, int], path: Path) -> None:
    with closing(Bench(keep_work=False)) as bench:
        bench.player.open("Drawing", lambda: runs)
        bench.wait()
        bench.player.set_playing(False)
        surface = picture(bench, size)
    with replacing(path) as stream:
        pygame.image.save(surface, stream, "png")
