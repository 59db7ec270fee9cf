"""Python data and files go through one reader."""

import csv
import tracemalloc
import warnings
from decimal import Decimal

import numpy as np
import pandas
import pytest

from learnscope import InputError, Run

LABELS = (["lo"] * 4 + ["hi"] * 4) * 3


def outcome(data):
    """The types, values and notes, or the cause of a refusal."""
    with warnings.catch_warnings(action="ignore"):
        try:
            dataset = Run(data, kind="tree")._run.start.prepared.dataset
        except InputError as error:
            return str(error).partition(", but ")[2]
    columns = [(column, column.unit) for column in dataset.columns]
    return columns, str(dataset.values.tolist()), dataset.label, dataset.classes, dataset.notes


@pytest.mark.parametrize(
    "cells",
    [
        [1, 2, 3, "?", 11, 12, 13, 14],
        [1.5, 2, 3, "oops", 11, 12, 13, 14][::-1],
        ["1.5", " 2", "3", "NA", "11", "1,200.5", "13", "14"],
        ["1,5", "2,5", "3", "4", "11", "12", "13", "14"],
        [f"{n} min" for n in range(8)],
        [f"{n}0%" for n in range(8)],
        ["$5", "$6", "¥900", "$1"] * 2,
        ["Yes", "yes", "No", None] * 2,
        [True, False, False, None] * 2,
        [Decimal(n) / 8 for n in range(8)],
        [1, 2, float("inf"), 4] * 2,
        [2, 3, 4, "5more"] * 2,
        [0] * 4 + [1] * 4,
    ],
)
def test_the_same_cells_give_the_same_types_notes_and_refusals(cells, tmp_path):
    columns = {"id": list(range(24)), "x": cells * 3, "z": [1, 2, 3] * 8, "y": LABELS}
    with (tmp_path / "same.csv").open("w", newline="", encoding="utf-8") as stream:
        csv.writer(stream).writerows([columns, *zip(*columns.values(), strict=True)])
    expected = outcome(tmp_path / "same.csv")
    assert expected
    assert outcome(columns) == outcome(pandas.DataFrame(columns)) == expected


@pytest.mark.parametrize("number", [int, Decimal, str])
def test_a_question_mark_among_numbers_is_a_gap(number):
    cells = [*map(number, (1, 2, 3)), "?", *map(number, (11, 12, 13, 14))]
    run = Run({"x": cells * 3, "y": LABELS}, kind="tree").advance()
    assert run.predict({"x": [2.5, 12.5]}).tolist() == ["lo", "hi"]


@pytest.mark.parametrize(
    ("cells", "settings", "as_numbers"),
    [
        (("TRUE", "FALSE"), {}, [[1], [0]]),
        (("01234", "00750"), {"categories": ["x"]}, [[1234], [750]]),
    ],
)
def test_what_pandas_makes_of_a_file_gets_the_file_s_answers(cells, settings, as_numbers, tmp_path):
    path = tmp_path / "train.csv"
    path.write_text("x,y\n" + "{},a\n{},b\n".format(*cells) * 2)
    run = Run(path, kind="tree", **settings).advance()
    assert run.predict(pandas.read_csv(path)).tolist() == ["a", "b", "a", "b"]
    assert run.predict(as_numbers).tolist() == ["a", "b"]


def test_new_rows_that_the_model_cannot_know_are_named():
    run = Run({"x": [1, 2, 3, 4], "sky": ["sun", "rain"] * 2, "y": list("abab")}, kind="tree")
    with pytest.warns(UserWarning, match="'sky' holds 'snow', not seen"):
        run.predict({"x": [1], "sky": ["snow"]})
    with pytest.warns(UserWarning, match="'x' holds 900, far outside"):
        run.predict([[900, "sun"]])
    with pytest.raises(InputError, match="'sky' holds numbers"):
        run.predict([[1, 0], [2, 1]])
    with pytest.raises(InputError, match="'x' holds 'many' at position 1"):
        run.predict([[1, "sun"], ["many", "sun"]])


def test_a_category_that_pandas_takes_for_a_gap_is_named(tmp_path):
    (tmp_path / "t.csv").write_text("age, patrons, wait\n" + "1, None, no\n1, Some, yes\n" * 2)
    run = Run(tmp_path / "t.csv", kind="tree").advance()
    assert run.predict(pandas.read_csv(tmp_path / "t.csv")).tolist() == ["no", "yes"] * 2
    with pytest.warns(UserWarning, match="'patrons'.*'None', which pandas reads as a gap"):
        run.predict(pandas.read_csv(tmp_path / "t.csv", skipinitialspace=True))


def test_durations_are_seconds_and_masked_values_are_gaps():
    frame = pandas.DataFrame({"x": pandas.to_timedelta([1, 2, None], "min"), "y": list("aba")})
    assert outcome(frame)[1] == "[[60.0], [120.0], [nan]]"
    rows = np.ma.masked_equal([[1, 0], [-999, 1], [3, 0]], -999)
    assert outcome(rows)[1] == "[[1.0], [nan], [3.0]]"


def test_dates_are_left_out_as_in_a_file():
    days = pandas.date_range("2026-01-01", periods=12).repeat(2)
    frame = pandas.DataFrame({"when": days, "x": [1, 2, 3] * 8, "y": LABELS})
    with pytest.warns(UserWarning, match="Left out 'when': dates"):
        assert Run(frame).report()["features"] == ["x"]
    assert len(Run(frame, features=["x"]).predict(frame)) == 24


def test_a_frame_can_be_read_again_with_other_types():
    frame = pandas.DataFrame({"x": [1, 2, 3] * 8, "y": LABELS})
    run = Run(frame)
    frame.loc[:, "x"] = 7  # the run has its own copy
    as_words = run.restarted(categories=["x"])
    assert as_words.report()["inputs"] == ["x=1", "x=2", "x=3"]
    assert as_words.restarted(categories=None).report()["inputs"] == ["x"]


def test_labels_in_another_order_than_their_index_are_refused():
    frame = pandas.DataFrame({"x": np.arange(24) / 2, "y": LABELS})
    shuffled = frame.sample(frac=1, random_state=0)
    with pytest.raises(InputError, match="index"):
        Run(frame[["x"]], shuffled["y"])
    with pytest.raises(InputError, match="index"):
        Run({"x": frame["x"], "y": shuffled["y"]})
    assert Run(shuffled[["x"]], shuffled["y"]).report()["rows"] == 24


@pytest.mark.parametrize("labels", [[2**53, 2**53 + 1], ["3.1", "3.10"], ["+1", "-1"]])
def test_labels_that_floats_would_merge_or_rewrite_come_back_whole(labels):
    assert Run([[0], [1]], labels, kind="tree").advance().predict([[0], [1]]).tolist() == labels


def test_many_rows_of_many_categories_are_predicted_in_pieces():
    towns = np.array([f"t{n}" for n in range(500)])
    run = Run({"town": np.tile(towns, 3), "y": np.tile(["a", "b"], 750)}, test_share=0)
    expected = run.advance(3000).predict({"town": towns})
    tracemalloc.start()
    answers, scores = (ask({"town": np.tile(towns, 100)}) for ask in (run.predict, run.scores))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (answers == np.tile(expected, 100)).all() and scores.shape == (50_000, 2)
    assert peak < 50_000 * 500 * 8 / 2
