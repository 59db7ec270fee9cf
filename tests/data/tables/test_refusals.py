"""Bad input gets a message that names the cause, the place and the fix."""

import gzip

import numpy as np
import pytest

from learnscope.base.errors import InputError
from learnscope.data.dataset import MAX_COLUMNS, MAX_ROWS
from learnscope.data.tables import files
from learnscope.data.tables.reader import read_table
from learnscope.data.tables.settings import TableSettings

GOOD = "x,y,kind\n1.5,2,a\n2.5,3,b\n3.5,4,a\n4.5,5,b\n"
REFUSED = {
    "empty": (b"", {}, "empty"),
    "blank": (" \n,,\n", {}, "empty"),
    "header only": ("x,y,kind\n", {}, "no data"),
    "picture": (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), {}, "binary data"),
    "web page": ("<!DOCTYPE html><table></table>", {}, "HTML"),
    "cut-off workbook": (b"PK\x03\x04 and no more", {}, "damaged"),
    "one column": ("x\n1\n2\n", {}, "only one column.*data.delimiter"),
    "short row": (GOOD + "\n5,a\n", {}, "Row 7 has 2 cells, but the header has 3"),
    "long row": (GOOD + "5,6,7,a\n", {}, "Row 6 has 4 cells"),
    "open quote": (GOOD + '5,6,"a\n6,7,b\n', {}, "Row 6 has a quote"),
    "comma in doubt": (
        'x,k\n7,a\n"1,234",b\n',
        {},
        "Row 3, column 'x' holds '1,234'.*data.decimal",
    ),
    "point in doubt": ("x;k\n1.234;a\n7;b\n", {}, "Row 2, column 'x' holds '1.234'.*data.decimal"),
    "mixed marks": (GOOD + '"5,5",6,a\n', {}, "Row 6, column 'x' holds '5,5'.*decimal point"),
    "wrong mark": (GOOD, {"decimal": "comma"}, "Row 2, column 'x' holds '1.5'.*data.decimal"),
    "stray word": (GOOD + "5,six,a\n", {}, "Row 6, column 'y' holds 'six'.*data.numbers"),
    "underscore": (GOOD + "5,1_2,a\n", {}, "Row 6, column 'y' holds '1_2'"),
    "infinity": (GOOD + "-inf,6,a\n", {}, "Row 6, column 'x' holds '-inf'"),
    "huge": (GOOD + "1e51,6,a\n", {}, "Row 6, column 'x' holds '1e51'"),
    "unknown encoding": (GOOD, {"encoding": "klingon"}, "'klingon'.*data.encoding"),
    "not for text": (GOOD, {"encoding": "zlib"}, "'zlib'.*data.encoding"),
    "wrong encoding": (b"x,k\n1,\xe9\n", {"encoding": "utf-8"}, "not valid utf-8.*data.encoding"),
    "unknown column": (GOOD, {"categories": ("knd",)}, "data.categories.*Did you mean 'kind'"),
    "two types": (GOOD, {"categories": ("x",), "numbers": ("x",)}, "both"),
    "LIBSVM": ("+1 1:0.5 2:1 3:1\n-1 1:0.2 3:-1\n", {}, "LIBSVM"),
    "LIBSVM with comments": ("# made\n3 qid:1 1:1e-3 # first\n2\n", {}, "LIBSVM"),
    "cut-off gzip": (gzip.compress(GOOD.encode())[:-9], {}, "gzip file is damaged"),
    "ARFF with no rows": ("@relation r\n@attribute x real\n", {}, "@data"),
    "ARFF of another type": ("@relation r\n@attribute x relational\n", {}, "Row 2 declares"),
    "sparse past the end": ("@attribute x real\n@data\n{1 5}\n", {}, "Row 3 must hold pairs"),
    "two currencies": ("x,k\n$5,a\n$6,b\n¥900,a\n", {}, "Row 4.*'¥900'.*amounts in \\$"),
    "a lone per cent": ("x,k\n50,a\n60,b\n95%,a\n", {}, "Row 4.*'95%'.*plain numbers"),
    "too wide": ("1," * MAX_COLUMNS + "a\n", {}, "more than 2,000 columns"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_names_the_cause(load, case):
    content, settings, message = REFUSED[case]
    with pytest.raises(InputError, match=f"^table.csv: .*{message}"):
        load(content, **settings)


def test_a_path_that_is_no_file(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        read_table(tmp_path / "gone.csv", TableSettings())
    with pytest.raises(InputError, match="folder"):
        read_table(tmp_path, TableSettings())


def test_a_gzip_file_is_measured_as_it_unpacks(load, monkeypatch):
    monkeypatch.setattr(files, "MAX_BYTES", 1_000)
    with pytest.raises(InputError, match="The table is over"):
        load(gzip.compress(b"1,a\n" * 251))
    assert len(load(gzip.compress(b"1,a\n" * 250))) == 250


def test_too_many_rows_are_refused_before_any_is_read(save):
    shares = []
    with pytest.raises(InputError, match="more than 5,000,000 rows"):
        read_table(save("1,a\n" * (MAX_ROWS + 1000)), TableSettings(), shares.append)
    assert shares == [0]


def test_a_stray_word_matters_only_if_its_column_is_used(read, load):
    text = GOOD + "5,six,a\n"
    assert list(read(text).faults) == ["y"]
    assert load(text, features=("x",)).values.ravel().tolist() == [1.5, 2.5, 3.5, 4.5, 5]


def test_both_fixes_for_a_stray_word_work(load):
    text = GOOD + "5,six,a\n6,10,b\n"
    as_numbers = load(text, numbers=("y",))
    np.testing.assert_array_equal(as_numbers.values[:, 1], [2, 3, 4, 5, np.nan, 10])
    assert "1 such cell counted as missing" in as_numbers.notes[0]
    as_words = load(text, categories=("y",), features=("y",))
    assert as_words.columns[0].categories == ("2", "3", "4", "5", "10", "six")


def test_a_common_word_does_not_make_measurements_into_categories(load):
    rows = "".join(f"{n / 7 if n % 2 else 'unknown'},a\n" for n in range(1, 100))
    with pytest.raises(InputError, match="Row 3, column 'x' holds 'unknown'"):
        load("x,kind\n" + rows)


def test_a_few_numbers_and_a_common_word_are_categories_with_a_note(load):
    data = load("doors,kind\n" + "2,a\n3,b\n4,a\n5more,b\n" * 5)
    assert data.columns[0].categories == ("2", "3", "4", "5more")
    assert "because of '5more'" in data.notes[0]


def test_a_cell_in_another_unit_is_named(load):
    with pytest.raises(InputError, match="Row 32, column 'mass' holds '500 g'"):
        load("mass,kind\n" + "".join(f"{n} kg,a\n" for n in range(30)) + "500 g,b\n")


def test_mixed_units_are_categories_with_a_note(load):
    data = load("mass,kind\n" + "".join(f"{n % 6} {'kg'[n % 2 :]},{n % 3}\n" for n in range(20)))
    assert data.columns[0].categories and "its units differ" in data.notes[0]


def test_a_number_without_its_percent_sign_is_refused(load):
    text = "present,kind\n98 %,a\n0,b\n57 %,a\n60 %,b\n"
    assert load(text).values.ravel().tolist() == [0.98, 0, 0.57, 0.6]
    with pytest.raises(InputError, match=r"Row 6, column 'present' holds '95'.*per cent"):
        load(text + "95,a\n")


def test_inf_may_be_a_word(load):
    assert load("x,unit\n1,Inf\n2,Art\n3,Inf\n").classes == ("Art", "Inf")


def test_a_fault_deep_in_a_file_is_located(load):
    with pytest.raises(InputError, match="Row 9,003, column 'x' holds 'oops'"):
        load("x,kind\n\n" + "1.5,a\n" * 9_000 + "oops,b\n2,a\n")


def test_progress_rises_to_one_and_can_cancel(save):
    path, shares = save("x,kind\n" + "1.5,a\n" * 20_000), []
    read_table(path, TableSettings(), shares.append)
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 1)
    assert max(np.diff(shares)) < 0.15

    def cancel(share):
        if share > 0.2:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        read_table(path, TableSettings(), cancel)
