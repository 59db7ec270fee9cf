"""A model is applied to what it learned: new rows are read as its own were."""

import codecs
import csv
import io
import json
import random
import shutil
from pathlib import Path

import pytest

import learnscope
from learnscope.cli.main import main
from learnscope.runs.experiment_file import SHIPPED

TREE = ("--set", "model.kind=tree")
SURVEY = Path(__file__).parents[1] / "data" / "tables" / "workbooks" / "survey.xlsx"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name, text, encoding="utf-8"):
    Path(name).write_bytes(text.replace(" / ", "\n").encode(encoding) + b"\n")
    return name


@pytest.fixture
def command(capsys):
    def command(*arguments):
        try:
            main([str(argument) for argument in arguments])
        except SystemExit as stop:
            assert stop.code == 2
            return None, capsys.readouterr().err
        return capsys.readouterr()

    return command


@pytest.fixture
def predict(command):
    """Grows a tree on one table and gives its answers for another, or None, and the notes."""

    def predict(training, new, *sets, encoding="utf-8"):
        settings = [word for each in sets for word in ("--set", each)]
        table = write("train.csv", training, encoding)
        assert command("train", table, *TREE, *settings, "--out", "run.lsrun")[0]
        out, notes = command("predict", "run.lsrun", write("new.csv", new, encoding))
        return out and [row[-1] for row in csv.reader(io.StringIO(out))][1:], notes

    return predict


GERMAN = "preis\tgewicht\tk / 1.200\t1,5\tlow / 2.500\t3,5\tlow / 7.100\t2\thigh / 9.900\t3,5\thigh"
THOUSANDS = "x;k / 1.200;low / 2.500;low / 7.100;high / 9.900;high"
SCORES = "x,k / {0}10{1},low / {0}20{1},low / {0}80{1},high / {0}95{1},high"
PLAIN, PERCENT, DOLLARS = SCORES.format("", ""), SCORES.format("", "%"), SCORES.format("$", "")


@pytest.mark.parametrize(
    ("training", "new", "sets", "answers"),
    [
        (GERMAN, "preis\tgewicht / 9.900\t3", (), ["high"]),
        (GERMAN, "preis,gewicht / 9.900,3", (), ["high"]),
        (GERMAN, "preis,gewicht / 9900.5,3", (), ["high"]),
        (GERMAN, 'preis,gewicht / "9,900",3.5', (), ["high"]),
        (THOUSANDS, THOUSANDS, ("data.decimal=comma",), ["low", "low", "high", "high"]),
        (THOUSANDS, "x / 9.900 / 1,5", ("data.decimal=comma",), ["high", "low"]),
        (THOUSANDS, "x;who / 9.900;Al / 1.100;Bo", ("data.decimal=point",), ["high", "low"]),
        (PERCENT, "x / 90% / 0.15 / 0.9", (), ["high", "low", "high"]),
        (DOLLARS, "x / $90 / 15", (), ["high", "low"]),
        (PLAIN, "x / $90", (), ["high"]),
        ("x,k / 0.1,low / 0.9,high", "x / 85%", (), ["high"]),
        (PLAIN + " / none,low", "x / 90 / none", ("data.numbers=x",), ["high", "low"]),
        ("r,k / NA,a / EU,b / EU,b", "r / NA / EU", ("data.categories=r",), ["a", "b"]),
        ("x,k / 1,007 / 2,007 / 8,+1 / 9,+1", "x / 1 / 9", (), ["007", "+1"]),
        ("x,z,k / 1,2,a / 4,5,b", "x,z / 1,2 / , / 4,5 / , / ,", (), ["a", "", "b"]),
        ("x,z,k / 1,2,a / 4,5,b", "x,z / , / 1,2 /  / 4,5", (), ["", "a", "b"]),
        (PLAIN, "x / 10 /  / 90", (), ["low", "", "high"]),
    ],
)
def test_new_rows_are_read_as_the_training_rows_were(predict, training, new, sets, answers):
    assert predict(training, new, *sets)[0] == answers


@pytest.mark.parametrize(
    ("training", "cell", "units"),
    [
        (PLAIN, "95%", ("'95%'", "plain numbers")),
        (DOLLARS, "¥900", ("'¥900'", "in $")),
        (DOLLARS, "95%", ("'95%'", "in $")),
        (PERCENT, "95", ("'95'", "in %")),
        (PERCENT, "€5", ("'€5'", "in %")),
    ],
)
def test_other_units_are_refused_by_name(predict, training, cell, units):
    answers, message = predict(training, f"x / {cell}")
    assert answers is None and all(unit in message for unit in units)


def test_a_mark_is_asked_for_if_another_program_may_have_meant_the_other(predict):
    training = "w;h;k / " + " / ".join(f"{n * 40},25;1,5;{'ab'[n // 30]}" for n in range(60))
    assert predict(training, "w;h / 2.125;2")[0] == ["b"]
    answers, message = predict(training, "w,h / 2.125,2")
    assert answers is None and "data.decimal" in message


def test_one_value_a_thousand_times_too_small_gets_the_range_note(predict):
    assert "same units" in predict(GERMAN, "preis,gewicht / 9.9,3")[1]


def test_pandas_s_numbered_header_is_no_row(predict):
    answers, message = predict("0.5,1.5,a / 2.5,3.5,b / 0.6,1.4,a", "0,1 / 0.5,1.5")
    assert answers is None and "the columns are '0', '1'" in message


def test_predictions_and_the_class_na_read_back(command):
    table = write("train.csv", "x,region" + " / 1,NA / 2,NA / 7,EU / 9,AS" * 3)
    command(
        "train",
        table,
        *TREE,
        "--set",
        "data.categories=region",
        "--out",
        "r.lsrun",
        "--data",
        "data.csv",
    )
    assert json.loads(command("train", "data.csv", "--json")[0])["classes"] == ["AS", "EU", "NA"]
    command("predict", "r.lsrun", table, "--out", "answers.csv")
    again = json.loads(command("train", "answers.csv", "--json")[0])
    assert (again["label"], again["features"]) == ("region", ["x"])


def test_an_encoding_in_doubt_is_asked_for_once(predict):
    text = "s,k / été,a / très,b"
    assert predict(text, text, "data.encoding=cp1252", encoding="cp1252")[0] == ["a", "b"]


def test_the_sheet_is_remembered(command):
    command("train", SURVEY, *TREE, "--set", "data.sheet=Typed", "--out", "run.lsrun")
    out, notes = command("predict", "run.lsrun", SURVEY)
    rows = list(csv.reader(io.StringIO(out)))[1:]
    assert len(rows) == 2 and all(row[-1] == row[-2] for row in rows)
    assert "sheet 'Typed'" in notes


def test_numbers_in_smaller_units_get_the_range_note(command):
    command("train", "penguins", *TREE, "--out", "run.lsrun")
    header = "bill_length_mm,bill_depth_mm,flipper_length_mm,body_mass_g,island,sex"
    _, notes = command(
        "predict", "run.lsrun", write("new.csv", f"{header} / 3.9,1.9,18,3.7,Dream,male")
    )
    assert notes.count("Is it in the same units?") == 4
    _, notes = command("predict", "run.lsrun", SHIPPED / ".." / "tables" / "penguins.csv")
    assert "units" not in notes


def test_a_column_that_starts_at_zero_gets_the_range_note_too(predict):
    training = "pay,k / " + " / ".join(f"{n * 900},{'ab'[n // 20]}" for n in range(40))
    assert "same units" in predict(training, "pay / 5 / 12 / 20 / 31 / 8")[1]
    assert "same units" not in predict(training, "pay / 0 / 100 / 20000 / 31000 / 8000")[1]


def test_a_run_saved_while_rewound_says_which_step_answers(command):
    run = learnscope.Run("iris", kind="tree", test_share=0).advance()
    run.seek(1).save("run.lsrun")
    out, notes = command("predict", "run.lsrun", SHIPPED / ".." / "tables" / "iris.csv")
    right = [row[-1] == row[-2] for row in list(csv.reader(io.StringIO(out)))[1:]]
    result = json.loads(command("train", "run.lsrun", "--steps", "0", "--json")[0])
    assert result["train_accuracy"] == sum(right) / 150 < 1
    assert f"for 'species', at step 1 of {run.last_step}" in notes
    assert f"after 1 step of {run.last_step}" in command("train", "run.lsrun", "--steps", "0")[0]
    drawn = command("render", "run.lsrun", "--size", "320x200", "--view", "main", "--out", "a.png")
    assert f"for 'species', at step 1 of {run.last_step}" in drawn[1]


def test_a_blank_row_keeps_its_place_in_python_too():
    run = learnscope.Run([[1, 2], [4, 5]], ["a", "b"], kind="tree").advance()
    new = write("new.csv", "column1,column2 / 1,2 / , / 4,5")
    assert run.predict(new).tolist() == ["a", None, "b"]
    assert str(run.scores(new).tolist()) == "[[1.0, 0.0], [nan, nan], [0.0, 1.0]]"


def test_the_data_export_reads_back_as_the_same_problem(command):
    rows = " / ".join(f"{'-+'[n % 2]}ve,{n % 7}.5,{'=@'[n % 3 % 2]}é" for n in range(60))
    table = write("train.csv", f"result,class,-sign / {rows}")
    first, _ = command("train", table, "--set", "data.label=result", "--data", "out.csv", "--json")
    again, _ = command("train", "out.csv", "--json")
    assert "'-ve" in Path("out.csv").read_text("utf-8")
    for field in ("label", "features", "inputs", "classes", "rows", "weights"):
        assert json.loads(again)[field] == json.loads(first)[field]


@pytest.mark.parametrize(("word", "is_marked"), [("été", True), ("summer", False)])
def test_a_file_beyond_ascii_has_a_byte_order_mark_and_the_output_never(command, word, is_marked):
    table = write("train.csv", f"x,k / 1,winter / 2,winter / 8,{word} / 9,{word}")
    command("train", table, *TREE, "--out", "run.lsrun", "--data", "data.csv")
    command("predict", "run.lsrun", table, "--out", "answers.csv")
    for name in ("data.csv", "answers.csv"):
        assert Path(name).read_bytes().startswith(codecs.BOM_UTF8) == is_marked
    assert command("predict", "run.lsrun", table)[0] == Path("answers.csv").read_text("utf-8-sig")


@pytest.mark.parametrize(
    ("saved", "folder"), [("run.lsrun", "d"), ("../run.lsrun", "d"), ("run.lsrun", "moved")]
)
def test_the_training_table_is_safe_from_any_folder(command, monkeypatch, saved, folder):
    Path("d").mkdir()
    monkeypatch.chdir("d")
    command("train", write("train.csv", PLAIN), *TREE, "--out", saved)
    monkeypatch.chdir("..")
    shutil.move("d", folder)
    run, table = Path(folder, saved), Path(folder, "train.csv")
    before = table.read_bytes()
    assert "overwrite" in command("predict", run, write("new.csv", "x / 5"), "--out", table)[1]
    assert "overwrite" in command("train", run, "--data", table)[1]
    assert table.read_bytes() == before


def test_the_result_names_the_label_and_the_settings(command):
    table = write("t.csv", "Survived,Age,Embarked / 0,22,S / 1,38,C / 1,26,S / 0,35,Q")
    result = json.loads(command("train", table, "--set", "seed=4", "--json")[0])
    assert result["label"] == result["settings"]["data.label"] == "Survived"
    assert (result["settings"]["seed"], result["settings"]["model.kind"]) == (4, "perceptron")
    assert ["label", "Survived"] in [
        line.split() for line in command("train", table)[0].splitlines()
    ]


def test_test_rows_that_repeat_training_rows_are_counted_and_scored_apart(command):
    draw = random.Random(0)
    rows = [f"{draw.random()},{draw.random()},{draw.choice('ab')}" for _ in range(200)]
    table = write("t.csv", " / ".join(["x,y,k", *rows * 3]))
    _, notes = command("train", table, *TREE, "--data", "parts.csv")
    parts = list(csv.DictReader(io.StringIO(Path("parts.csv").read_text())))
    trained = {row["x"] for row in parts if row["part"] == "train"}
    tested = [row for row in parts if row["part"] == "test"]
    fresh = [row["k"] == row["prediction"] for row in tested if row["x"] not in trained]
    assert f"{len(tested) - len(fresh)} of the {len(tested)} test rows repeat" in notes
    assert f"Without them, the test accuracy is {sum(fresh) / len(fresh):.1%}" in notes
    assert "repeat" not in command("train", write("t.csv", " / ".join(["x,y,k", *rows])), *TREE)[1]
