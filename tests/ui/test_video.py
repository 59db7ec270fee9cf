"""MP4 exports, decoded again."""

import sys

import av
import numpy as np
import pytest
from av.video.reformatter import Colorspace
from driver import driving
from PIL import Image

from learnscope.cli.main import main


def decoded(path):
    with av.open(path) as container:
        (video,) = container.streams
        frames = list(container.decode(video))
        assert (video.codec_context.name, frames[0].format.name) == ("h264", "yuv420p")
        assert frames[0].colorspace == Colorspace.ITU709
        assert (np.diff([frame.time for frame in frames]) > 0).all()
        pictures = [f.to_ndarray(format="rgb24", src_colorspace=f.colorspace) for f in frames]
        return pictures, container.duration / av.time_base


def test_it_runs_from_the_first_picture_to_the_last_in_their_own_colours(tmp_path):
    def render(name, steps):
        common = ["--view", "main", "--size", "401x301", "--frames", "6", "--steps", str(steps)]
        main(["render", "moons", *common, "--out", str(tmp_path / name)])

    render("run.mp4", 200)
    pictures, seconds = decoded(tmp_path / "run.mp4")
    assert pictures[0].shape == (302, 402, 3) and seconds == pytest.approx(5 * 0.5 + 2, abs=0.15)
    for picture, steps in ((pictures[0], 0), (pictures[-1], 200)):
        render("still.png", steps)
        still = Image.open(tmp_path / "still.png").convert("RGB").crop((0, 0, 400, 300))
        video = Image.fromarray(picture[:300, :400])
        errors = np.abs(np.asarray(still.reduce(20), int) - np.asarray(video.reduce(20)))
        assert errors.max() <= 12 and errors.mean() < 1.2  # 4:2:0 blurs the colour of small marks
    assert np.abs(pictures[0].astype(int) - pictures[-1]).max() > 100


def test_the_dialog_writes_one(tmp_path):
    with driving() as ui:
        ui.play(3)
        ui.press("ctrl+e")
        ui.click("export:kind:animation", "export:format:.mp4")
        ui.fill("export:size", "320x200")
        ui.click("export:go")
        ui.type(str(tmp_path / "run"))
        ui.press("return")
    assert decoded(tmp_path / "run.mp4")[0][0].shape == (200, 320, 3)


def test_without_the_extra_it_is_refused_before_any_work(tmp_path, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "av", None)
    with pytest.raises(SystemExit):
        main(["render", "--steps", str(10**12), "--out", str(tmp_path / "run.mp4")])
    assert ".[video]" in capsys.readouterr().err and not list(tmp_path.glob("*.mp4"))
    with driving() as ui:
        ui.press("ctrl+e")
        ui.click("export:kind:animation", "export:format:.mp4")
        assert ".[video]" in ui.shown and "Save .gif as…" in ui.texts
