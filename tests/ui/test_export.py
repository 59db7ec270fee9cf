"""Exports, from the window and the command line; the dark theme and the projector scale."""

import csv

import numpy as np
import pytest
from driver import driving
from PIL import Image, ImageSequence

from learnscope.cli.main import main
from learnscope.ui import theme


def rows_of(path):
    with path.open(encoding="utf-8", newline="") as stream:
        return list(csv.DictReader(stream))


def export(ui, kind, path, **fields):
    ui.press("ctrl+e")
    ui.click(f"export:kind:{kind}")
    for name, text in fields.items():
        ui.fill(f"export:{name}", text)
    ui.click("export:go")
    ui.type(str(path))
    ui.press("return")


def test_a_picture_of_one_view_has_the_size_asked_for_and_replaces_nothing_unasked(tmp_path):
    (path := tmp_path / "plot.png").write_text("mine")
    with driving() as ui:
        ui.play(50)
        ui.press("ctrl+e")
        ui.click("export:view", "menu:Curves")
        ui.press("escape")
        export(ui, "picture", path, size="900x300")
        assert path.read_text() == "mine" and "exists" in ui.shown
        ui.click("file:confirm")
        assert ui.frame.step == 50
    pixels = np.asarray(Image.open(path).convert("RGB"))
    assert pixels.shape == (300, 900, 3) and (pixels[0] == theme.CARD).all()
    assert (np.abs(pixels - np.array(theme.INK)).sum(axis=2) < 60).any(axis=0).sum() > 600


def test_an_animation_covers_its_stretch_and_leaves_the_run_alone(tmp_path):
    with driving() as ui:
        ui.play(40)
        export(
            ui, "animation", tmp_path / "run.gif", size="320x200", frames="5", first="10", last="30"
        )
        assert (ui.frame.step, ui.frame.head) == (40, 40)
    frames = [
        np.asarray(f.convert("RGB"))
        for f in ImageSequence.Iterator(Image.open(tmp_path / "run.gif"))
    ]
    assert len(frames) == 5 and (frames[0] != frames[-1]).any()
    assert all(tuple(frame[100, 0]) == theme.BACKDROP for frame in frames)


def test_a_cancelled_export_leaves_no_file(tmp_path, monkeypatch):
    (folder := tmp_path / "out").mkdir()
    with driving() as ui:
        ui.play(40)
        progress = ui.state.player.progress
        monkeypatch.setattr(
            ui.state.player,
            "progress",
            lambda share: (share > 0.5 and ui.state.player.cancel(), progress(share)),
        )
        export(ui, "steps", folder / "steps.csv")
    assert list(folder.iterdir()) == []


def test_the_window_s_steps_are_the_command_s_even_across_an_event(tmp_path):
    main(["train", "--steps", "30", "--trace", str(tmp_path / "theirs.csv")])
    with driving() as ui:
        ui.play(30)
        ui.state.player.send(lambda session: session.type_weights([[1, 2, 3]]))
        ui.settle()
        ui.play(5)
        export(ui, "steps", tmp_path / "ours.csv", first="10")
    ours = rows_of(tmp_path / "ours.csv")
    assert ours[:20] == rows_of(tmp_path / "theirs.csv")[10:] and len(ours) == 25


def test_data_and_curves_keep_formulas_as_text(tmp_path):
    (table := tmp_path / "in.csv").write_text(
        "=cmd,part,kind\n" + "1.5,@a,=1+1\n,b,-x\n-2,b,-x\n" * 2
    )
    data, curves = tmp_path / "data.csv", tmp_path / "curves.csv"
    main(
        [
            "train",
            str(table),
            "--set",
            "model.kind=tree",
            "--data",
            str(data),
            "--curves",
            str(curves),
        ]
    )
    first, gap, *_ = rows_of(data)
    assert first == {
        "'=cmd": "1.5",
        "part (input)": "'@a",
        "kind": "'=1+1",
        "part": "train",
        "prediction": "'=1+1",
    }
    assert gap["'=cmd"] == "" and rows_of(curves)[-1]["train_accuracy"] == "1.0"
    with pytest.raises(SystemExit, match="2"):
        main(["train", str(table), "--data", str(table)])
    assert table.read_text().startswith("=cmd")


def test_exported_data_has_drawn_points_and_a_stream_s_latest(tmp_path):
    with driving("blobs", {"data.points": 10}) as ui:
        ui.press("space", "b")
        ui.drag(ui.at(0.25, -0.25))
        export(ui, "data", tmp_path / "drawn.csv")
    rows = rows_of(tmp_path / "drawn.csv")
    assert len(rows) == 11 and [float(rows[-1][n]) for n in "xy"] == pytest.approx(
        [0.25, -0.25], abs=0.01
    )
    main(["train", "--steps", "40", "--data", str(tmp_path / "stream.csv")])
    for row in rows_of(tmp_path / "stream.csv"):
        assert (float(row["label"]) > 0) == (float(row["y"]) >= 5 * float(row["x"]) - 2)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--view", "pad"], "Choose from controls, main"),
        (["--tab", "ladder"], "Choose from plot"),
        (["--from", "99"], "ends at step 5"),
        (["--size", "8000x8000"], "1 to 4 frames"),
    ],
)
def test_render_refuses_what_it_cannot_draw(tmp_path, capsys, arguments, words):
    with pytest.raises(SystemExit, match="2"):
        main(["render", "--steps", "5", "--out", str(tmp_path / "a.gif"), *arguments])
    assert words in capsys.readouterr().err and not (tmp_path / "a.gif").exists()


@pytest.mark.parametrize("what", [None, "overfitting", "descent", "forest", "digits"])
def test_the_dark_theme_leaves_no_light_patch_on_any_tab(what):
    with driving(what) as ui:
        ui.state.commands.step_by(3)
        ui.press("j")
        for _ in ui.state.display.pages:
            pixels = np.asarray(ui.surface.get_view("3")).min(axis=2) > 200
            assert pixels.reshape(64, 20, 40, 20).all(axis=(1, 3)).sum() == 0, ui.state.display.page
            ui.press("p")


def test_the_theme_is_remembered_and_the_projector_enlarges_the_text():
    with driving(keep_work=True, size=(1920, 1080)) as ui:
        ui.press("j", "f10")
        assert ui.gui.canvas.scale == 1.5  # a third more than this window's usual 1.125
    with driving(keep_work=True) as ui:
        assert ui.state.display.dark and ui.colour_at((2, 400)) == (16, 18, 23)
