"""What a step of a tree or forest shows: rows that add up, and the code that ran."""

import inspect
import math
import re

import numpy as np
import pytest
from builders import run_of
from pytest import approx

from learnscope.models.trees import bagging, id3, impurity, pruning


def values_of(step):
    return {row.name: row.value for row in step.rows()}


def worked_out(formula, values):
    """As a reader would, with a calculator."""
    for sign, python in {"×": "*", "−": "-", "^": "**", "log₂": "log2"}.items():
        formula = formula.replace(sign, python)
    return eval(formula, {"log2": math.log2}, values)


def test_the_first_split_of_play_tennis_has_the_textbooks_numbers():
    run = run_of(data_source="tennis", model_kind="tree", model_criterion="gain-ratio")
    run.advance(1)
    values = values_of(run.learner.explain())
    branches = sorted((values[f"rows_{at}"], values[f"impurity_{at}"]) for at in (1, 2, 3))
    assert np.array(branches) == approx(np.array([(4, 0), (5, 0.971), (5, 0.971)]), abs=1e-3)
    names = "impurity", "impurity_after", "gain", "split_information", "gain_ratio"
    assert [values[name] for name in names] == approx([0.940, 0.694, 0.247, 1.577, 0.156], abs=1e-3)


@pytest.mark.parametrize(
    ("settings", "formulas"),
    [
        ({"model_criterion": "gain"}, 2),
        ({"model_criterion": "gain-ratio"}, 4),
        ({"model_criterion": "gini"}, 2),
        ({"data_source": "curve"}, 2),
        ({"model_kind": "forest"}, 3),
    ],
)
def test_each_formula_gives_its_value_from_the_other_rows(settings, formulas):
    run = run_of(**{"data_source": "penguins", "model_kind": "tree"} | settings)
    for _ in range(6):
        run.advance(1)
        step = run.learner.explain()
        rows = [row for row in step.rows() if row.formula and row.name != "impurity"]
        assert len(rows) == formulas
        for row in rows:
            assert worked_out(row.formula, values_of(step)) == approx(row.value)


@pytest.mark.parametrize(
    ("settings", "first", "equation"),
    [
        ({"model_criterion": "gain"}, impurity.entropy, "−Σ p·log₂ p"),
        ({"model_criterion": "gini"}, impurity.gini, "1 − Σ p²"),
        ({"data_source": "curve"}, impurity.mean, r"Σ \(y − ȳ\)² / n"),
        ({"model_kind": "forest"}, bagging.grow_tree, "with replacement"),
    ],
)
def test_the_code_shown_is_that_of_the_criterion_in_use(settings, first, equation):
    code = run_of(**{"data_source": "iris", "model_kind": "tree"} | settings).learner.code()
    assert code[0] is first and id3.best_split in code and pruning.plan_cuts not in code
    assert re.search(equation, "".join(map(inspect.getsource, code)))


def test_pruning_comes_first_in_the_code_once_it_has_begun():
    run = run_of(data_source="moons", data_label_noise=0.2, model_kind="tree", model_prune=True)
    assert pruning.plan_cuts in run.learner.code()[1:]
    run.advance(10_000)
    assert run.learner.explain().action == "prune" and run.learner.code()[0] is pruning.plan_cuts
