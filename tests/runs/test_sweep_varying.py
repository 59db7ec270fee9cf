import pytest

from learnscope.runs.spreadsheet import as_text
from learnscope.runs.sweep.varying import from_cell, parse_variations, to_cell


@pytest.mark.parametrize(
    ("option", "values"),
    [
        ("model.hidden=[4],[8, 8],[],3", [[4], [8, 8], [], [3]]),
        ("training.update=+=,=", ["+=", "="]),
        ("training.update==,+=", ["=", "+="]),
        ("training.learning_rate=1e-5, .5, 1.0", [1e-5, 0.5, 1]),
        ("model.bias=true,false", [True, False]),
        ("""data.label="a,b",'c,[d',1.50""", ["a,b", "c,[d", "1.50"]),
        ("data.label=O'Brien,d'Arc", ["O'Brien", "d'Arc"]),
        ("""data.label="'=x",=x," x",'"x"'""", ["'=x", "=x", " x", '"x"']),
        ('data.features=[a,b],["c,d"],e', [["a", "b"], ["c,d"], ["e"]]),
    ],
)
def test_values_are_read_as_typed_and_survive_the_file(option, values):
    ((key, found),) = parse_variations([option]).items()
    assert found == values
    cells = [to_cell(key, value) for value in found]
    assert [from_cell(key, cell) for cell in cells] == values
    assert [from_cell(key, as_text(cell)) for cell in cells] == values


@pytest.mark.parametrize(
    ("key", "theirs", "ours"),
    [("training.learning_rate", "1.00E-05", "1e-05"), ("model.bias", "TRUE", "true")],
)
def test_a_spreadsheets_spelling_is_the_same_value(key, theirs, ours):
    assert to_cell(key, from_cell(key, theirs)) == ours
