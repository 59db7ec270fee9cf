import numpy as np
import pytest

from learnscope.base.errors import InputError
from learnscope.data.tables import selection
from learnscope.data.tables.selection import select
from learnscope.data.tables.settings import TableSettings
from learnscope.data.tables.table import Table

SMALL = "x,sky,kind\n1,sun,10.0\n2,rain,2\n3,?,\n?,sun,-1\n"


def table_of(header, cell, rows=30):
    """One column to judge, beside a plain feature and a label."""
    return header + "".join(f"{cell(n)},{n % 4},{'ab'[n % 2]}\n" for n in range(rows))


def test_classes_are_sorted_as_numbers_and_unlabelled_rows_are_counted(load):
    data = load(SMALL)
    assert (data.classes, data.labels.tolist()) == (("-1", "2", "10.0"), [2, 1, 0])
    np.testing.assert_array_equal(data.values, [[1, 1], [2, 0], [np.nan, 1]])
    assert data.values.flags.c_contiguous
    assert data.labels.dtype == np.int32
    assert data.notes == ("Set aside 1 row with no value for 'kind' (empty, NA or the like).",)


def test_label_and_features_can_be_chosen(load):
    data = load(SMALL, label="sky", features=("kind", "x"))
    assert (data.classes, data.features) == (("rain", "sun"), ("kind", "x"))
    np.testing.assert_array_equal(data.values, [[10, 1], [2, 2], [-1, np.nan]])


def test_one_class_is_allowed(load):
    assert load("x,kind\n1,a\n2,a\n").classes == ("a",)


def test_a_dash_is_a_class_among_words(load):
    assert load("x,kind\n1,+\n2,-\n3,+\n4,-\n").classes == ("+", "-")


def test_letter_case_gives_way_to_the_commonest_spelling(load):
    text = "x,kind\n1,Yes\n2,yes\n3,NO\n4,No\n5,yes\n6,No\n7,yes.\n"
    data = load(text)
    assert (data.classes, data.labels.tolist()) == (("No", "yes"), [1, 1, 0, 0, 1, 0, 1])
    assert "'NO' counts as 'No'" in data.notes[0]
    assert load(text, categories=("kind",)).classes == ("NO", "No", "Yes", "yes", "yes.")


@pytest.mark.parametrize(
    "names",
    [("A", "a"), ("AA", "Aa", "aa"), ("CO", "Co"), ("XHXh", "XhXh"), ("AaBb", "Aabb", "aabb")],
)
def test_letter_case_counts_in_codes_and_genotypes(load, names):
    assert load("x,kind\n" + "".join(f"1.5,{name}\n" for name in names * 2)).classes == names


def test_a_measurement_is_no_label_unless_the_task_says_so(load):
    text = "kind,mass\n" + "".join(f"{'ab'[n % 2]},{n / 4}\n" for n in range(12))
    with pytest.raises(InputError, match=r"'mass' looks like a measurement.*perhaps 'kind'.*task"):
        load(text, label="mass")
    assert load(text, task="classify").classes[:3] == ("0.0", "0.25", "0.5")


@pytest.mark.parametrize(
    ("text", "settings", "message"),
    [
        (SMALL, {"label": "Kind"}, "no column 'Kind'.*Did you mean 'kind'"),
        (SMALL, {"features": ("zzz",)}, "The columns are 'x', 'sky', 'kind'"),
        (SMALL, {"features": ("x", "kind")}, "'kind' is the label"),
        (SMALL, {"features": ("x", "x")}, "twice"),
        (SMALL, {"features": ()}, "No feature is chosen"),
        ("x,kind\n1,\n2,\n", {}, "'kind' is empty"),
        ("id,kind\n1,a\n2,b\n", {}, "No feature is left"),
        ("k,m,id\na,u,1\nb,u,2\na,v,3\n", {}, "'id', only names the rows.*perhaps 'k', 'm'"),
        (table_of("m,y,k\n", str, 101), {"label": "m", "task": "classify"}, "more than 100"),
    ],
    ids=range(9),
)
def test_impossible_choices(load, text, settings, message):
    with pytest.raises(InputError, match=message):
        load(text, **settings)


@pytest.mark.parametrize(
    ("name", "cell", "left_out"),
    [
        ("PassengerId", lambda n: 900 + 7 * n, True),
        ("patient_id", lambda n: n // 1.2, True),
        ("No.", lambda n: n + 1, True),
        ("N°", lambda n: n + 1, True),
        ("when", lambda n: f"{n % 12 + 1}/09/2026", True),
        ("when", lambda n: f"2026-09-0{n % 3 + 1}", False),
        *(
            ("when", lambda n, form=form: form.format(n % 12 + 10), True)
            for form in (
                "{} Jan 2026",
                "{}-Jan-26",
                '"January {}th, 2026"',
                '"Sat, {} Jan 2026 10:30"',
                "{}. März 2026",
                "{} de enero de 2026",
                "{}.01.26",
                "{}-Jan",
                "Jan-{}",
                "13:{}:00",
                "2026年1月{}日",
            )
        ),
        ("when", lambda n: f"{n % 15 + 1} Jan 2026" if n else "unknown", True),
        ("Order date", lambda n: 46_000 + n % 12, True),
        ("date", lambda n: 20260101 + n % 12, True),
        ("update", lambda n: 46_000 + n % 12, False),
        ("street", lambda n: f"{n % 12} Oak Road", False),
        ("version", lambda n: f"1.{n % 12}.10", False),
        ("name", lambda n: f"fish {n}", True),
        ("notes", lambda n: "", True),
        ("x", lambda n: n + 1, False),
        ("acid", lambda n: n * n, False),
        ("index", lambda n: 1.5 + n / 100, False),
        ("store_id", lambda n: n % 3, False),
    ],
)
def test_identifiers_are_left_out_with_a_note(load, name, cell, left_out):
    text = table_of(f"{name},y,kind\n", cell)
    data = load(text)
    assert data.features == (("y",) if left_out else (name, "y"))
    assert any(note.startswith(f"Left out {name!r}") for note in data.notes) == left_out
    assert load(text, features=(name,)).features == (name,)


def test_a_counter_is_left_out_of_a_file_with_no_header(load):
    assert load(table_of("", lambda n: n + 1)).features == ("column2",)


def test_free_text_is_left_out_or_refused(load):
    text = table_of("remark,y,kind\n", lambda n: f"note {n // 3}", rows=3_300)
    assert load(text).notes == ("Left out 'remark': free text, with too many different values.",)
    with pytest.raises(InputError, match="'remark' is free text"):
        load(text, features=("remark",))


def test_categories_must_fit_in_memory(load, monkeypatch):
    monkeypatch.setattr(selection, "MAX_CELLS", 300)
    text = table_of("town,y,kind\n", lambda n: f"t{n % 10}")
    assert load(text).notes == ("Left out 'town': too many categories for a table of this size.",)
    with pytest.raises(InputError, match=r"11 inputs.*30 rows allow 10.*'town'"):
        load(text, features=("town", "y"))


def test_the_widest_table_keeps_every_cell_in_place(load):
    values = np.random.default_rng(0).integers(0, 3, (120, 2_000))
    data = load("\n".join(",".join(map(str, row)) for row in values.tolist()))
    np.testing.assert_array_equal(data.values, values[:, :-1])
    np.testing.assert_array_equal(data.labels, values[:, -1])


def test_a_dataset_can_be_picked_from_again(load):
    data = load(SMALL)
    table = Table.of(data)
    assert table.preview == (("1", "sun", "10.0"), ("2", "rain", "2"), ("", "sun", "-1"))
    again = select(table, TableSettings(features=("sky",)))
    assert (again.classes, again.notes) == (data.classes, data.notes)
    assert (again.values.ravel().tolist(), again.labels.tolist()) == ([1, 0, 1], [2, 1, 0])
