import os

import pytest
from builders import run_of

from learnscope.data.edits import Row
from learnscope.models.learner import Until
from learnscope.models.trees.learner import ChooseSplit
from learnscope.runs.loading import load
from learnscope.runs.saving import save
from learnscope.workbench.documents.autosave import LONG_RUN, Autosave
from learnscope.workbench.documents.recovery import recovery_folder, work_to_offer
from learnscope.workbench.editing.session import Session


def keep_after_each(session, *commands):
    failures = []
    autosave = Autosave(failures.append)
    for command in commands:
        command()
        autosave.consider(session, urgent=True)
    autosave.close()
    assert not failures
    return [load(path)[0] for path in recovery_folder().glob("*.lsrun")]


def draw(session):
    return lambda: session.edit({}, drawn=[Row({"x": 0.1, "y": 0.2}, 0)])


def train(session, steps):
    return lambda: session.advance(steps, Until.LIMIT)


def test_restarts_never_push_out_another_drawing():
    session = Session([run_of(data_source="blank")])
    rounds = [train(session, LONG_RUN), session.restart] * 25
    kept = keep_after_each(
        session,
        draw(session),
        lambda: session.change({"data.source": "moons"}),
        draw(session),
        *rounds,
    )
    assert "blank" in [run.experiment.data.source for run in kept]


def test_a_change_in_the_past_does_not_overwrite_the_long_run():
    session = Session([run_of()])
    rewrite = [lambda: session.seek(0), lambda: session.change({"training.update": "="})]
    kept = keep_after_each(session, train(session, 100_000), *rewrite, train(session, LONG_RUN))
    assert sorted(run.history.head for run in kept) == [LONG_RUN, 100_000]


def test_a_drawing_is_offered_before_a_later_run():
    session = Session([run_of(data_source="blank")])
    keep_after_each(
        session,
        draw(session),
        lambda: session.change({"data.source": "line"}),
        train(session, LONG_RUN),
    )
    assert " drawing " in work_to_offer().name


def throwaways(count=21):
    """The sketch at full speed, with one new seed after another."""
    session = Session([run_of()])
    commands = []
    for seed in range(1, count + 1):
        commands += [train(session, 200_000), lambda seed=seed: session.change({"seed": seed})]
    return keep_after_each(session, *commands)


def test_throwaway_runs_push_out_only_one_another():
    session = Session([run_of(data_source="mnist-sample", model_convolutions=[16, 32])])
    keep_after_each(session, train(session, 300))
    costly = work_to_offer()
    kept = throwaways(25)
    assert [run.experiment.data.source for run in kept].count("line") == 20
    assert costly.exists() and work_to_offer() == costly
    assert len(list(recovery_folder().iterdir())) == 2 * len(kept)  # each with the note of its cost


def test_a_large_run_kept_with_no_note_of_its_cost_outlasts_throwaways():
    recovery_folder().mkdir(parents=True)
    path = recovery_folder() / "2026-01-01 10.00 run MNIST 00aa.lsrun"
    save([run_of(data_source="mnist-sample").record()], path)
    throwaways()
    assert work_to_offer() == path


@pytest.mark.parametrize(
    ("settings", "is_kept"),
    [
        ({"data_source": "moons", "data_points": 200_000}, True),
        ({"data_source": "mnist-sample"}, True),
        ({"data_source": "iris"}, False),
    ],
)
def test_a_forest_is_kept_by_its_cost_and_not_its_steps(settings, is_kept):
    session = Session([run_of(model_kind="forest", **settings)])
    kept = keep_after_each(session, train(session, 60))
    assert [run.step for run in kept] == ([60] if is_kept else [])


def test_a_forest_is_kept_as_it_grows_beside_a_run_of_more_steps():
    network = run_of(data_source="mnist-sample")
    network.advance(100)
    session = Session([network, run_of(data_source="mnist-sample", model_kind="forest")])
    keep_after_each(session, lambda: None, lambda: session.run.advance(60))
    assert load(work_to_offer())[1].step == 60


def test_leaving_a_comparison_does_not_overwrite_its_other_side():
    session = Session([run_of()])
    compare = [session.toggle_compare, lambda: session.change({"training.update": "="})]
    keep_after_each(session, *compare, train(session, LONG_RUN), session.toggle_compare)
    assert sorted(len(load(path)) for path in recovery_folder().glob("*.lsrun")) == [1, 2]


@pytest.mark.parametrize(
    ("settings", "act"),
    [
        ({}, lambda session: session.train_on(Row({"x": 0.1, "y": 0.2}, 0))),
        ({}, lambda session: session.type_weights([[1.0, 2.0, 3.0]])),
        (
            {"data_source": "tennis", "model_kind": "tree"},
            lambda s: s.apply(ChooseSplit(1, None), then_step=True),
        ),
    ],
)
def test_a_typed_step_is_kept_through_a_restart_and_throwaway_runs(settings, act):
    session = Session([run_of(**settings)])
    keep_after_each(session, lambda: act(session), session.restart)
    throwaways()
    (run,) = load(work_to_offer())
    assert run.history.events or run.experiment.given["model.weights"] == [[1, 2, 3]]


def test_the_file_on_offer_is_spared_by_every_window_until_its_own_closes():
    throwaways(1)
    window = Autosave(print)
    offer = window.offer()
    os.utime(offer, (1, 1))  # the oldest, whatever the clock's resolution
    throwaways()
    assert offer.exists()
    window.close()
    throwaways(1)
    assert not offer.exists()
