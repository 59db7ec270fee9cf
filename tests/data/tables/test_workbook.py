from pathlib import Path

import numpy as np
import pytest

from learnscope.base.errors import InputError
from learnscope.data.tables.reader import read_table
from learnscope.data.tables.settings import TableSettings

WORKBOOKS = Path(__file__).parent / "workbooks"
SURVEY = (WORKBOOKS / "survey.xlsx").read_bytes()
"""Its sheets: a cover, a hidden one, a titled table at B4, and one for each test below."""


def test_reads_the_first_visible_table(read, load):
    reading, data = read(SURVEY).reading, load(SURVEY)
    assert (reading.sheet, reading.encoding, reading.delimiter) == ("Birds", None, None)
    assert reading.sheets == ("Cover", "Hidden", "Birds", "Typos", "Empty", "Typed", "Far")
    assert data.features == ("mass", "span", "share", "seen", "ringed")
    # Text cells with decimal commas must not make the stored 1.234 into a thousand.
    np.testing.assert_array_equal(
        data.values[:, :3].T,
        [[1.234, 2.125, np.nan, 4], [1.5, 2.5, 3.25, 4], [0.25, 0.5, 0.073, 1]],
    )
    assert data.columns[3].categories == ("2024-05-01", "2024-05-02")
    assert data.columns[4].categories == ("FALSE", "TRUE")
    assert (data.classes, data.labels.tolist()) == (("0", "1"), [0, 1, 1, 0])


def test_numbers_typed_as_text_follow_the_rest_of_the_sheet(load):
    assert load(SURVEY, sheet="Typed").values.tolist() == [[1.5, 1400], [2.5, 700]]


def test_stored_numbers_are_shown_and_spelled_as_they_are(read, load):
    assert read(SURVEY).preview[0][0] == "1.234"
    assert load(SURVEY, label="mass", task="classify").classes == ("1.234", "2.125", "4")


def test_a_decimal_setting_leaves_stored_numbers_alone(load):
    assert load(SURVEY, decimal="comma").values[0, :2].tolist() == [1.234, 1.5]


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ("Typos", "Row 5, column 'x' holds 'three'"),
        ("Empty", "empty"),
        ("Far", "too many cells"),
        ("Bird", "mean 'Birds'"),
    ],
)
def test_refusals(load, sheet, message):
    with pytest.raises(InputError, match=message):
        load(SURVEY, sheet=sheet)


@pytest.mark.parametrize("name", ["merged-and-formulas.xlsx", "merged.ods"])
def test_each_merged_cell_has_the_value_and_a_merged_title_stays_a_title(load, name):
    data = load((WORKBOOKS / name).read_bytes())
    assert data.features == ("site", "mass", "span")
    assert data.values.tolist() == [[0, 1, 2], [0, 3, 3], [0, 5, 6], [1, 7, 8], [1, 9, 10]]
    assert data.labels.tolist() == [0, 0, 1, 1, 0]


@pytest.mark.parametrize(
    ("name", "settings", "column"),
    [
        ("merged-and-formulas.xlsx", {"sheet": "Formulas"}, "kind"),
        ("merged-and-formulas.xlsx", {"sheet": "Formulas", "label": "x"}, "double"),
        ("formulas-stored-as-zero.xlsx", {}, "double"),
    ],
)
def test_formulas_that_were_never_worked_out_are_named(load, name, settings, column):
    with pytest.raises(InputError, match=f"{column!r} holds formulas with no stored values"):
        load((WORKBOOKS / name).read_bytes(), **settings)


def test_such_a_formula_in_a_row_of_totals_stops_nothing(load):
    assert len(load((WORKBOOKS / "merged-and-formulas.xlsx").read_bytes(), sheet="Total")) == 5


def test_a_damaged_workbook(save):
    for content in (SURVEY[:-200], b"not a workbook"):
        with pytest.raises(InputError, match="damaged"):
            read_table(save(content, "table.xlsx"), TableSettings())


def test_text_that_calls_itself_a_workbook(save):
    assert read_table(save("x\tkind\n1\ta\n", "export.xls"), TableSettings()).names == ("x", "kind")
