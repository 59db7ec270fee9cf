"""The Digits scene, worked with real events."""

import gzip

import numpy as np
import pygame
import pytest
from builders import state_of
from driver import driving

from learnscope.data.images.drawing import to_image
from learnscope.runs.loading import load
from learnscope.ui.families.convolution.ladder import FOLDER, RUNGS, our_result, trained_network
from learnscope.ui.views.images.weights import pixel_effects
from learnscope.workbench.documents.recovery import work_to_offer

SEVEN = [(0, 0), (0.7, 0), (0.45, 0.45), (0.25, 1)]


@pytest.fixture
def ui():
    with driving("digits") as driver:
        driver.press("space")
        yield driver


def train(ui, steps):
    ui.state.commands.step_by(steps)
    ui.settle()


def draw(ui, points, corner=(0.2, 0.2), size=0.6):
    pad = ui.control("pad").rect
    ui.drag(
        *[
            (pad.x + (corner[0] + size * x) * pad.w, pad.y + (corner[1] + size * y) * pad.h)
            for x, y in points
        ]
    )


def guesses(ui):
    return [int(opinion.guesses[0]) for opinion in ui.state.background.peek("pad")[1]]


def test_the_tab_opens_on_a_network_that_trains_and_the_way_back_loses_nothing():
    with driving() as ui:
        ui.play(5)
        ui.click("scene:Digits")
        ui.play(2)
        assert "Draw a digit" in ui.texts and "conv 2" in ui.texts and ui.frame.step > 0
        ui.click("scene:Networks")
        assert (ui.setting("data.source"), ui.setting("model.hidden")) == ("spiral", (8, 8))
        ui.press("ctrl+z", "ctrl+z")
        assert (ui.setting("data.source"), ui.frame.step) == ("line", 5)


def test_the_shipped_network_reads_a_seven_in_any_corner_before_any_training(ui):
    assert ui.state.background.peek("pad") is None  # an empty pad gets no prediction
    for corner in [(0.05, 0.05), (0.6, 0.05), (0.05, 0.55), (0.6, 0.55)]:
        for size in (0.2, 0.4):
            draw(ui, SEVEN, corner, size)
            assert guesses(ui)[1] == 7
            ui.press("delete")
    assert "Draw here" in ui.texts


def test_without_centring_a_digit_in_a_corner_is_misread():
    strokes = [[(0.03 + 0.3 * x, 0.03 + 0.3 * y) for x, y in SEVEN]]
    plain, centred = (to_image(strokes, centre=centre).reshape(1, -1) for centre in (False, True))
    outputs = [trained_network().vote(image).outputs[0, 7] for image in (plain, centred)]
    assert outputs[0] < 0.5 < 0.8 < outputs[1]


def test_training_goes_on_under_the_pen(ui):
    ui.press("space")
    ui.mouse(pygame.MOUSEBUTTONDOWN, ui.control("pad").rect.center)
    ui.state.player.speed = 4
    ui.play(3)
    assert ui.frame.step == 3 and ui.gui.drag


def test_it_pauses_where_its_plan_ends_and_can_go_on(ui):
    ui.fill("training.epochs", "1")
    ui.press("space")
    ui.play(1)
    assert (ui.side.now.position, ui.state.player.playing) == (3500, False)
    ui.press("right")
    assert ui.side.now.position == 3510


def test_a_cell_of_the_confusion_matrix_opens_its_images(ui):
    train(ui, 200)
    ui.click("page:mistakes")
    marks = ui.state.background.peek(("evaluation", 0))
    truth = (
        ui.side.model.predict(ui.side.points.inputs[marks.rows])
        == ui.side.points.labels[marks.rows]
    )
    assert len(truth) == 1500 and f"test {truth.mean():.2%}" in ui.texts
    wrong = marks.confusion - np.diag(marks.confusion.diagonal())
    label, guess = np.unravel_index(wrong.argmax(), wrong.shape)
    cells = ui.control("matrix").rect
    ui.drag((cells.x + (guess + 0.5) * cells.w / 10, cells.y + (label + 0.5) * cells.h / 10))
    assert f"{label}, read as {guess}" in ui.texts
    ui.click("mistake:0")
    assert ui.state.display.page == "inside" and {f"Label {label}", f"Guess {guess}"} <= set(
        ui.texts
    )


def test_layers_are_typed_and_a_bad_list_changes_nothing(ui):
    ui.fill("model.convolutions", "4, 6")
    ui.fill("model.hidden", "none")
    assert ui.side.model.shape.sizes == [784, 576, 96, 10]
    for bad, words in (("4, x", "as in 20, 40"), ("4 4 4", "room for 2"), ("999", "from 1 to 128")):
        ui.fill("model.convolutions", bad)
        assert words in ui.state.messages.current.text and ui.setting("model.convolutions") == (
            4,
            6,
        )


def test_the_ladder_shows_the_record_and_trains_a_rung(ui):
    ui.click("page:ladder")
    assert all(f"{our_result(rung)[0]:.2%}" in ui.texts for rung in RUNGS)
    ui.click("train:digits-2")
    wanted = {
        "model.convolutions": (20,),
        "training.augment": "none",
        "data.source": "mnist-sample",
    }
    assert {key: ui.setting(key) for key in wanted} == wanted and ui.state.player.playing


@pytest.mark.parametrize("kind", ["Perceptron", "Decision tree", "Random forest"])
def test_other_learners_compare_with_the_network_on_every_page(ui, kind):
    ui.press("c")
    ui.click("model.kind", f"menu:{kind}")
    ui.state.player.set_playing(False)
    train(ui, 12)
    draw(ui, SEVEN)
    assert len(guesses(ui)) == 3
    for _ in ui.state.display.pages:
        ui.press("p")
        assert f"B: {kind} · " in ui.shown and ui.state.messages.current is None


def test_giving_side_b_another_learner_keeps_what_side_a_has_learned(ui):
    train(ui, 30)
    ui.press("c")
    ui.fill("model.hidden", "5")
    train(ui, 20)
    assert [side.step for side in ui.frame.sides] == [30, 20]
    train(ui, 20)
    assert [side.step for side in ui.frame.sides] == [40, 40]


def test_a_dropped_folder_of_idx_files_opens_and_its_run_outlives_it(ui, tmp_path):
    folder = tmp_path / "mine"
    folder.mkdir()
    for name in ("train-images-idx3-ubyte", "train-labels-idx1-ubyte"):
        (folder / name).write_bytes(gzip.decompress((FOLDER / f"{name}.gz").read_bytes()))
    ui.send(pygame.DROPFILE, file=str(folder / name))
    ui.settle()
    train(ui, 20)
    assert ui.setting("data.source") == str(folder) and "Trained" not in ui.texts
    ui.state.documents.save(tmp_path / "mine.lsrun")
    ui.settle()
    folder.rename(tmp_path / "gone")
    (run,) = load(tmp_path / "mine.lsrun")
    assert (
        run.step == 20
        and run.restarted(run.experiment.changed({"model.kind": "tree"})).source.image
    )


def test_a_long_run_is_kept_unasked_and_resumes_exactly():
    changes = {
        "training.batch_size": 500,
        "training.optimizer": "adam",
        "training.learning_rate": 0.001,
    }
    with driving("mnist-sample", changes, keep_work=True) as ui:
        train(ui, 80)
        unbroken = ui.state.player._session.run
    (resumed,) = load(work_to_offer())
    assert resumed.step == 80
    resumed.advance(9), unbroken.advance(9)
    assert state_of(resumed) == state_of(unbroken)


def test_any_model_gets_pictures_of_its_pixels_which_for_a_linear_one_are_its_weights():
    with driving("mnist-sample", {"model.kind": "perceptron"}) as ui:
        train(ui, 200)
        weights = ui.side.model.weights[:, :-1]
        pictures = pixel_effects(ui.side).pictures
        assert pictures.reshape(10, -1) == pytest.approx(weights - weights.mean(axis=0), abs=1e-9)


def test_a_small_window_keeps_every_chart_and_a_projector_gives_the_main_card_its_height(ui):
    ui.resize((1024, 640))
    assert {"Accuracy", "Loss", "Gradient size by layer"} <= set(ui.texts)
    ui.resize((1366, 768))
    ui.press("f10")
    assert ui.gui.cards["main"].h * ui.gui.canvas.scale > 600 and "Draw a digit" in ui.texts


def test_epochs_past_the_plan_are_not_counted_as_part_of_it():
    with driving("mnist-sample", {"model.kind": "network", "training.epochs": 1}) as ui:
        assert "Epoch 0.0 of 1" in ui.shown
        train(ui, 420)
        assert "Epoch 1.2" in ui.shown and "1.2 of 1" not in ui.shown
