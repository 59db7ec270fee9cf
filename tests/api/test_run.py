import json
import pickle
import subprocess
import sys

import numpy as np
import pandas
import pytest
from driver import driving

import learnscope
from learnscope import InputError, Run
from learnscope.cli.main import main
from learnscope.runs.experiment_file import SHIPPED

PENGUINS = SHIPPED / ".." / "tables" / "penguins.csv"


@pytest.mark.parametrize("kind", ["pocket", "network", "forest"])
@pytest.mark.parametrize(
    "convert", [lambda f: f, pandas.DataFrame.convert_dtypes, lambda f: f.to_dict("list")]
)
def test_a_data_frame_gives_what_its_file_gives(kind, convert, capsys):
    main(["train", str(PENGUINS), "--set", f"model.kind={kind}", "--steps", "30", "--json"])
    theirs = json.loads(capsys.readouterr().out)
    ours = Run(convert(pandas.read_csv(PENGUINS)), kind=kind).advance(30).report()
    for report in (ours, theirs):
        del report["train_seconds"], report["settings"]["data.source"]
    assert ours == theirs


@pytest.mark.parametrize(
    "labels", [[2, 10], [0.5, -1.25], [False, True], ["NA", "007"], ["1", "2"]]
)
def test_predictions_come_back_as_the_labels_went_in(labels):
    predicted = Run([[0], [1]], labels, kind="tree").advance().predict([[0], [1]]).tolist()
    assert predicted == labels and list(map(type, predicted)) == list(map(type, labels))


def test_columns_are_matched_by_name_and_regression_returns_numbers():
    frame = pandas.DataFrame({"a": np.linspace(0, 1, 40), "b": list("uv") * 20})
    run = Run(frame, 3 * frame["a"].to_numpy(), task="regress", kind="tree").advance()
    assert run.predict(frame[["b", "a"]]) == pytest.approx(3 * frame["a"])


def test_truth_values_and_zeros_and_ones_are_the_same_features():
    rows = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
    run = Run(rows > 0, [0, 1, 1, 0], kind="tree").advance()
    assert run.predict(rows).tolist() == run.predict(rows > 0).tolist() == [0, 1, 1, 0]


def test_images_train_a_convolutional_network():
    images = np.zeros((40, 8, 8), np.uint8)
    images[::2, 3, :] = images[1::2, :, 3] = 255
    run = Run(images, ["flat", "upright"] * 20, convolutions=[3]).advance()
    assert run.predict(images[:2]).tolist() == ["flat", "upright"]


def test_the_textbook_step_is_explained_and_seeking_returns_to_it():
    run = Run(
        [[0.5, 1], [-1, -1]],
        [1, -1],
        scale="none",
        order="given",
        bias=False,
        weights=[0.1, -0.5],
        learning_rate=1,
    )
    step = run.advance(1).explain()
    assert [
        step[name] for name in ("sum", "error", "change column1", "weight column2")
    ] == pytest.approx([-0.45, 2, 1, 1.5])
    assert run.seek(0).explain() == {} and run.seek(1).explain() == step


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (lambda: Run([1, 2], [0, 1]), "rows of equal length"),
        (lambda: Run([[1], [2]], [0]), "2 rows, but the labels"),
        (lambda: Run([[1], [np.inf]], [0, 1]), "holds 'inf' at position 1"),
        (lambda: Run("iris", learning_rte=1), "Did you mean"),
        (lambda: Run(np.full((2, 8, 8), 0.5), [0, 1]), "multiply by 255"),
        (lambda: Run("iris").predict([[1, 2]]), "rows of 4 values"),
        (lambda: Run("mnist-sample").predict(np.full((1, 784), 0.5)), "multiply by 255"),
        (lambda: Run(rule=plain_rule).change(rule=plain_rule), "Use restarted"),
        (lambda: Run("iris").seek(1), "steps 0 to 0"),
        (lambda: Run("iris").change(seed=3), "needs a restart"),
        (lambda: Run("iris", kind="own"), "needs a function"),
    ],
)
def test_bad_input_names_its_cause(attempt, words):
    with pytest.raises(InputError, match=words):
        attempt()


def test_no_two_settings_end_alike():
    from learnscope.runs.setting_keys import KEYS

    assert len({name.rpartition(".")[2] for name in KEYS}) == len(KEYS)


def test_a_picture_shows_inline_and_importing_is_light():
    with pytest.warns(UserWarning, match="Left out 'Day'"):
        picture = Run("tennis").advance().picture("main", size=(400, 300))
    assert picture._repr_png_().startswith(b"\x89PNG")
    code = "import sys, learnscope; sys.exit('numba' in sys.modules or 'pygame' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def plain_rule(w, x, target, rate):
    guess = 1 if w @ x >= 0 else -1
    return w + (target - guess) * x * rate


def fails_late(w, x, target, rate):
    if w[1] < 1:
        return w[7]
    return plain_rule(w, x, target, rate)


@pytest.mark.parametrize("source", ["line", "iris"])
def test_the_perceptron_written_as_an_own_rule_is_the_perceptron(source):
    mine, theirs = (
        Run(source, schedule="step", **given).advance(700) for given in ({"rule": plain_rule}, {})
    )
    for step in (700, 333):
        a, b = (run.seek(step).report() for run in (mine, theirs))
        key = "weights" if source == "line" else "class_weights"
        assert np.array(a[key]) == pytest.approx(np.array(b[key])) and a["updates"] == b["updates"]


@pytest.mark.parametrize(
    ("rule", "error"),
    [(fails_late, IndexError), (lambda *_: None, ValueError), (lambda w: w, TypeError)],
)
def test_a_rule_s_exception_is_raised_with_the_run_left_whole(rule, error):
    run = Run(rule=rule)
    with pytest.raises(error):
        run.advance(5000)
    assert run.report()["weights"] == pytest.approx(Run().advance(run.step).report()["weights"])


def test_a_rule_that_keeps_state_and_runs_out_still_raises():
    rates = iter([0.1] * 50)
    run = Run(rule=lambda w, x, target, rate: w + next(rates) * target * x)
    with pytest.raises(StopIteration):
        run.advance(100)
    assert run.step == run.last_step <= 50 and run.seek(0).step == 0


def test_in_the_window_it_compares_rewinds_and_fails_without_closing():
    with driving() as ui:
        ui.state.player.open("", lambda: [Run(rule=fails_late)._run])
        ui.settle()
        ui.press("c")
        ui.click("model.kind", "menu:Perceptron")
        ui.press("x", "]", "]", "]")
        ui.play(20)
        assert "fails_late failed at line" in ui.shown and "(return w[7]): IndexError" in ui.shown
        ui.state.commands.seek(9)
        ui.settle()
        a, b = ui.frame.sides
        assert (
            a.model.weights == pytest.approx(b.model.weights) and "Δw from fails_late" in ui.shown
        )


def test_a_saved_run_holds_the_rule_s_name_and_needs_the_function_to_go_on(tmp_path):
    path, run = tmp_path / "mine.lsrun", Run("moons", rule=plain_rule).advance(3000)
    run.save(path)
    assert b"plain_rule" in path.read_bytes() and b"guess" not in path.read_bytes()
    bare = learnscope.load(path)
    assert (bare.predict([[0, 1], [0, -1]]) == run.predict([[0, 1], [0, -1]])).all()
    with pytest.raises(InputError, match="rule=plain_rule"):
        bare.advance(1)
    assert bare.seek(1024).explain() == run.seek(1024).explain()
    with pytest.raises(InputError, match="trained with plain_rule, not fails_late"):
        learnscope.load(path, rule=fails_late)
    again = learnscope.load(path, rule=plain_rule).advance(50)
    assert again.explain() == run.seek(3000).advance(50).explain()
    assert pickle.loads(pickle.dumps(again)).advance(1).explain() == again.advance(1).explain()
    with driving(path) as ui:
        ui.press("home", "end", "left", "right", "space")
        assert "plain_rule is missing" in ui.shown


def test_a_file_is_predicted_as_its_data_frame_is():
    run = Run("penguins", kind="tree").advance()
    assert (run.predict(PENGUINS) == run.predict(pandas.read_csv(PENGUINS))).all()
