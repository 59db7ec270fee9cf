"""Which column is the label, how its classes are spelled, and what gives it away."""

import pytest

from learnscope.base.errors import InputError

CELLS = {
    "two": lambda n: n % 2,
    "three": lambda n: "CQS"[n % 3],
    "measured": lambda n: n * 1.37,
    "whole": lambda n: n * n,
    "constant": lambda n: 0,
    "empty": lambda n: "",
    "name": lambda n: f"fish {n}",
}


def table(**columns):
    rows = (",".join(str(CELLS[kind](n)) for kind in columns.values()) for n in range(60))
    return "\n".join([",".join(columns), *rows])


@pytest.mark.parametrize(
    ("columns", "label"),
    [
        ({"Survived": "two", "Age": "measured", "Embarked": "three"}, "Survived"),
        ({"label": "three", "pixel0": "two", "pixel1": "constant"}, "label"),
        ({"x": "measured", "Class Label": "two", "z": "three"}, "Class Label"),
        ({"TARGET": "two", "x": "three"}, "TARGET"),
        ({"class": "three", "survived": "two", "alone": "two"}, "survived"),
        ({"Class": "three", "x": "measured", "Survived": "two"}, "Survived"),
        ({"label": "name", "x": "measured", "kind": "two"}, "kind"),
        ({"target": "measured", "x": "measured", "met": "two"}, "met"),
        ({"pclass": "three", "x": "measured", "y": "two"}, "y"),
        ({"x": "measured", "kind": "two", "z": "measured"}, "kind"),
        ({"x": "measured", "kind": "two", "z": "constant"}, "kind"),
        ({"id": "whole", "diagnosis": "two", "x": "measured", "z": "empty"}, "diagnosis"),
        ({"x": "measured", "kind": "three", "who": "name"}, "kind"),
        ({"a": "two", "kind": "three", "Remarks": "two"}, "kind"),
        ({"Survived": "two", "Age": "measured", "Class": "three"}, "Survived"),
        ({"class": "three", "marks": "measured", "result": "two"}, "result"),
        ({"digit": "three", "a": "two", "b": "constant"}, "digit"),
    ],
)
def test_the_label_is_found_and_any_but_the_last_column_is_announced(load, columns, label):
    data = load(table(**columns))
    assert data.label == label
    announced = any(note.startswith(f"The label is {label!r}") for note in data.notes)
    assert announced == (label != list(columns)[-1])


def test_settings_come_before_a_name(load):
    text = table(label="two", x="measured", kind="three")
    assert load(text, label="kind").label == "kind"
    assert load(text, features=("label", "x")).label == "kind"


def test_a_measurement_is_found_by_name_too(load):
    text = table(target="measured", rooms="three", area="whole")
    assert load(text, task="regress").label == "target"
    houses = table(**{"class": "two", "area": "whole", "price": "measured"})
    assert load(houses, task="regress").label == "price"
    with pytest.raises(InputError, match=r"'target' looks like a measurement.*regress"):
        load(text)


def test_two_possible_labels_are_a_question(load):
    with pytest.raises(InputError, match=r"'z' looks like a measurement.*perhaps 'b', 'a'"):
        load(table(a="two", b="three", z="measured"))


def labelled(*labels):
    return "x,kind\n" + "".join(f"{n}.5,{label}\n" for n, label in enumerate(labels))


@pytest.mark.parametrize(
    "classes",
    [
        ("3.1", "3.10", "3.9"),
        ("007", "010"),
        ("-1", "+1"),
        ("0.0", "1.0"),
        ("9007199254740992", "9007199254740993"),
        ("1", "1.00000000000000001"),
    ],
)
def test_classes_are_spelled_as_the_labels_were(load, classes):
    data = load(labelled(*classes * 3))
    assert [data.classes[label] for label in data.labels] == list(classes * 3)


def test_spellings_of_one_whole_number_are_one_class_with_a_note(load):
    data = load(labelled("1", "1.0", "2", "1", "-", "+2", "2"))
    assert (data.classes, data.labels.tolist()) == (("1", "2"), [0, 0, 1, 0, 1, 1])
    assert "'+2' counts as '2'" in data.notes[0]


def test_spellings_of_one_fraction_are_pointed_out(load):
    assert "'3.1' and '3.10' are different" in load(labelled(*["3.1", "3.10"] * 2)).notes[0]


def test_na_is_a_class_among_categories_taken_as_written(load):
    text = labelled("NA", "NA", "EU", "AS", "", "?")
    assert load(text, categories=("kind",)).classes == ("AS", "EU", "NA")
    assert load(text).classes == ("AS", "EU")


LEAK = "x,alive,survived\n" + "1,no,0\n5,yes,1\n3,yes,1\n4,no,0\n" * 30


@pytest.mark.parametrize(
    ("text", "settings", "copies"),
    [
        (LEAK, {}, ["alive"]),
        (LEAK + "2,no,1\n2,,1\n", {}, ["alive"]),
        (LEAK, {"label": "alive"}, ["survived"]),
        (LEAK, {"features": ("x",)}, []),
        (LEAK + "2,no,1\n" * 9, {}, []),
        (table(a="three", b="two", kind="three"), {}, ["a"]),
        (table(km="measured", n="whole", miles="measured"), {"task": "regress"}, ["km"]),
    ],
)
def test_the_label_under_another_name_is_pointed_out(load, text, settings, copies):
    notes = [note for note in load(text, **settings).notes if "under another name" in note]
    assert [note.split("'")[1] for note in notes] == copies
