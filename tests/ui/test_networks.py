"""The Networks scene, worked with real events."""

import numpy as np
import pygame
import pytest
from driver import driving

from learnscope.ui import theme
from learnscope.ui.views.shading import class_colours


def number(text):
    return float(text.replace("−", "-"))


def neuron_on_screen(app, layer, neuron):
    blocks = app.state.background.peek("diagram").blocks
    return tuple(blocks[layer].centres[neuron] + app.control("diagram").rect.topleft)


def test_the_tab_keeps_the_users_data_and_the_bare_sketch_gets_a_spiral():
    with driving() as app:
        app.click("scene:Networks")
        assert (app.setting("model.kind"), app.setting("data.source")) == ("network", "spiral")
        app.press("b")
        app.drag(app.at(0.9, 0.9))
        app.click("scene:Perceptron")
        assert app.setting("model.kind") == "perceptron" and app.side.points.ids[-1] == -1


def test_layers_neurons_and_inputs_are_added_by_clicking():
    with driving("xor") as app:
        app.click("layers:more", "neurons:0:more", "input:xy", "input:x")
        assert app.side.model.shape.sizes == [2, 3, 2, 1] and app.side.model.names == ("y", "x·y")
        app.fill("neurons:1", "999")
        assert app.setting("model.hidden") == (3, 64)


def test_the_output_can_be_recomputed_from_the_numbers_on_screen():
    with driving("xor") as app:
        app.play(30)
        app.press("space")
        outputs = []
        for layer, neuron, g in (
            (1, 0, np.tanh),
            (1, 1, np.tanh),
            (2, 0, lambda z: 1 / (1 + np.exp(-z))),
        ):
            app.drag(neuron_on_screen(app, layer, neuron))
            at = app.texts.index("now") + 1
            rows = np.array(app.texts[at : at + 15]).reshape(3, 5)
            inputs, weights = ([number(text) for text in rows[:, column]] for column in (1, 2))
            outputs.append(g(np.dot(inputs, weights)))
            shown = app.texts[app.texts.index("output a") - 1]
            assert number(shown.rpartition("= ")[2]) == pytest.approx(outputs[-1], abs=1e-3)
        assert inputs == pytest.approx([*outputs[:2], 1], abs=1e-3)
        assert {"its share", "batch mean", "δ = a − t"} <= set(app.texts)


def test_a_weight_can_be_edited_and_the_edit_undone():
    with driving("xor") as app:
        app.press("right")
        app.drag(neuron_on_screen(app, 2, 0))
        before = app.side.model.weights
        app.fill("weight:2", "3.5")
        assert not app.state.player.playing
        assert app.side.model.weights.tolist() == [*before[:-1], 3.5]
        app.press("ctrl+z")
        assert app.side.model.weights.tolist() == before.tolist()


def test_walking_goes_forward_then_back_then_updates():
    with driving("xor") as app:
        captions = []
        for _ in range(7):
            app.press("w")
            captions.append(
                (
                    app.frame.step,
                    next(
                        t
                        for t in app.texts
                        if t.startswith(("The sample", "Forward", "Backward", "Update"))
                    )[:8],
                )
            )
        words = ["The samp", "Forward ", "Forward ", "Backward", "Backward", "Update: "]
        assert captions == [*((1, word) for word in words), (2, words[0])]
        assert "Δw" not in app.texts


def test_hovering_enlarges_a_neuron():
    with driving("xor") as app:
        app.mouse(pygame.MOUSEMOTION, neuron_on_screen(app, 1, 1))
        app.settle()
        assert "hidden 1.2" in app.texts


def test_the_map_sharpens_to_the_models_own_answer_at_each_pixel():
    with driving("moons", {"model.kind": "network", "data.points": 10}) as app:
        app.play(50)
        app.press("space", "z")
        camera, model = app.cameras[0], app.side.model
        picture = app.state.background.peek(("map", "plane:0")).sheet.renderer.surface
        rows = np.column_stack(camera.grid(*picture.size))
        blue = model.predict(model.encoder.encode(rows)).reshape(picture.height, -1)
        expected = class_colours(blue, np.full(blue.shape, 0.42))
        assert 0.2 < blue.mean() < 0.8 and np.array_equal(
            pygame.surfarray.array3d(picture).swapaxes(0, 1), expected
        )


def test_dropped_and_dead_neurons_are_marked():
    settings = {
        "model.kind": "network",
        "training.dropout": 0.5,
        "model.activation": "relu",
        "training.learning_rate": 1,
    }
    with driving("moons", settings) as app:
        app.play(20)
        step = app.side.explanation
        for neuron, keep in enumerate(step.work[4, step.shape.units(1), -1]):
            x, y = neuron_on_screen(app, 1, neuron)
            assert (app.colour_at((x - 14, y)) == theme.OUTLINE) == (keep == 0)
        assert " dead" in app.shown


def test_batch_and_stochastic_descent_are_compared_by_samples_seen():
    with driving("descent") as app:
        app.press("c")
        app.click("training.batch_size:usual:5000000")
        app.play(20)
        assert [(side.step, side.now.position) for side in app.frame.sides] == [
            (1200, 1200),
            (20, 1200),
        ]
        app.press("left")
        assert [side.step for side in app.frame.sides] == [1140, 19]
        app.click("page:descent")
        assert "The exact training loss" in app.shown and "weight of x → output" in app.texts


def test_a_drawn_curve_replaces_the_old_one_and_is_fitted():
    with driving("curve") as app:
        app.press("b")
        app.drag(app.at(-1.05, 0.8), app.at(0, -0.8), app.at(1.05, 0.8))
        assert (app.side.points.ids < 0).all()
        app.play(300)
        inputs = app.side.start.prepared.encoder.encode(np.array([[-0.5], [0], [1]]))
        assert app.side.model.predict(inputs) == pytest.approx([-0.04, -0.8, 0.72], abs=0.12)


def test_a_table_whose_label_is_a_measurement_can_be_regressed_on(tmp_path):
    (tmp_path / "t.csv").write_text(
        "size,price\n" + "".join(f"{x / 7:.3f},{1000 + 30.5 * x}\n" for x in range(40))
    )
    with driving(tmp_path / "t.csv", {"seed": 3}) as app:
        assert "looks like a measurement" in app.shown
        app.click("regress", "use")
        app.play(100)
        assert app.setting("seed") == 3 and app.side.scores["train_r2"] > 0.99


@pytest.mark.parametrize("size", [(1280, 800), (1024, 640)])
@pytest.mark.parametrize(
    "source", ["spiral", "penguins", "tennis", "curve", "gaussians", "blank", "line"]
)
@pytest.mark.parametrize("hidden", [[], [1], [64] * 12], ids=len)
def test_every_page_draws(size, source, hidden):
    if len(hidden) == 12 and source not in ("spiral", "penguins"):
        hidden = [3] * 12
    with driving(source, {"model.kind": "network", "model.hidden": hidden}, size) as app:
        app.press("i", "right")
        seen = set()
        for _ in app.state.display.pages:
            app.press("p")
            seen.add(app.state.display.page)
        assert len(seen) == 6 and app.state.messages.current is None
