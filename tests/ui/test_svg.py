"""SVG exports, read back by an XML parser and drawn again by resvg."""

import io
import re
from xml.etree import ElementTree

import numpy as np
import pytest
import resvg_py
from driver import driving
from PIL import Image

import learnscope
from learnscope.cli.main import main
from learnscope.ui.backends.desktop.fonts import inter_path

SVG = "{http://www.w3.org/2000/svg}"


def tags(path, name):
    return list(ElementTree.parse(path).iter(SVG + name))


def words_in(path):
    return [text.text for text in tags(path, "text")]


def redrawn(path):
    fonts = [inter_path(False), inter_path(True)]
    png = resvg_py.svg_to_bytes(svg_path=str(path), font_files=fonts, skip_system_fonts=True)
    return Image.open(io.BytesIO(png)).convert("RGB")


@pytest.mark.parametrize(
    "what",
    [
        "line --steps 150",
        "line --steps 50 --set data.points=20000 --view main",
        "moons --set model.kind=network --steps 300 --dark",
        "moons --set model.kind=network --steps 300 --view main",
        "penguins --set model.kind=forest --steps 6 --view main",
        "iris --steps 50 --tab features",
        "mnist-sample --steps 20 --tab inside --view main",
    ],
)
def test_it_looks_as_the_png_does(what, tmp_path):
    # Large, so that both are laid out with the same widths of text.
    for name in ("a.svg", "a.png"):
        main(["render", *what.split(), "--size", "2560x1600", "--out", str(tmp_path / name)])
    pictures = redrawn(tmp_path / "a.svg"), Image.open(tmp_path / "a.png").convert("RGB")
    assert pictures[0].size == pictures[1].size
    vectors, pixels = (np.asarray(picture.reduce(40), int) for picture in pictures)
    assert np.abs(vectors - pixels).max() < 36 and np.abs(vectors - pixels).mean() < 1.5


def test_the_sketch_is_all_vectors_with_a_mark_for_each_point_and_its_own_words_alone(tmp_path):
    path = tmp_path / "plot.svg"
    main(
        ["render", "--set", "data.points=77", "--steps", "9", "--view", "main", "--out", str(path)]
    )
    assert not tags(path, "image")
    assert 77 <= len(tags(path, "use")) <= 77 + 6  # and the legend's
    assert "target y = 5x − 2" in words_in(path) and "This step" not in words_in(path)


def test_a_network_s_links_are_curves(tmp_path):
    path = tmp_path / "network.svg"
    settings = ["--set", "model.kind=network", "--set", "model.hidden=[3]"]
    main(["render", "moons", *settings, "--steps", "9", "--view", "main", "--out", str(path)])
    links = [each for each in tags(path, "path") if "stroke-opacity" in each.attrib]
    assert len(links) == 2 * 3 + 3 * 1


def test_users_text_stays_text(tmp_path):
    names = ["</text><script>", 'a&b"\x01', "طول"]
    rows = np.random.default_rng(0).normal(size=(30, 2))
    run = learnscope.Run(rows, [names[at % 3] for at in range(30)])
    run.picture("main", size=(1600, 900)).save(path := tmp_path / "a.svg")
    assert not tags(path, "script")
    for name in ("</text><script>", 'a&b" ', "طول\u200e"):
        assert any(name in words for words in words_in(path))
    assert set(re.findall(r'href="(.)', path.read_text("utf-8"))) <= {"#", "d"}  # nothing outside


def test_a_picture_stays_as_it_was_taken_while_the_run_goes_on():
    run = learnscope.Run("line")
    run.advance(5)
    picture = run.picture()
    run.advance(100)
    assert "Step 5 " in picture.svg


@pytest.mark.parametrize("chosen, name", [(["export:format:.svg"], "plot"), ([], "plot.svg")])
def test_the_dialog_writes_one_by_its_format_or_by_its_name(chosen, name, tmp_path):
    with driving() as ui:
        ui.play(7)
        ui.press("ctrl+e")
        ui.click(*chosen, "export:go")
        ui.type(str(tmp_path / name))
        ui.press("return")
    assert any(words.startswith("Step 7 ") for words in words_in(tmp_path / "plot.svg"))


def test_a_card_that_scrolls_on_screen_is_exported_whole(tmp_path):
    path = tmp_path / "split.svg"
    options = ["--steps", "1", "--view", "step", "--size", "800x600", "--out", str(path)]
    main(["render", "tennis", *options])
    assert {"Overcast: 4 rows", "Rain: 5 rows", "Sunny: 5 rows"} <= set(words_in(path))
