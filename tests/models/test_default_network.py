"""A table's default network: its size, where it stops, and how it compares."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from benchmarks.default_network import mean_outcome, table_of
from driver import driving
from sklearn.datasets import load_digits, make_classification

import learnscope
from learnscope.data.fold import Fold, deal
from learnscope.data.prepared import Part
from learnscope.runs.experiment import Experiment
from learnscope.runs.limits import step_limit
from learnscope.runs.run import Run
from learnscope.runs.start import start_on
from learnscope.runs.sweep.plan import Plan

NOISY = make_classification(400, 8, flip_y=0.3, random_state=0)
PLAIN = {
    "hidden": (8, 8),
    "activation": "tanh",
    "learning_rate": 0.01,
    "batch_size": 10,
    "l2": 0,
    "early_stopping": False,
}
SAVED_BEFORE = Path(__file__).parents[1] / "runs/fixtures/version-3-table-network.lsrun"


def noisy(**settings):
    return learnscope.Run(*NOISY, kind="network", **settings)


def chosen(run):
    by_last_word = {key.rpartition(".")[2]: value for key, value in run.settings.items()}
    return {name: by_last_word[name] for name in PLAIN}


def notes(run):
    return " ".join(run.report()["notes"])


def test_it_keeps_up_with_scikit_learn_on_noisy_and_on_wide_tables():
    digits, labels = load_digits(return_X_y=True)
    for table in (table_of(*NOISY), table_of(digits[:600], labels[:600])):
        found = mean_outcome(table, range(3))
        assert found.ours >= found.peer - 0.02


def test_regression_does_not_learn_the_noise():
    random = np.random.default_rng(0)
    values = random.normal(size=(400, 8))
    measured = values[:, 0] + random.normal(size=400)
    run = learnscope.Run(values, measured, task="regress").advance()
    assert run.report()["test_r2"] > 0.35  # half of the variance is noise


def test_it_stops_at_the_end_of_a_pass_and_says_why():
    run = noisy().advance()
    passes, rest = divmod(run.report()["samples"], 280)
    assert rest == 0 and passes < 100
    assert f"Stopped after {passes} epochs" in notes(run) and "held-out" in notes(run)
    assert "may be overfitting" in notes(run.advance(1))


def test_the_test_rows_have_no_say():
    table = table_of(*NOISY)
    start = start_on(Experiment({"data.source": "rows", "model.kind": "network"}), table)
    is_test = start.prepared.parts == Part.TEST
    flipped = replace(table, labels=np.where(is_test, 1 - table.labels, table.labels))
    inputs = np.where(is_test[:, None], np.nan, start.prepared.inputs)
    spoiled = replace(start, prepared=replace(start.prepared, dataset=flipped, inputs=inputs))
    assert step_limit([Run(start)], None, None) == step_limit([Run(spoiled)], None, None)


def test_folds_share_out_the_training_rows_and_every_class():
    settings = {"data.source": "rows", "data.validation_share": 0.2}
    source = Run(start_on(Experiment(settings), table_of(*NOISY))).source
    rows = source.scored(0)[Part.TRAIN]
    hands = deal(rows, 5, seed=0)
    assert sorted(np.concatenate(hands)) == sorted(rows.chosen)
    assert np.ptp([rows.labels[hand].sum() for hand in hands]) <= 1
    visited = Fold(source, hands[0], seed=0, shuffled=True).upcoming(0).chosen
    assert sorted(visited) == sorted(np.concatenate(hands[1:]))


def test_looking_ahead_leaves_the_steps_as_they_would_be():
    stopped = noisy().advance()
    counted = noisy(early_stopping=False).advance(stopped.step)
    assert np.array_equal(stopped.scores(NOISY[0]), counted.scores(NOISY[0]))
    assert np.array_equal(stopped.seek(77).scores(NOISY[0]), noisy().advance(77).scores(NOISY[0]))


def test_what_is_asked_for_is_obeyed():
    assert noisy().advance(3000).step == 3000
    assert noisy().advance(epochs=300).report()["samples"] == 300 * 280
    assert noisy(validation_share=0.2).advance(epochs=1).report()["samples"] == 200
    run = noisy(hidden=[3], learning_rate=0.5).advance(1)
    assert (run.report()["layers"], run.explain()["rate"]) == ([8, 3, 1], 0.5)
    assert noisy(tolerance=0.25, l2=0).advance().status == "converged"


def test_a_rate_that_diverges_is_still_seen_to():
    with pytest.warns(UserWarning, match="Diverged"):
        noisy(optimizer="sgd", learning_rate=1e5).advance()


def test_the_settings_show_the_sizes_in_use_and_follow_the_data():
    run = learnscope.Run(*load_digits(return_X_y=True), kind="network")
    assert run.report()["layers"] == [64, *run.settings["model.hidden"], 10] == [64, 64, 10]
    assert run.restarted(test_share=0.9).settings["training.l2"] > run.settings["training.l2"]


def test_shapes_and_tiny_tables_keep_the_plain_network():
    assert chosen(learnscope.Run("spiral", kind="network")) == PLAIN
    assert chosen(learnscope.Run(NOISY[0][:20], NOISY[1][:20], kind="network")) == PLAIN


def test_the_plain_network_can_be_had_on_a_table():
    run = learnscope.Run("iris", kind="network", **PLAIN).advance(50)
    assert run.report()["train_loss"] == pytest.approx(0.3810422267646204)
    assert run.restarted().advance().report()["samples"] == 1000 * 105


def test_a_saved_run_keeps_its_sizes_and_stops_where_it_would_have(tmp_path):
    run = noisy(l2=0.1).advance(5).change(l2=None).advance(20)
    run.save(tmp_path / "run.lsrun")
    opened = learnscope.load(tmp_path / "run.lsrun")
    assert opened.settings == run.settings
    assert opened.advance().step == run.advance().step
    assert np.array_equal(opened.scores(NOISY[0]), run.scores(NOISY[0]))


def test_a_run_saved_before_there_were_table_defaults_goes_on_as_it_did():
    run = learnscope.load(SAVED_BEFORE)
    assert chosen(run) == chosen(run.restarted()) == PLAIN
    assert run.advance(50).report()["train_loss"] == pytest.approx(0.3712743582152517)
    assert run.advance().step > 10_000


def test_a_sweep_tells_a_size_that_was_given_from_one_left_to_the_table():
    def stamp(changes):
        return Plan("iris", {"model.kind": "network"} | changes, []).stamp_for([])

    assert stamp({}) != stamp({"model.hidden": [8, 8]})


def test_the_window_pauses_where_train_stops_and_can_play_on():
    stop = learnscope.Run("fish", kind="network").advance().step
    with driving("fish", {"model.kind": "network"}) as app:
        app.play(stop // 3 + 20)
        assert (app.frame.step, app.state.player.playing) == (stop, False)
        assert "Stopped after" in app.shown
        app.press("c", "c")  # a copy of the run knows it too
        assert "Stopped after" in app.shown
        app.press("space")
        app.play(5)
        assert app.frame.step > stop and app.state.player.playing
        assert "overfitting" in app.shown


def test_a_saved_run_remembers_why_it_stopped(tmp_path):
    run = learnscope.Run("iris", kind="network").advance()
    run.save(tmp_path / "run.lsrun")
    (note,) = learnscope.load(tmp_path / "run.lsrun").report()["notes"]
    assert note.startswith("Stopped after") and run.report()["notes"] == [note]
