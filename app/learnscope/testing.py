"""The contract that every learner keeps, as checks for any test runner.

@pytest.mark.parametrize("check", checks_for("my-learner"), ids=str)
def test_the_contract(check):
    check()
"""

import json
import statistics
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from learnscope.api.picture import Picture
from learnscope.data.prepared import Part
from learnscope.models.explanation import check_values, trace_row
from learnscope.models.learner import Until
from learnscope.models.registry import KINDS
from learnscope.runs.experiment import Experiment, Values
from learnscope.runs.loading import from_bytes
from learnscope.runs.report import report
from learnscope.runs.run import Run
from learnscope.runs.saving import as_bytes
from learnscope.runs.start import begin
from learnscope.ui.backend import Backend
from learnscope.workbench.documents.export_options import PictureOptions

_Make = Callable[[], Run]
"""Gives a new run at step 0."""


@dataclass(frozen=True)
class Check:
    """Call it. It raises `AssertionError` if the learner breaks that part of the contract."""

    rule: Callable[[_Make], None]
    settings: Values

    def __call__(self) -> None:
        self.rule(lambda: Run(begin(Experiment(self.settings))))

    def __str__(self) -> str:
        return f"{self.settings['model.kind']}-{self.settings['data.source']}-{self.rule.__name__}"


def checks_for(name: str, backend: Backend | None = None) -> list[Check]:
    """Every check, on each kind of data that the learner says it takes.

    It is drawn as on the desktop, unless another `backend` is given.
    """
    Experiment({"model.kind": name})  # which says why, if there is no such learner
    kind = KINDS[name]

    def on(source: str, **more: object) -> Values:
        return {"model.kind": name, "data.source": source} | {
            f"data.{k}": v for k, v in more.items()
        }

    def it_can_be_drawn(make: _Make) -> None:
        """Alone and compared, before its first step and after. A fault in any card raises."""
        for runs in ([make()], [_trained(make)], [_trained(make), _trained(make)]):
            _draw(runs, backend)

    tables = [on("line"), on("moons"), on("penguins")]
    checks = [Check(rule, settings) for settings in tables for rule in (*_ALWAYS, *_ON_TABLES)]
    checks += [Check(it_can_be_drawn, on("penguins"))]
    if kind.regresses:
        checks += [Check(rule, on("plane")) for rule in (*_ALWAYS, it_can_be_drawn)]
    if kind.takes_images:
        few_images = on("mnist-sample", test_share=0.9)
        checks += [Check(rule, few_images) for rule in (*_ALWAYS, it_can_be_drawn)]
    return checks


def _state(run: Run) -> tuple[int, dict[str, bytes]]:
    snapshot = run.learner.snapshot()
    return run.learner.steps, {name: array.tobytes() for name, array in snapshot.items()}


def _arithmetic(run: Run) -> object:
    step = run.learner.explain()
    return step and trace_row(step)


def _a_stretch(run: Run) -> int:
    """Enough steps to be well under way, and few enough that there is more to come."""
    if not run.experiment.kind.counts_samples:
        return 3
    return 10 if run.source.image else 150


def _trained(make: _Make) -> Run:
    run = make()
    run.advance(_a_stretch(run), Until.LIMIT)
    return run


def one_long_advance_equals_many_short_ones(make: _Make) -> None:
    long = make()
    short = make()
    steps = 20 if long.source.image else 1000
    long.advance(steps, Until.LIMIT)
    for _ in range(steps):
        short.advance(1, Until.LIMIT)
    assert _state(long) == _state(short), "the state depends on how the steps were grouped"
    assert _arithmetic(long) == _arithmetic(short), "so does the explanation"


def a_snapshot_is_the_whole_state(make: _Make) -> None:
    run = _trained(make)
    other = make()
    assert other.learner.accepts(run.learner.snapshot()), "it refuses its own snapshot"
    other.learner.restore(run.learner.snapshot())
    steps = 10 if run.source.image else 150
    run.advance(steps, Until.LIMIT)
    other.learner.advance(steps, Until.LIMIT)
    assert _state(run) == _state(other), "a restored learner goes on differently"


def it_rewinds_and_saves_exactly(make: _Make) -> None:
    run = _trained(make)
    step = run.step
    before = _state(run), _arithmetic(run)
    run.advance(_a_stretch(run), Until.LIMIT)
    (reopened,) = from_bytes(as_bytes([run.record()]), None)
    assert _state(reopened) == _state(run), "saving changes it"
    for each in (run, reopened):
        each.seek(step)
        assert (_state(each), _arithmetic(each)) == before, "rewinding does not return to a step"


def models_and_explanations_do_not_change_afterwards(make: _Make) -> None:
    run = make()
    run.advance(2, Until.LIMIT)
    inputs = run.start.prepared.inputs[:500]
    model = run.learner.model()
    step = run.learner.explain()
    assert step, "a step has no explanation"
    before = model.predict(inputs).tolist(), list(step.rows())
    run.advance(20 if run.source.image else 2000, Until.LIMIT)
    assert (model.predict(inputs).tolist(), list(step.rows())) == before, "they share its state"


def a_step_shows_its_arithmetic_and_its_code(make: _Make) -> None:
    run = _trained(make)
    step = run.learner.explain()
    assert step, "a step has no explanation"
    check_values(step.rows())
    names = [row.name for row in step.rows()]
    assert names and len(set(names)) == len(names), "each row needs a name of its own"
    run.advance(1, Until.LIMIT)
    following = run.learner.explain()
    assert following and trace_row(following).keys() == trace_row(step).keys(), (
        "a trace needs the same rows in every step"
    )
    assert run.learner.code() and all(map(callable, run.learner.code())), "it shows no code"


def its_scores_agree_with_its_predictions(make: _Make) -> None:
    run = make()
    inputs = run.start.prepared.inputs[:200]
    for steps in (0, _a_stretch(run)):
        run.advance(steps, Until.LIMIT)
        model = run.learner.model()
        guesses = model.predict(inputs)
        assert guesses.shape == (len(inputs),), "predict gives one answer for each row"
        assert np.isfinite(guesses).all(), "an answer is not finite"
        if not run.source.classes:
            continue
        scores = model.scores(inputs)
        assert scores.shape == (len(inputs), len(run.source.classes)), "a score for each class"
        assert np.isfinite(scores).all(), "a score is not finite"
        chosen = scores[np.arange(len(inputs)), guesses]
        assert np.allclose(chosen, scores.max(axis=1)), "the best score is not the prediction's"
        if model.scores_are_shares:
            assert ((scores >= 0) & (scores <= 1)).all(), "set scores_are_shares = False"


def it_stops_at_the_same_step_however_it_is_driven(make: _Make) -> None:
    long = make()
    short = make()
    long.advance(3000)
    for _ in range(3000 // 6):
        short.advance(6)
    assert _state(long) == _state(short)


def it_learns_and_reports_what_it_predicts(make: _Make) -> None:
    run = make()
    run.advance(6000)
    result = json.loads(json.dumps(report(run, 0), allow_nan=False))
    points = run.source.points(run.position)
    right = (run.learner.predict(points.inputs) == points.labels)[points.parts == Part.TRAIN]
    assert result["train_accuracy"] == right.mean(), "measure and predict disagree"
    # A rule may never settle on data that it cannot separate, so go by its typical score.
    scores = [point.scores["train_accuracy"] for point in run.curve_so_far()[-9:] if point.step]
    assert statistics.median(scores) > 0.72, "it hardly learns"


def _draw(runs: list[Run], backend: Backend | None) -> None:
    options = PictureOptions((1024, 640))
    if backend is None:
        assert Picture(runs, options).png
        return
    from learnscope.ui.pictures.studio import studio  # slow to import

    with studio(backend, runs, options) as taking:
        taking.draw()


_ALWAYS = (
    one_long_advance_equals_many_short_ones,
    a_snapshot_is_the_whole_state,
    it_rewinds_and_saves_exactly,
    models_and_explanations_do_not_change_afterwards,
    a_step_shows_its_arithmetic_and_its_code,
    its_scores_agree_with_its_predictions,
)
_ON_TABLES = (
    it_stops_at_the_same_step_however_it_is_driven,
    it_learns_and_reports_what_it_predicts,
)
