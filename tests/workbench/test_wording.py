import pytest

from learnscope.base.errors import InputError
from learnscope.workbench.text.wording import equation, fixed, parse_cell, parse_number, percent


@pytest.mark.parametrize(
    ("weights", "text"),
    [
        ((-0.278, 0.054, 0.113), "y = 5.148x − 2.093"),
        ((1, 0, -1), "x = 1"),
        ((1, 1e-12, 0), "x = 0"),
        ((0, 0, 1), "No boundary"),
        ((0, 0, 0), "No boundary"),
        ((0.00002, 1, -3), "y = −2e−5x + 3.000"),
    ],
)
def test_equation(weights, text):
    assert equation(*weights) == text


@pytest.mark.parametrize(
    ("value", "text"),
    [(-0.45, "−0.4500"), (-0.0, "0.0000"), (123.456, "123.46"), (4e-5, "4.0e−5"), (1e99, "1.0e99")],
)
def test_fixed(value, text):
    assert fixed(value) == text


def test_only_every_row_right_reads_as_100_percent():
    assert (percent(0.99996), percent(1)) == ("99.9%", "100%")


@pytest.mark.parametrize(
    ("text", "value"), [(" −0.5 ", -0.5), ("0,001", 0.001), ("1e-3", 0.001), ("20%", 20)]
)
def test_numbers_as_people_type_them(text, value):
    assert parse_number(text) == value


@pytest.mark.parametrize("text", ["", "abc", "nan", "1e999", "1,000"])
def test_what_is_not_clearly_a_number_is_refused(text):
    with pytest.raises(InputError):
        parse_number(text)


@pytest.mark.parametrize(
    ("text", "value"), [("76 %", 0.76), ("5,0", 5), ("1.234", 1.234), ("$3", 3)]
)
def test_a_typed_cell_means_what_it_would_in_a_table(text, value):
    assert parse_cell(text) == value
