"""Every learner beside every other, with either side in control, on every tab."""

from itertools import combinations_with_replacement

import pytest
from driver import driving

from learnscope.models.learner import Until
from learnscope.models.linear.own_rule import Rule
from learnscope.models.registry import KINDS
from learnscope.runs.run import Run
from learnscope.runs.start import begin_again
from learnscope.workbench.editing.adapting import agreeing

WIDE, NARROW = (1366, 768), (1024, 640)
DATA = {
    "a shape": ({"data.source": "moons", "data.points": 60}, WIDE),
    "categories and gaps": ({"data.source": "penguins"}, NARROW),
    "regression": ({"data.source": "curve"}, WIDE),
    "images": ({"data.source": "mnist-sample", "data.test_share": 0.9}, WIDE),
}


def pair_of(start, kinds):
    own = {"model.rule": Rule.of(lambda weights, inputs, label, rate: weights + label * inputs)}
    wanted = agreeing([start.experiment.changed(own | {"model.kind": kind}) for kind in kinds], 1)
    runs = [Run(begin_again(start, {}, experiment)) for experiment in wanted]
    for run in runs:
        run.advance(2, Until.LIMIT)
    return runs


def visit_every_tab(app):
    """Returns their names."""
    for page in app.state.display.pages:
        app.state.display.page = page
        app.settle()  # which fails if any card has a fault
        assert app.state.display.page == page and not app.state.messages.current
    return app.state.display.pages


@pytest.mark.parametrize("data", DATA)
def test_every_learner_beside_every_other(data):
    settings, size = DATA[data]
    with driving(changes=settings, size=size) as app:
        start = app.side.start
        kinds = [name for name in KINDS if app.side.classes or KINDS[name].regresses]
        for pair in combinations_with_replacement(kinds, 2):
            runs = pair_of(start, pair)
            app.state.player.open("Comparing", lambda runs=runs: runs, play=False)
            for in_control in pair:
                app.press("x")
                assert app.frame.comparing and app.side.experiment.kind_name == in_control
                assert len(visit_every_tab(app)) >= 3


@pytest.mark.parametrize("size", [WIDE, NARROW])
def test_a_tree_shows_its_split_beside_a_perceptron(size):
    with driving("iris", {"model.kind": "tree"}, size) as app:
        app.press("c")
        app.click("model.kind", "menu:Perceptron")
        app.press("space", "x", "right", "x")
        if "steps" in app.state.display.pages:
            app.press("p")
        split = app.frame.sides[0].explanation
        assert {"A: this step", "B: this step", "gain", split.name} <= set(app.texts)


@pytest.mark.parametrize("source", ["line", "tennis"])
@pytest.mark.parametrize("first", ["perceptron", "network", "tree"])
def test_switches_and_dialogs_outlast_a_change_of_side(source, first):
    with driving(source, {"model.kind": first}, WIDE) as app:
        app.press("c")
        for other in {"perceptron", "network", "forest"} - {first}:
            app.state.commands.change({"model.kind": other})
            for _ in "BA":  # each side switches on all that it has, and hands over
                app.state.display.show_only(
                    ["geometry", "neuron", "threshold", "inspect"], reset=False
                )
                app.press("right", "w")
                visit_every_tab(app)
                for dialog in ("a", "t", "ctrl+e"):
                    app.press(dialog, "escape")
                app.press("x")
            assert [side.experiment.kind_name for side in app.frame.sides] == [first, other]
