"""An export waits for every part of its picture, and the program waits for the export."""

import io
import threading
import time

import numpy as np
import pytest
from builders import run_of
from driver import driving
from PIL import Image

from learnscope.ui import exporting, theme
from learnscope.ui.backends.desktop import DESKTOP
from learnscope.ui.export_request import Order
from learnscope.ui.exporting import export
from learnscope.ui.pictures.animation import write_animation
from learnscope.ui.pictures.studio import studio, write_picture
from learnscope.workbench.documents.export_options import PictureOptions

TREES = 40


def blank_tiles(pixels, taking):
    """Of the forest's tiles that are wholly in view: how many are empty, and how many there are."""
    gui = taking.screen.gui
    tiles = [c.rect for c in gui.controls if c.name == "member" and c.rect.h >= c.rect.w - 1]
    insides = [gui.canvas.pixels(tile.inflate(-8, -8)) for tile in tiles]
    blank = [(pixels[r.y : r.y + r.h, r.x : r.x + r.w] == theme.CARD).all() for r in insides]
    return sum(blank), len(tiles)


@pytest.mark.parametrize("view", [None, "main"])
@pytest.mark.parametrize("suffix", [".png", ".gif"])
def test_every_small_tree_of_a_forest_is_drawn(view, suffix, tmp_path):
    run, path = run_of(data_source="penguins", model_kind="forest"), tmp_path / f"a{suffix}"
    run.advance(TREES)
    with studio(DESKTOP, [run], PictureOptions(view=view, frames=2)) as taking:
        if suffix == ".png":
            write_picture(taking, path)
        else:
            write_animation(taking, 0, TREES, path)
        with Image.open(io.BytesIO(path.read_bytes())) as image:
            image.seek(image.n_frames - 1)
            blank, tiles = blank_tiles(np.asarray(image.convert("RGB")), taking)
    assert tiles > 30 and blank == 0


@pytest.mark.parametrize(
    ("source", "kind"),
    [
        ("moons", "perceptron"),
        ("moons", "network"),
        ("moons", "forest"),
        ("mnist-sample", "network"),
    ],
)
def test_no_tab_has_more_to_show_after_its_picture_is_taken(source, kind):
    run = run_of(data_source=source, model_kind=kind)
    run.advance(20)
    with studio(DESKTOP, [run], PictureOptions()) as taking:
        taking.draw()
        for page in taking.app.display.pages:
            taking.app.display.page = page
            first, second = (taking.draw().tobytes() for _ in range(2))
            assert first == second, page


def test_quitting_lets_an_export_finish(tmp_path, monkeypatch, capsys):
    path, begun = tmp_path / "run.gif", threading.Event()
    with driving() as app:
        app.play(20)

        def write_after_quitting(*arguments):
            begun.set()
            while not app.state.player._cancelled:
                time.sleep(0.001)
            write_animation(*arguments)

        monkeypatch.setattr(exporting, "write_animation", write_after_quitting)
        export(DESKTOP, app.state, app.frame, Order("animation", frames=4), path)
        assert begun.wait(60)
    with Image.open(path) as image:
        assert image.n_frames == 4
    assert f"Wrote {path}" in capsys.readouterr().err
