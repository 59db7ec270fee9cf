"""Opening the link to a run gives that very run."""

from contextlib import suppress

import pytest
from builders import dotted, run_of, state_of
from harness import amount
from hypothesis import given, settings
from hypothesis import strategies as st

from learnscope.base.errors import InputError
from learnscope.data.edits import Row
from learnscope.data.prepared import Part
from learnscope.models.learner import Until
from learnscope.models.registry import KINDS
from learnscope.models.trees.learner import ChooseSplit
from learnscope.runs.loading import from_bytes
from learnscope.runs.saving import as_bytes
from learnscope.workbench.editing.session import Session
from learnscope.workbench.links.link import Look
from learnscope.workbench.links.reading import read_link
from learnscope.workbench.links.replaying import runs_of
from learnscope.workbench.links.writing import write_fragment
from learnscope.workbench.playback.frame import frame_of

LEARNERS = [name for name, kind in KINDS.items() if not kind.needs_code]
NUMBERS = st.floats(-3, 3)
CHANGES = [
    {"training.learning_rate": 1 / 3},
    {"training.update": "="},
    {"training.batch_size": 3},
    {"data.label_noise": 0.1},
    {"data.slope": -0.7},
    {"seed": -5},
    {"data.scale": "none"},
    {"model.kind": "tree"},
    {"model.kind": "pocket"},
    {"model.kind": "network"},
]
DEEDS = st.tuples(
    st.sampled_from("step step back change draw move erase sample weights split compare".split()),  # noqa: SIM905
    st.integers(0, 39),
    NUMBERS,
)


def link_to(session):
    return "https://example.org/ml/index.html#" + write_fragment(frame_of(session), Look())


def all_about(run):
    history = run.history
    return (
        state_of(run),
        run.status,
        run.experiment.values,
        list(run.edits.items()),
        history.events,
        history.head,
        run.source.points(run.position).inputs.tobytes(),
    )


def assert_reopens(session):
    opened = runs_of(read_link(link_to(session)))
    assert list(map(all_about, opened)) == list(map(all_about, session.runs))
    for mine, theirs in zip(session.runs, opened, strict=True):
        mine.advance(50, Until.LIMIT)
        theirs.advance(50, Until.LIMIT)
        assert state_of(mine) == state_of(theirs)


def do(session, deed, count, number):
    run = session.run
    prepared = run.start.prepared
    numeric = [column.name for column in prepared.dataset.columns if column.categories is None]
    row = Row(dict(zip(numeric, (number, number / 7), strict=False)), count % 2)
    existing = int(prepared.rows[Part.TRAIN][count % 5])
    is_fixed = not run.experiment.data.streams
    if deed == "step":
        session.advance(count, Until.LIMIT)
    elif deed == "back":
        session.seek(session.step - count)
    elif deed == "change" and CHANGES[count % len(CHANGES)].keys() <= run.experiment.values.keys():
        session.change(CHANGES[count % len(CHANGES)])
    elif deed == "draw" and is_fixed:
        session.edit({}, drawn=[row])
    elif deed in ("move", "erase") and is_fixed:
        session.edit({existing: row if deed == "move" else None})
    elif deed == "sample" and "model.weights" in run.experiment.values:
        session.train_on(row)
    elif deed == "weights" and "model.weights" in run.experiment.values:
        session.type_weights([[number, 0.1, -1 / 3]])
    elif deed == "split":
        session.apply(ChooseSplit(count % 2), then_step=True)
    elif deed == "compare":
        session.toggle_compare()


@pytest.mark.parametrize("kind", LEARNERS)
@settings(max_examples=amount(6, 300))
@given(source=st.sampled_from(["line", "moons", "xor"]), deeds=st.lists(DEEDS, min_size=4))
def test_whatever_was_done_to_a_run_travels(kind, source, deeds):
    session = Session([run_of(data_source=source, model_kind=kind, model_trees=3)])
    for deed in deeds:
        with suppress(InputError):  # as when a split is chosen for a network
            do(session, *deed)
    assert_reopens(session)


@pytest.mark.parametrize(
    "chosen",
    [
        {"data_source": "penguins", "model_kind": "network"},
        {"data_source": "iris", "data_features": ["petal_length_cm", "sepal_width_cm"]},
        {"data_source": "curve"},
        {"data_source": "tennis", "model_kind": "tree"},
        {"data_source": "mnist-sample", "model_hidden": [4]},
        {"model_kind": "delta", "training_learning_rate": 1e30},
    ],
    ids=["table defaults", "names", "regression", "a lesson's name", "images", "diverged"],
)
def test_other_data_and_endings_travel(chosen):
    session = Session([run_of(**chosen)])
    session.advance(20, Until.LIMIT)
    assert_reopens(session)


def test_typed_weights_and_a_chosen_split_travel_on_two_sides():
    session = Session([run_of(data_source="moons", model_kind="network", model_hidden=[1])])
    session.toggle_compare()
    session.change({"model.kind": "tree"})
    session.apply(ChooseSplit(0, 0.1 + 0.2), then_step=True)
    session.select(0)
    session.advance(7, Until.LIMIT)
    session.type_weights([[0.1, 0.2, 1 / 3], [-1.5, 1e-9]])
    session.advance(9, Until.LIMIT)
    session.seek(3)
    assert [len(run.history.events) for run in session.runs] == [1, 1]
    assert_reopens(session)


def test_a_saved_run_keeps_the_defaults_that_it_was_made_with():
    run = run_of(data_source="moons")
    old = run.experiment.defaults | dotted({"training_learning_rate": 0.5})
    run = run.restarted(type(run.experiment)(run.experiment.given, old))
    session = Session(from_bytes(as_bytes([run.record()]), None))
    assert "training.learning_rate=0.5" in link_to(session)
    assert_reopens(session)


def test_a_plain_run_has_a_link_that_can_be_read():
    session = Session([run_of(data_source="moons", model_kind="network", model_hidden=[4, 2])])
    session.advance(12, Until.LIMIT)
    assert link_to(session).partition("#")[2] == (
        "what=moons&v=1&seed=0&model.kind=network&model.hidden=%5B4,2%5D&step=12&end=1"
    )


def test_points_travel_while_they_wait_for_a_fixed_set():
    session = Session([run_of(data_points=20)])
    session.edit({}, drawn=[Row({"x": 0.5, "y": 0.1}, 1)])
    session.change({"data.points": None})
    assert session.run.edits
    assert_reopens(session)
