import numpy as np
import pytest

from learnscope.base.errors import InputError
from learnscope.base.progress import unwatched
from learnscope.data.dataset import Column, Dataset
from learnscope.data.tables.grid import read_grid
from learnscope.data.tables.matching import match_columns
from learnscope.data.tables.raw_rows import Expected
from learnscope.data.tables.settings import TableSettings

MODEL = (Column("mass"), Column("sky", ("rain", "sun")), Column("doors", ("2", "5more")))


def read_for_model(path, columns, settings=TableSettings()):  # noqa: B008
    grid = read_grid(path, settings, unwatched, Expected(frozenset(c.name for c in columns)))
    trained = Dataset("", columns, np.ones((1, len(columns))), "label", ("a",), np.zeros(1))
    return match_columns(grid, trained, settings, TableSettings())


def test_matches_by_name_and_reads_with_the_models_types(save):
    text = "Title\nwho;doors;sky;mass\nAl;2;sun;1,5\n\nBo;2,0;snow;?\nCy;;rain;3\n"
    matched = read_for_model(save(text), MODEL)
    nan = np.nan
    np.testing.assert_array_equal(matched.values, [[1.5, 1, 0], [nan, nan, 0], [3, 0, nan]])
    assert "Column 'sky' holds 'snow', not seen in training" in matched.notes[-1]


def test_one_row_with_no_header_keeps_its_positions(save):
    model = (Column("column1", ("a", "b")), Column("column2"), Column("column3", ("x", "y")))
    np.testing.assert_array_equal(read_for_model(save("b,,y\n"), model).values, [[1, np.nan, 1]])


def test_units_and_letter_case_are_read_as_in_training(save):
    model = Column("mass", unit="kg"), MODEL[1]
    with pytest.raises(InputError, match="'2 g', but the model needs a number in kg"):
        read_for_model(save("sky,mass\nsun,2 g\n"), model)
    matched = read_for_model(save("sky,mass\nSUN,1.5 kg\nRain,2 kg\n"), model)
    assert matched.values.tolist() == [[1.5, 1], [2, 0]]


def test_a_saved_category_may_still_have_its_apostrophe(save):
    model = (Column("sign", ("'+ve", "'-ve")),)
    assert read_for_model(save("sign\n'-ve\n+ve\n"), model).values.ravel().tolist() == [1, 0]


def test_one_column_is_enough(save):
    matched = read_for_model(save("sky\nsun\nrain\nsun\n"), MODEL[1:2])
    assert matched.values.ravel().tolist() == [1, 0, 1]


def test_a_last_row_with_one_cell_filled_is_still_a_row(save):
    matched = read_for_model(save("sky,mass\nsun,1\nrain,\n"), MODEL[:2])
    np.testing.assert_array_equal(matched.values, [[1, 1], [np.nan, 0]])


def test_settings_settle_a_doubtful_mark(save):
    path = save("mass;who\n1,234;Al\n")
    with pytest.raises(InputError, match=r"data\.decimal"):
        read_for_model(path, MODEL[:1])
    assert read_for_model(path, MODEL[:1], settings=TableSettings(decimal="comma")).values == 1.234


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Mas,sky,doors\n1,sun,2\n", "needs 'mass'.*Did you mean 'Mas'"),
        ("1,sun,2\n3,sun,2\n", "Add a first row that names them"),
        ("mass,sky,doors\nheavy,sun,2\n", "Row 2, column 'mass' holds 'heavy'"),
        ("mass,sky,doors\ninf,sun,2\n", "Row 2, column 'mass' holds 'inf'"),
    ],
)
def test_refusals(save, text, message):
    with pytest.raises(InputError, match=message):
        read_for_model(save(text), MODEL)
