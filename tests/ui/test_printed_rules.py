"""Printed weights and lines, worked in exact arithmetic, give the model's own predictions."""

import re
from fractions import Fraction

import numpy as np
import pytest
from driver import driving

from learnscope.cli.main import main

SCALES = {
    "seconds since 1970": ((1.7e9, 100), (0, 1)),
    "microseconds": ((1.7e15, 1e7), (20, 5)),
    "two offsets": ((1.7e9, 1e3), (-4e6, 0.5)),
    "tiny beside huge": ((0, 1e-9), (0, 1e18)),
    "ordinary": ((5, 2), (3, 1)),
}


def table(folder, scales, count=400):
    """Synthetic rows, some of them close to the boundary."""
    shape = np.random.default_rng(0).uniform(-1, 1, (count, len(scales)))
    centre, spread = np.transpose(scales)
    rows = (centre + spread * shape).tolist()
    lines = [",".join([*"tu"[: len(scales)], "c"])]
    for row, total in zip(rows, shape.sum(axis=1), strict=True):
        lines.append(",".join([*map(repr, row), "yes" if total > 0.1 else "no"]))
    (folder / "rows.csv").write_text("\n".join(lines))
    return folder / "rows.csv"


def train(app, steps=3000):
    app.press("return")
    app.state.commands.step_by(steps)
    app.settle()


def number(text):
    return Fraction(text.replace("−", "-").replace(" ", ""))


def rows_and_predictions(app):
    prepared = app.side.start.prepared
    values = prepared.dataset.values
    predicted = app.side.model.predict(prepared.encoder.encode(values))
    return [list(map(Fraction, row)) for row in values.tolist()], (predicted == 1).tolist()


def decisions(texts, rows):
    *weights, bias = map(number, texts)
    return [sum(w * x for w, x in zip(weights, row, strict=True)) + bias >= 0 for row in rows]


def sides_of_line(text, rows):
    slope, intercept = re.fullmatch(r"u = (\S+)t ([+−] \S+)", text).groups()
    return [u >= number(slope) * t + number(intercept) for t, u in rows]


@pytest.mark.parametrize("playing", [False, True])
@pytest.mark.parametrize("name", SCALES)
def test_the_card_s_weights_and_line_give_the_predictions(tmp_path, name, playing):
    with driving(table(tmp_path, SCALES[name]), size=(1366, 768)) as app:
        train(app)
        app.state.player.set_playing(playing)
        app.settle()
        rows, predicted = rows_and_predictions(app)
        labels = [at for at, text in enumerate(app.texts) if re.match("w[₀₁₂] ", text)]
        assert decisions([app.texts[at - 1] for at in labels], rows) == predicted
        assert sides_of_line(app.control("equation").tip, rows) == predicted


def test_among_many_rows_those_nearest_the_line_keep_their_side(tmp_path):
    with driving(table(tmp_path, SCALES["ordinary"], 50_000)) as app:
        train(app)
        rows, predicted = rows_and_predictions(app)
        assert sides_of_line(app.control("equation").tip, rows) == predicted


def test_the_place_of_a_boundary_on_one_feature_gives_the_predictions(tmp_path):
    with driving(table(tmp_path, [(1.7e9, 100)])) as app:
        train(app)
        rows, predicted = rows_and_predictions(app)
        place = number(app.control("equation").tip.removeprefix("t = "))
        assert [t >= place for (t,) in rows] == predicted


@pytest.mark.parametrize("name", SCALES)
def test_the_weights_that_train_prints_give_the_predictions(tmp_path, name, capsys):
    saved = tmp_path / "run.lsrun"
    main(["train", str(table(tmp_path, SCALES[name])), "--out", str(saved)])
    texts = re.search(r"weights +t (.+), u (.+), bias (.+)", capsys.readouterr().out).groups()
    with driving(saved) as app:
        rows, predicted = rows_and_predictions(app)
    assert decisions(texts, rows) == predicted


def test_the_line_over_each_side_of_a_comparison_gives_the_predictions(tmp_path):
    with driving(table(tmp_path, SCALES["ordinary"]), size=(1920, 1080)) as app:
        train(app)
        app.press("c")
        rows, predicted = rows_and_predictions(app)
        lines = [text for text in app.texts if text.startswith("u = ")]
        assert len(lines) >= 2 and all(sides_of_line(line, rows) == predicted for line in lines)


def test_a_diagonal_line_on_unlike_scales_is_not_called_upright(tmp_path):
    path = tmp_path / "rows.csv"
    path.write_text("x,y,c\n1,1000000000,a\n3,9000000000,a\n2,1000000000,b\n4,9000000000,b\n")
    with driving(path) as app:
        train(app)
        assert "y = 3.2e9x − 3e9" in app.texts
