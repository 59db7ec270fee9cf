"""The Convolution tab: its numbers against scipy and the network, and its use by real events."""

import itertools
from types import SimpleNamespace

import numpy as np
import pygame
import pytest
from builders import run_of
from driver import driving
from scipy import signal, special

from learnscope.models.network.activations import RELU
from learnscope.models.network.shape import OUTPUT
from learnscope.ui.families.convolution.walk import page, state
from learnscope.ui.families.convolution.walk.arithmetic import (
    Convolution,
    convolutions_in,
    feature_map,
    receptive_field,
)
from learnscope.ui.families.convolution.walk.numbers import compact
from learnscope.ui.families.convolution.walk.state import WalkState
from learnscope.ui.views.images.tiles import cell_rect

G = {"relu": lambda z: np.maximum(z, 0), "tanh": np.tanh, "sigmoid": special.expit}


def windows(values):
    rows, columns = (size // 2 for size in values.shape)
    return values[: 2 * rows, : 2 * columns].reshape(rows, 2, columns, 2)


def small_network(activation="relu"):
    run = run_of(
        data_source="mnist-sample",
        model_convolutions=[3, 4],
        model_hidden=[],
        model_activation=activation,
    )
    run.advance(5)
    return run.learner.model()


def padded_colour_layer():
    """3×3 kernels on 9×7 pixels, so that pooling also leaves out a row and a column."""
    random = np.random.default_rng(0)
    inputs = random.random((3, 9, 7))
    kernels = random.normal(size=(2, 3, 3, 3))
    biases = np.array([0.5, -0.25])
    sums = [
        sum(signal.correlate2d(*pair, "same") for pair in zip(inputs, kernel, strict=True)) + bias
        for kernel, bias in zip(kernels, biases, strict=True)
    ]
    pooled = np.array([windows(G["relu"](z)).max(axis=(1, 3)) for z in sums])
    winners = np.zeros((*pooled.shape, 2), np.int64)
    return Convolution(inputs, kernels, biases, 1, RELU, pooled, winners), sums


@pytest.mark.parametrize("activation", G)
def test_every_map_agrees_with_scipy_and_with_the_network(activation):
    model = small_network(activation)
    shape = model.shape
    image = np.random.default_rng(1).integers(256, size=(28, 28)).astype(np.uint8)
    values = model.unit_values(image)
    inputs = image[..., None] / 255
    for number, layer in enumerate(convolutions_in(model, values), 1):
        its_own = values[OUTPUT, shape.units(number)].reshape(shape.grids[number])
        pooled = []
        for m, weights in enumerate(shape.matrix(model.members[0], number)):
            kernel = weights[:-1].reshape(5, 5, -1)
            sums = signal.correlate(inputs, kernel, "valid", "direct")[..., 0] + weights[-1]
            found = feature_map(layer, m)
            assert found.sums == pytest.approx(sums, abs=1e-5)
            assert found.outputs == pytest.approx(G[activation](sums), abs=1e-5)
            assert found.shares((2, 5)).sum() + found.bias == pytest.approx(sums[2, 5], abs=1e-5)
            pooled.append(windows(G[activation](sums)).max(axis=(1, 3)))
            assert np.array_equal(found.pooled, its_own[..., m])
            assert found.pooled == pytest.approx(pooled[-1], abs=1e-5)
            won = sums[layer.winners[m, ..., 0], layer.winners[m, ..., 1]]
            assert won == pytest.approx(windows(sums).max(axis=(1, 3)), abs=1e-5)
        inputs = np.stack(pooled, axis=-1)


def test_a_padded_kernel_on_colours_agrees_with_scipy():
    layer, sums = padded_colour_layer()
    assert feature_map(layer, 1).sums == pytest.approx(sums[1])
    assert receptive_field([layer], (0, 0)) == (-1, -1, 3)


def test_a_sum_depends_on_its_receptive_field_and_on_nothing_else():
    model = small_network("tanh")
    random = np.random.default_rng(2)
    image, other = random.integers(256, size=(2, 28, 28)).astype(np.uint8)

    def look(pixels):
        layers = convolutions_in(model, model.unit_values(pixels))
        return feature_map(layers[1], 0).sums[3, 5], receptive_field(layers, (3, 5))

    before, (top, left, side) = look(image)
    field = np.s_[top : top + side, left : left + side]
    other[field] = image[field]
    assert look(other)[0] == before
    for edge in (np.s_[0], np.s_[-1], np.s_[:, 0], np.s_[:, -1]):
        changed = image.copy()
        changed[field][edge] ^= 255
        assert look(changed)[0] != before


@pytest.mark.parametrize(
    ("value", "text"),
    [(-0.0004, "0"), (-0.2134, "−.213"), (0.9996, "1.00"), (-12.34, "−12.3"), (4e5, "4e5")],
)
def test_a_cell_spells_its_number_in_little_room(value, text):
    assert compact(value) == text


def test_a_number_that_rounds_up_to_one_is_no_longer():
    assert [compact(value, digits=2) for value in (0.996, -0.996)] == ["1.00", "−1.0"]


@pytest.fixture
def ui():
    with driving("digits", size=(1366, 768)) as driver:
        driver.state.player.set_playing(False)
        driver.state.commands.step_by(30)
        driver.settle()
        driver.click("page:convolution")
        yield driver


def numbers_in(ui, *ids):
    """As a reader sees them, in these controls."""
    rects = [ui.control(id).rect for id in ids]
    words = [w.text for w in ui.reader.words if any(r.collidepoint(w.rect.center) for r in rects)]
    return np.array([float(w.replace("−", "-")) for w in words if w[-1].isdigit()])


def term(ui, name):
    return numbers_in(ui, f"term:{name}").item()


def middle_of(ui, id, size, cell):
    return cell_rect(ui.control(id).rect, (size, size), cell).center


def network_output(ui, layer, at):
    model = ui.side.model
    values = model.unit_values(ui.state.display.image_focus.chosen(ui.side).pixels)
    return values[OUTPUT, model.shape.units(layer)].reshape(model.shape.grids[layer])[at]


def point_at(ui, point):
    ui.mouse(pygame.MOUSEMOTION, point)
    ui.settle()


@pytest.mark.parametrize("layer", [0, 1])
def test_the_numbers_on_screen_can_be_checked_by_calculator(ui, layer):
    ui.click(f"layer:{layer}")
    patch, kernel, products = (numbers_in(ui, id) for id in ("patch", "weights", "products"))
    assert patch.any() and products == pytest.approx(patch * kernel, abs=0.006)
    shares = [products.sum()]
    if layer:
        shares = numbers_in(ui, *(f"share:{at}" for at in range(16)))
        assert np.abs(shares - products.sum()).min() < 0.006
    assert term(ui, "total") == pytest.approx(sum(shares), abs=0.01)
    assert term(ui, "sum") == pytest.approx(term(ui, "total") + term(ui, "bias"), abs=0.0016)
    assert term(ui, "output") == max(term(ui, "sum"), 0)
    assert term(ui, "largest") == numbers_in(ui, "window").max()


def test_pointing_looks_and_dragging_and_arrow_keys_move(ui):
    ui.drag(middle_of(ui, "steer:image", 28, (4, 4)), middle_of(ui, "steer:image", 28, (14, 12)))
    ui.press("right", "right", "up")
    assert "row 12, column 13" in ui.texts and ui.frame.step == 30
    pixels = ui.state.display.image_focus.chosen(ui.side).pixels
    assert numbers_in(ui, "patch") == pytest.approx(pixels[11:16, 12:17].ravel() / 255, abs=6e-4)
    point_at(ui, middle_of(ui, "steer:sums", 24, (0, 23)))
    assert "row 1, column 24" in ui.texts
    point_at(ui, (0, 0))
    assert "row 12, column 13" in ui.texts
    ui.press("escape", "right")
    assert ui.frame.step == 31


def test_sliding_fills_the_map_in_reading_order_and_ends(ui, monkeypatch):
    monkeypatch.setattr(state, "time", SimpleNamespace(monotonic=itertools.count().__next__))
    walk = ui.state.display.state(WalkState)
    ui.click("slide:speed", "slide:speed", "slide")
    visited = sorted(walk.visited)
    assert visited == list(np.ndindex(24, 24))[: len(visited)] and 1 < len(visited) < 200
    last = middle_of(ui, "steer:sums", 24, (23, 23))
    empty = ui.colour_at(last)
    ui.click("slide")
    paused_at = walk.choice.cell
    ui.settle()
    assert walk.choice.cell == paused_at
    ui.click("slide")
    for _ in range(100):
        if walk.sliding:
            ui.draw()
    assert "Slide" in ui.texts and ui.colour_at(last) != empty


def test_a_map_in_inside_opens_here_and_leads_back_to_the_image(ui):
    ui.click("layer:1")
    kernel = ui.state.display.state(WalkState).choice.kernel
    ui.click("page:inside")
    maps = ui.state.background.peek("inside").hover.keywords["maps"]
    cell = divmod(int(maps.layers[1].pooled[kernel].argmax()), 4)
    spot = middle_of(ui, f"maps:1:{kernel}", 4, cell)
    point_at(ui, spot)
    ui.drag(spot)
    assert f"Kernel {kernel + 1}" in ui.texts
    wanted = network_output(ui, 2, (*cell, kernel))
    assert 0 < term(ui, "output") == term(ui, "largest") == pytest.approx(wanted, abs=6e-4)

    ui.click("share:6")
    patch = numbers_in(ui, "patch").reshape(5, 5)
    spot = middle_of(ui, "patch", 5, divmod(int(patch.argmax()), 5))
    ui.drag(spot)
    assert {"Kernel 7", "grey level ÷ 255"} <= set(ui.texts)
    assert 0 < term(ui, "output") == pytest.approx(patch.max(), abs=0.006)
    ui.click("layer:1")
    assert {f"Kernel {kernel + 1}", "Map 7"} <= set(ui.texts)


def test_it_follows_training_and_rewinding_and_reads_a_drawing(ui):
    ui.drag(middle_of(ui, "steer:image", 28, (14, 14)))
    weights = numbers_in(ui, "weights")
    ui.state.commands.step_by(20)
    ui.settle()
    assert not np.array_equal(numbers_in(ui, "weights"), weights)
    ui.state.commands.seek(30)
    ui.settle()
    assert np.array_equal(numbers_in(ui, "weights"), weights)
    ui.click("image:draw")
    ui.drag(middle_of(ui, "pad", 5, (2, 0)), middle_of(ui, "pad", 5, (2, 4)))
    ui.click("image:draw")
    drawn = ui.state.display.image_focus.drawing(ui.side).pixels
    assert "Your drawing" in ui.texts and drawn[12:17, 12:17].any()
    assert numbers_in(ui, "patch") == pytest.approx(drawn[12:17, 12:17].ravel() / 255, abs=6e-4)


def test_a_network_that_shrinks_or_has_no_convolution_is_followed(ui):
    ui.click("layer:1", "share:15", "kernel:back")
    ui.fill("model.convolutions", "2")
    assert "sums, 24×24" in ui.texts
    ui.fill("model.convolutions", "none")
    assert "has no convolution" in ui.shown
    ui.click("model.convolutions:add")
    assert ui.setting("model.convolutions") == (16,) and "pooled, 12×12" in ui.texts
    ui.click("page:inside")
    ui.fill("model.convolutions", "16, 32")
    ui.click("maps:1:20")
    assert {"Kernel 21", "sums, 8×8"} <= set(ui.texts)


def test_padded_kernels_on_colours_are_drawn_too(ui, monkeypatch):
    layer, sums = padded_colour_layer()
    monkeypatch.setattr(page, "convolutions_in", lambda model, values: [layer])
    ui.click("image:next", "kernel:1", "share:2")
    ui.drag(ui.control("steer:source").rect.inflate(-4, -4).bottomright)
    assert numbers_in(ui, "patch")[[2, 5, 6, 7, 8]].tolist() == [0] * 5
    assert term(ui, "sum") == pytest.approx(sums[1][8, 6], abs=6e-4)
    assert "Channel 3" in ui.texts and "is left out" in ui.shown and not ui.illegible()


def test_a_question_that_stops_time_leaves_the_kernel_free_to_move():
    with driving() as ui:
        ui.state.open_lesson("digits")
        ui.settle()
        ui.press("pagedown", "pagedown")
        ui.click("page:convolution")
        assert "play" in ui.gui.locked
        ui.drag(middle_of(ui, "steer:image", 28, (14, 12)))
        assert "row 13, column 11" in ui.shown
