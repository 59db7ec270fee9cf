from builders import run_of

from learnscope.data.edits import Row
from learnscope.models.learner import Until
from learnscope.runs.loading import load
from learnscope.workbench.autosave import LONG_RUN, Autosave, recovery_folder, work_to_offer
from learnscope.workbench.session import Session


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
