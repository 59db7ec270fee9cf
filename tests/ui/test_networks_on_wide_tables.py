"""A diagram with more inputs than fit shows those that matter most."""

from dataclasses import replace

import numpy as np
import pygame
import pytest
from driver import driving

from learnscope.models.network.shape import SUM
from learnscope.runs.opening import open_runs
from learnscope.ui.families.network import sensitivity
from learnscope.ui.families.network.inspection import Inspection

COLUMNS = 40
USEFUL = {"sensor_reading_39", "sensor_reading_40"}


@pytest.fixture
def app(tmp_path):
    """On a synthetic table whose label is the XOR of its last two columns' signs."""
    values = np.random.default_rng(0).normal(size=(800, COLUMNS))
    labels = np.where(values[:, -1] * values[:, -2] > 0, "same", "opposite")
    header = ",".join([*(f"sensor_reading_{at + 1}" for at in range(COLUMNS)), "signs"])
    cells = np.column_stack([values.round(3), labels])
    np.savetxt(tmp_path / "wide.csv", cells, "%s", ",", header=header, comments="")
    settings = {"model.kind": "network", "model.hidden": [8], "training.early_stopping": False}
    with driving(tmp_path / "wide.csv", settings, (1366, 768)) as app:
        app.click("use")
        seek(app, 0)
        yield app


def seek(app, step):
    app.state.player.set_playing(False)
    if step > app.frame.step:
        app.state.commands.step_by(step - app.frame.step)
    else:
        app.state.commands.seek(step)
    app.settle()
    assert app.frame.step == step


def input_names(app):
    """From the top down."""
    diagram = app.control("diagram").rect
    words = [word for word in app.reader.words if diagram.contains(word.rect)]
    return [word for word in words if word.text.startswith("sensor")]


def shown(app):
    return [word.text for word in input_names(app)]


def test_the_useful_columns_come_first_and_the_rest_are_counted(app):
    seek(app, 1100)
    names = shown(app)
    assert set(names[:2]) == USEFUL
    note = f"Top {len(names)} inputs by sensitivity (bars) at step 1,024; "
    assert f"{note}{COLUMNS - len(names)} left out" in app.texts


def test_the_choice_holds_still_and_a_rewind_finds_it_as_it_was(app):
    seek(app, 130)
    early = shown(app)
    for step in (131, 160, 255):
        seek(app, step)
        assert shown(app) == early
    seek(app, 70_000)
    assert 128 not in [kept.step for kept in app.side.checkpoints]
    assert shown(app) != early
    seek(app, 160)
    assert shown(app) == early


def test_the_choice_does_not_flicker_while_training_plays(app, monkeypatch):
    monkeypatch.setattr(sensitivity, "SECONDS_BETWEEN_CHANGES", 600)
    first = shown(app)
    app.press("space")
    for _ in range(4):
        app.play(5)
        assert shown(app) == first
    app.press("space")
    assert app.frame.step > 32 and shown(app) != first


def test_links_clicks_and_the_walk_follow_the_inputs_shown(app):
    seek(app, 1100)
    top = input_names(app)[0]
    source = app.side.model.names.index(top.text)
    painting = app.state.background.peek("diagram")
    corner = app.control("diagram").rect.topleft
    tile = painting.blocks[0].rect(0).move(*corner)
    assert tile.top < top.rect.centery < tile.bottom

    app.mouse(pygame.MOUSEMOTION, tile.center)
    app.settle()
    assert f"{top.text} (the plot holds it" in app.shown

    weights = app.side.model.shape.matrix(app.side.model.weights, 1)
    neuron = 0  # level with the top input, so that no other link crosses theirs at its end
    end = painting.blocks[1].rect(neuron).move(*corner)
    app.mouse(pygame.MOUSEMOTION, ((tile.right + end.left) / 2, (tile.centery + end.centery) / 2))
    app.settle()
    words, _, weight = app.texts[-1].partition(": w = ")
    assert words == f"{top.text} → hidden 1.1"
    assert float(weight.replace("−", "-")) == pytest.approx(weights[neuron, source], abs=1e-4)

    app.drag(app.gui.mouse)
    assert app.state.display.state(Inspection).weight == source
    assert app.control(f"weight:{source}").rect, "the step card scrolls to it"

    app.mouse(pygame.MOUSEMOTION, (0, 0))
    app.press("w")
    sample = app.side.explanation.samples[-1]
    on_tile = [word.text for word in app.reader.words if word.rect.colliderect(tile)]
    assert on_tile == [f"{sample[source]:.2f}".replace("-", "−")]


@pytest.mark.parametrize("source", ["iris", "fish"])
def test_sensitivity_agrees_with_finite_differences(source):
    run = open_runs(source, {"model.kind": "network", "model.activation": "tanh"})[0]
    model = run.learner.model()
    model = replace(model, weights=np.random.default_rng(1).normal(size=len(model.weights)) / 2)
    rows = run.source.points(0).inputs[::5] * np.arange(1, len(model.names) + 1)

    def answer(inputs):
        sums = np.sort(model.unit_values(inputs, model.shape.units(-1), SUM), axis=0)
        return sums[0] if len(sums) == 1 else sums[-1] - sums[-2]

    slopes = [(answer(rows + h) - answer(rows - h)) / 2e-6 for h in 1e-6 * np.eye(rows.shape[1])]
    expected = np.sqrt(np.mean(np.square(slopes), axis=1)) * rows.std(axis=0)
    assert sensitivity.sensitivities(model, rows)[0] == pytest.approx(expected, rel=1e-5)
