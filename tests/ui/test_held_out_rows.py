"""The drawing tools reach only training rows, and a drawing outlasts reopening its table."""

import numpy as np
import pygame
import pytest
from builders import run_of
from driver import driving

from learnscope.base.errors import InputError
from learnscope.data.edits import Row
from learnscope.data.prepared import Part
from learnscope.runs.events import EditRows
from learnscope.runs.opening import open_runs
from learnscope.runs.saving import save
from learnscope.workbench.editing.session import Session
from learnscope.workbench.lessons.writing import write_lesson


def held_out(points):
    rows = points.parts != Part.TRAIN
    return points.ids[rows].tolist(), points.inputs[rows].tolist(), points.labels[rows].tolist()


def is_as_in_the_data(side):
    prepared = side.start.prepared
    rows = np.flatnonzero(prepared.parts != Part.TRAIN)
    wanted = rows.tolist(), prepared.inputs[rows].tolist(), prepared.dataset.labels[rows].tolist()
    return len(rows) > 0 and held_out(side.points) == wanted


def sweep(app, plot=0):
    """To and fro, over the middle of a plot."""
    rect = app.cameras[plot].rect.inflate(-20, -80)
    ends = [(x, rect.centery + dy) for dy in (-40, 0, 40) for x in (rect.left, rect.right)]
    app.drag(*ends)


@pytest.mark.parametrize("kind", ["perceptron", "network", "tree"])
@pytest.mark.parametrize("keys", [(), ("c",), ("c", "x")])
def test_the_eraser_takes_only_training_points_and_says_why(kind, keys):
    with driving("moons", {"model.kind": kind, "data.validation_share": 0.1}) as app:
        before = app.side.rows(Part.TRAIN)
        app.press(*keys, "e")
        sweep(app)
        assert "Held-out points, the pale ones, cannot be moved" in app.shown
        for side in app.frame.sides:
            assert side.rows(Part.TRAIN) < before - 20 and is_as_in_the_data(side)


def test_a_held_out_point_cannot_be_dragged():
    with driving("moons", {"data.points": 40, "data.test_share": 0.3}) as app:
        dataset, rows = app.side.start.prepared.dataset, app.side.start.prepared.rows
        app.drag(app.at(*dataset.values[rows[Part.TEST][0]]), app.at(0, 1))
        assert (
            not app.side.events
            and app.state.display.view is None
            and "Held-out points" in app.shown
        )
        app.press("escape")
        app.drag(app.at(*dataset.values[rows[Part.TRAIN][0]]), app.at(0, 1))
        assert app.side.events and "Held-out points" not in app.shown


def test_drawing_over_a_curve_leaves_its_test_points():
    with driving("curve", {"data.test_share": 0.3}) as app:
        app.press("b")
        app.drag(app.at(-0.8, 0), app.at(0.8, 0))
        assert None in app.side.events[-1][1].rows.values() and is_as_in_the_data(app.side)


def test_an_edit_aimed_at_a_row_that_has_since_been_held_out_is_refused():
    session = Session([run_of(data_source="iris")])
    with pytest.raises(InputError, match="Held-out"):
        session.edit({int(session.run.start.prepared.rows[Part.TEST][0]): None})


@pytest.mark.parametrize("source", ["iris", "moons"])
@pytest.mark.parametrize(
    "change", [{"seed": 1}, {"data.test_share": 0.6}, {"data.validation_share": 0.3}]
)
def test_an_edited_row_is_put_back_when_it_comes_to_be_held_out(source, change):
    with driving(source) as app:
        app.press("c", "e")
        sweep(app)
        app.press("escape", "b")
        app.drag(app.cameras[0].rect.center)
        edited = app.side.points.ids.tolist()
        app.state.commands.change(change)
        app.settle()
        for side in app.frame.sides:
            assert is_as_in_the_data(side) and side.points.ids[-1] < 0
        if (source, *change) != ("moons", "seed"):  # which makes other rows altogether
            assert "now held out" in app.shown and None in app.side.start.edits.values()
        app.press("ctrl+z")
        assert app.side.points.ids.tolist() == edited


def test_a_lesson_saved_with_erased_rows_spares_the_test_rows_of_another_seed(tmp_path):
    run, path = run_of(data_source="iris"), tmp_path / "erased.toml"
    erased = run.start.prepared.rows[Part.TRAIN][::2].tolist()
    run.apply(EditRows(dict.fromkeys(erased)))
    write_lesson([run], "plot", [], path)
    assert list(open_runs(str(path), {})[0].edits) == erased
    (other,) = open_runs(str(path), {"seed": 1})
    assert other.edits and (other.start.prepared.parts[list(other.edits)] == Part.TRAIN).all()


def test_files_that_already_edit_test_rows_open_whole(tmp_path):
    run = run_of(data_source="iris")
    gone, moved = run.start.prepared.rows[Part.TEST][:2].tolist()
    edits = {gone: None, moved: Row({run.start.prepared.dataset.features[0]: 9.0}, 0)}
    run.apply(EditRows(edits))
    save([run.record()], tmp_path / "old.lsrun")
    write_lesson([run], "plot", [], tmp_path / "old.toml")
    for name in ("old.lsrun", "old.toml"):
        assert open_runs(str(tmp_path / name), {})[0].edits == edits
    with driving(tmp_path / "old.lsrun") as app:
        app.press("r")
        assert app.side.start.edits == edits


ROWS = [f"{at}.5,{'mn'[at % 2]},{'pq'[at > 5]}" for at in range(12)]


def write_table(path, rows):
    path.write_text("\n".join(["size,shade,kind", *rows]))


def reopen(app, path):
    app.send(pygame.DROPFILE, file=str(path))
    app.settle()
    app.press("return")


def test_reopening_a_table_keeps_what_was_drawn_on_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_table(path := tmp_path / "mine.csv", ROWS)
    with driving("mine.csv", {"data.test_share": 0}) as app:
        app.press("return", "b", "b")
        app.drag(app.at(3, 1))
        app.state.player.send(lambda session: session.edit({4: None}))
        app.settle()
        before = app.side.points
        reopen(app, path)
        assert app.side.points.ids.tolist() == before.ids.tolist()
        assert app.side.points.inputs.tolist() == before.inputs.tolist()

        # A new first row brings a class and a category that both sort first.
        write_table(path, ["20.5,a,a", *ROWS])
        reopen(app, path)
        dataset, edits = app.side.start.prepared.dataset, app.side.start.edits
        assert edits.keys() == {-1, 5} and dataset.values[5, 0] == 4.5
        assert dataset.classes[edits[-1].label] == "q"
        assert dataset.columns[1].categories[int(edits[-1].cells["shade"])] == "n"

        write_table(path, [row.replace("q", "r") for row in ROWS])
        reopen(app, path)
        assert app.side.start.edits == {4: None} and "Dropped 1 edit" in app.shown


def test_another_table_does_not_get_the_drawing(tmp_path):
    for name in ("mine.csv", "other.csv"):
        write_table(tmp_path / name, ROWS)
    with driving(tmp_path / "mine.csv") as app:
        app.press("return", "b")
        app.drag(app.at(3, 1))
        reopen(app, tmp_path / "other.csv")
        assert app.setting("data.source").endswith("other.csv") and not app.side.start.edits


def test_restarting_in_python_leaves_no_edit_on_a_held_out_row():
    run = run_of(data_source="iris")
    run.apply(EditRows(dict.fromkeys(run.start.prepared.rows[Part.TRAIN][:40].tolist())))
    again = run.restarted(run.experiment.changed({"seed": 1}))
    assert 0 < len(again.edits) < 40
    assert (again.start.prepared.parts[list(again.edits)] == Part.TRAIN).all()
