"""What the Perceptron scene's plot shows, measured against its own axes and the step card."""

import re
from unittest import mock

import numpy as np
import pytest
from driver import driving

from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas


def paused_at(ui, step):
    ui.state.commands.step_by(step - ui.frame.step)
    ui.settle()


def share_of_the_data(ui):
    """Of the first plot's area: that of the box around the rows."""
    camera = ui.cameras[0]
    rows = ui.side.start.prepared.dataset
    if ui.side.experiment.data.streams:
        width, height = 2, 2
    else:
        names = [name for name in rows.features if ui.texts.count(name) >= 2][:2]
        columns = rows.values[:, [rows.features.index(name) for name in names]]
        width, height = np.nanmax(columns, axis=0) - np.nanmin(columns, axis=0)
    return width * height / (camera.right - camera.left) / (camera.top - camera.bottom)


@pytest.mark.parametrize(
    ("changes", "keys"),
    [
        ({}, ""),
        ({}, "c"),
        ({"data.source": "circle"}, ""),
        ({"data.source": "fish", "data.features": ["lightness", "width"]}, ""),
    ],
)
def test_replacing_the_weights_backs_off_but_leaves_the_data_half_of_the_plot(changes, keys):
    with driving(changes=changes, size=(1366, 768)) as ui:
        paused_at(ui, 1)
        ui.press(*keys)
        ui.press("u")
        for _ in range(25):  # it glides
            ui.draw()
        assert 0.499 < share_of_the_data(ui) < 0.52


def arrow_of_w(ui):
    """In the units of the axes, as a student would read it off."""
    with mock.patch.object(Canvas, "arrow", autospec=True) as arrow:
        ui.draw()
    (ends,) = [call.args[1:3] for call in arrow.call_args_list if call.args[3] == theme.INK]
    camera = ui.cameras[0]
    assert all(map(camera.rect.collidepoint, ends))
    return np.subtract(camera.to_world(ends[1]), camera.to_world(ends[0]))


@pytest.mark.parametrize(
    ("weights", "words"),
    [
        ([0.3, -0.4, 0.1], "Arrows are to scale"),
        ([30, 40, 0], "Arrows are shortened"),
        ([-0.003, 0.001, 1], "Arrows are lengthened"),
    ],
)
def test_the_arrow_is_w_times_the_factor_on_its_label(weights, words):
    with driving(changes={"model.weights": weights}) as ui:
        ui.press("space", "g")
        (label,) = [text for text in ui.texts if re.fullmatch(r"(\S+ × )?w", text)]
        factor = float(label.partition(" ")[0]) if "×" in label else 1
        assert arrow_of_w(ui) == pytest.approx(factor * np.array(weights[:2]))
        assert words in ui.shown and not ui.illegible()


def test_on_scaled_inputs_the_arrow_says_what_one_unit_is():
    with driving("fish", {"data.features": ["lightness", "width"]}) as ui:
        paused_at(ui, 50)
        ui.press("g")
        said = re.search(r"(\S+) × true length.*? 1 is (\S+) across, (\S+) up", ui.shown)
        factor, *units = map(float, said.groups())
        expected = factor * ui.side.explanation.after[0, :2] * units
        assert arrow_of_w(ui) == pytest.approx(expected, rel=0.01)


@pytest.mark.parametrize("kind", ["perceptron", "pocket", "averaged", "delta"])
def test_the_ringed_point_is_marked_as_its_card_marks_it(kind):
    changes = {"data.source": "xor-gate", "model.kind": kind, "training.learning_rate": 0.5}
    with driving(changes=changes) as ui:
        paused_at(ui, 1)
        contradicted = 0
        for key in ["right"] * 9 + ["left"] * 5:
            ui.press(key)
            step = ui.side.explanation
            row = ui.side.points.inputs.tolist().index(step.inputs.tolist())
            is_wrong = bool({"mistake", "wrong side"} & set(ui.texts))
            middle = ui.colour_at(ui.at(*ui.side.start.prepared.dataset.values[row]))
            assert middle == (theme.CARD if is_wrong else theme.RIGHT)  # a wrong one is hollow
            if is_wrong != (ui.side.predicted[row] != step.label):
                contradicted += 1
                assert re.search("(wrong|right) (before this update|for the plain rule)", ui.shown)
        assert contradicted


def test_long_names_are_shortened_in_the_equation_but_its_numbers_are_not(tmp_path):
    table = tmp_path / "long.csv"
    rows = [f"{at % 7},{at % 5},{'ab'[at % 7 > at % 5]}" for at in range(35)]
    stem = "resting_blood_pressure_of_the_patient"
    table.write_text("\n".join([f"{stem}_morning,{stem}_evening,label", *rows]))
    with driving(size=(1024, 640), changes={"data.source": str(table)}) as ui:
        paused_at(ui, 200)
        a, b, c = ui.side.start.prepared.encoder.weights_to_raw(ui.side.model.weights)[0]
        said = re.search(r"…\S*evening = +(\S+)·\S+…\S*morning ([+−]) (\S+)", ui.shown)
        assert float(said[1].replace("−", "-")) == pytest.approx(-a / b, abs=0.01)
        assert float(said[3]) == pytest.approx(abs(c / b), abs=0.01)


def test_a_plot_that_had_backed_off_can_give_way_to_a_curve_of_one_feature():
    with driving() as ui:
        ui.press("u")
        for _ in range(25):
            ui.draw()
        ui.state.commands.change({"data.source": "curve", "model.kind": "network"})
        ui.settle()
        assert ui.setting("data.source") == "curve"
        assert ui.cameras
