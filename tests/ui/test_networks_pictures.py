"""The Networks scene gives its room to the picture that matters, and its pictures are true."""

import numpy as np
import pytest
from driver import driving
from sklearn.decomposition import PCA

from learnscope.models.network.shape import SUM
from learnscope.runs.opening import open_runs
from learnscope.ui.families.network.last_layer import flatten

LAPTOP = (1366, 768)


def test_the_decision_plot_gains_from_a_folded_panel_a_projector_and_enlarging():
    with driving("moons", {"model.kind": "network", "data.points": 20}, LAPTOP) as app:

        def side_of_plot():
            return min(app.cameras[0].rect.size) * app.gui.canvas.scale

        usual = side_of_plot()
        assert usual > 370
        for key in ("ctrl+b", "f10"):
            app.press(key)
            assert side_of_plot() > 1.15 * usual
            app.press(key)
        app.click("enlarge:decision")
        assert side_of_plot() > 1.15 * usual


def test_opening_the_step_card_leaves_the_diagram_where_it_is():
    with driving("xor-gate", {"model.kind": "network"}, LAPTOP) as app:
        before = app.control("diagram").rect
        app.press("i")
        assert "step" in app.gui.cards
        assert app.control("diagram").rect == before


@pytest.mark.parametrize("source", ["moons", "iris"])
def test_the_flattened_last_layer_puts_every_point_on_the_side_that_the_network_does(source):
    run = open_runs(source, {"model.kind": "network", "model.hidden": [32]})[0]
    run.advance(200)
    model = run.learner.model()
    inputs = run.source.points(0).inputs
    flat = flatten(model, inputs)
    sums = np.array(flat.lines) @ [*flat.places, np.ones(len(inputs))]
    sides = sums[0] >= 0 if len(sums) == 1 else sums.argmax(axis=0)
    assert len(set(sides)) == model.classes
    assert np.array_equal(sides, model.predict(inputs))


def test_of_many_neurons_only_a_few_have_their_lines_drawn():
    with driving("moons", {"model.kind": "network", "model.hidden": [32]}, LAPTOP) as app:
        app.click("page:hidden space")
        assert "6 of 32" in app.shown
        assert app.illegible() == []


def test_a_projector_enlarges_the_plot_that_a_lesson_talks_about():
    with driving(size=(1920, 1080)) as app:
        app.state.open_lesson("curves")
        app.settle()
        usual = np.array(app.cameras[0].rect.size) * app.gui.canvas.scale
        app.press("f10")
        projected = np.array(app.cameras[0].rect.size) * app.gui.canvas.scale
        assert (projected > usual).all()
        assert app.illegible() == []


def test_the_last_layer_is_flattened_along_its_principal_components():
    run = open_runs("iris", {"model.kind": "network", "model.hidden": [32]})[0]
    run.advance(200)
    model = run.learner.model()
    inputs = run.source.points(0).inputs
    sums = model.unit_values(inputs, model.shape.units(-1), SUM)
    expected = PCA(2).fit_transform((sums - sums.mean(axis=0)).T).T
    assert np.abs(flatten(model, inputs).places) == pytest.approx(np.abs(expected), abs=1e-4)
