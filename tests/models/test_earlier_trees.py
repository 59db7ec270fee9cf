"""Trees and forests saved in format 3, part-grown on synthetic rows with gaps.

Beside them is what the release that saved them predicted at every step, to the end.
"""

import json
from itertools import product
from pathlib import Path

import numpy as np
import pytest

from learnscope.models.trees.split_analysis import SplitAnalysis
from learnscope.runs.loading import load
from learnscope.runs.report import report
from learnscope.runs.saving import save

FIXTURES = Path(__file__).parent.parent / "runs" / "fixtures"
ROWS = np.array(list(product((1, 6, 10, np.nan), (2, 12, np.nan), (0, 1, 2, np.nan))))


@pytest.fixture(params=["tree", "forest"])
def earlier(request):
    (run,) = load(FIXTURES / f"version-3-{request.param}-with-gaps.lsrun")
    return run, json.loads((FIXTURES / "version-3-with-gaps.json").read_text())[request.param]


def said(run):
    return "".join(map(str, run.predict(ROWS)))


def test_it_opens_as_it_was_saved(earlier):
    run, then = earlier
    assert run.step == then["saved_at"] and said(run) == then["predictions"][run.step]
    result = report(run, 0)
    assert result["importance"] == pytest.approx(then["importance"])
    assert any("larger branch" in note for note in result["notes"])


def test_it_grows_on_and_rewinds_as_it_did_even_when_saved_again(earlier, tmp_path):
    run, then = earlier
    run.seek(1)
    run.advance(1000)
    run.seek(1)
    save([run.record()], tmp_path / "again.lsrun")
    for one in run, load(tmp_path / "again.lsrun")[0]:
        assert one.history.head == len(then["predictions"]) - 1
        one.seek(0)
        for expected in then["predictions"]:
            assert said(one) == expected and not one.snapping
            one.advance(1)


def test_growing_it_afresh_lands_on_its_checkpoints(earlier):
    run, then = earlier
    fresh = type(run)(run.start)
    fresh.learner.restore(run.history.checkpoints[0].snapshot)
    for step, event in run.history.events:
        assert step == 0
        fresh.apply(event)
    fresh.advance(then["saved_at"])
    assert fresh.learner.is_at(run.history.checkpoints[-1].snapshot)


def test_a_restart_takes_the_new_rule_and_a_setting_keeps_the_old(earlier):
    run, then = earlier
    new = run.restarted(run.experiment)
    old = run.restarted(run.experiment.changed({"model.missing": "majority"}))
    for one in new, old:
        for _, event in run.history.events:
            one.apply(event)
        one.advance(1000)
    assert said(new) != said(old) == then["predictions"][-1]


def test_a_tree_of_an_earlier_forest_can_be_looked_into():
    (run,) = load(FIXTURES / "version-3-forest-with-gaps.lsrun")
    saved = run.history.checkpoints[-1].snapshot["tree1"]
    model = run.learner.model()
    tree = model.trees[1]
    assert tree.size.tolist() == saved.view("<i4")[:, 6].tolist()
    assert tree.gain.tolist() == pytest.approx(saved.view("<f8")[:, 7].tolist())
    drawn = [len(model.drawn_features(1, node)) for node in range(len(tree))]
    assert drawn == saved.view("<i4")[:, 7].tolist()
    assert SplitAnalysis(tree, 0).made.gain == tree.gain[0]
