"""Files as people save them give the same result as a clean one."""

import csv
import gzip
import io

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from learnscope.base.errors import InputError
from learnscope.data.dataset import Column

CLEAN = """mass,colour,price,kind
1.5,grün,1200.5,yes
-2.25,None,30,no
,grün,2500000,yes
4,None,7.75,no
5.5,grün,8,no
"""
VALUES = [[1.5, 1, 1200.5], [-2.25, 0, 30], [np.nan, 1, 2.5e6], [4, 0, 7.75], [5.5, 1, 8]]
LINES = CLEAN.splitlines()
ARFF = """% A survey
@RELATION 'a survey'

@attribute mass numeric
@attribute 'colour'{None, grün}
@ATTRIBUTE price REAL % in {dollars}
@attribute kind { no,yes }
@data
"""
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")


def each_line(pattern):
    return "".join(pattern.format(line) + "\n" for line in LINES)


def each_cell(pattern):
    return "\n".join(",".join(map(pattern.format, line.split(","))) for line in LINES)


def indexed(header):
    return "\n".join([header, *(f"{n},{line}" for n, line in enumerate(LINES[1:], start=1))])


FORMS = {
    "clean": CLEAN,
    "gzip": gzip.compress(CLEAN.encode()),
    "spaces, then a tab": each_line("{}")
    .replace("\n,", "\n?,")
    .replace(",y", "\ty")
    .replace(",n", "\tn")
    .replace(",", "  "),
    "Orange": CLEAN.replace("kind\n", "kind\nc,d,continuous,no yes\n,,,class\n").replace(",", "\t"),
    "Orange without roles": CLEAN.replace("kind\n", "kind\nc,d,c,d\n,,,\n").replace(",", "\t"),
    "Orange in one row": CLEAN.replace(LINES[0], "C#mass,D#colour,C#price,cD#kind"),
    "ARFF": ARFF + CLEAN.partition("\n")[2].replace("\n,", "\n?,"),
    "ARFF, quoted and sparse": ARFF + "1.5, 'grün', 1200.5, yes % checked\n{0 -2.25, 2 30}\n"
    '?\t"grün"\t2500000\tyes\n\n% more\n{0 4,2 7.75}\n5.5,grün,8,no\n',
    "decimal commas": EUROPEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "tabs and decimal commas": EUROPEAN.replace(";", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "aligned by spaces": each_line("  {} ").replace(" ,", " ?,").replace(",", "   "),
    "thousands": CLEAN.replace("1200.5", '"1,200.5"').replace("2500000", '"2,500,000"'),
    "thousands by points": EUROPEAN.replace("1200", "1.200").replace("2500000", "2.500.000"),
    "thousands by spaces": EUROPEAN.replace("1200", "1\u202f200").replace("2500000", "2 500 000"),
    "Swiss and Indian": CLEAN.replace("1200", "1'200").replace("2500000", '"25,00,000"'),
    "currency and percent": CLEAN.replace("30", "$30").replace("7.75", "775%"),
    "accounting": CLEAN.replace("-2.25", "(2.25)"),
    "typographic minus": CLEAN.replace("-", "−"),
    "wide digits": CLEAN.replace("-2.25", "－２．２５"),
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "Windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old Mac lines": CLEAN.replace("\n", "\r"),
    "decomposed accent": CLEAN.replace("ü", "u\u0308", 1),
    "sep line": "sep=;\n" + EUROPEAN,
    "title": "Survey of 2024\n\n" + CLEAN,
    "padded title": "Survey;;;\nExported:;today;;\n;;;\n" + EUROPEAN,
    "title with commas": "Birds, bees, and more, by A, B and C\n" + CLEAN,
    "comments": "# made, by hand\n" + CLEAN.replace("4,", "# checked\n4,"),
    "units": CLEAN.replace("kind\n", "kind\nkg,,$,\n"),
    "footer": CLEAN + "Total,,2501246.25,\n\nSource: a survey\n",
    "repeated header": CLEAN.replace("4,", LINES[0] + "\n4,"),
    "blank rows": "\n \n" + CLEAN.replace("\n", "\n,,,\n\n"),
    "blank columns": each_line(",{},,"),
    "trailing delimiter in data": CLEAN.replace("yes", "yes,").replace("no\n", "no,\n"),
    "trailing delimiter in header": CLEAN.replace("kind", "kind,"),
    "padded": each_cell(" {}\u00a0 "),
    "padded quotes": each_cell(' "{}" '),
    "single quotes": each_cell("'{}'"),
    "pandas index": indexed("," + LINES[0]),
    "pandas index saved twice": indexed("Unnamed: 0," + LINES[0]),
    "R row names": indexed(LINES[0]),
    **{word: CLEAN.replace("\n,", f"\n{word},") for word in ("n/a", "?", "NA", "-", "#DIV/0!")},
}


@pytest.mark.parametrize("form", FORMS)
def test_reads_like_the_clean_file(load, form):
    data = load(FORMS[form])
    assert data.columns == (Column("mass"), Column("colour", ("None", "grün")), Column("price"))
    np.testing.assert_array_equal(data.values, VALUES)
    assert (data.label, data.classes) == ("kind", ("no", "yes"))
    assert data.labels.tolist() == [1, 0, 1, 0, 0]


@pytest.mark.parametrize(
    ("form", "note"),
    [
        ("title", "Skipped 1 row above the table (row 1: 'Survey of 2024')."),
        ("units", "Skipped 1 row of units (row 2: 'kg $')."),
        ("footer", "Skipped 2 rows below the table (row 7: 'Total 2501246.25')."),
    ],
)
def test_skipped_rows_are_mentioned(load, form, note):
    assert load(FORMS[form]).notes == (note,)


@pytest.mark.parametrize("written", ["{} min", "{}min", "{}\u00a0°C", "{} km/h"])
def test_a_unit_in_every_cell_is_dropped(load, written):
    cells = [written.format(f"{n},5") for n in range(12)]
    data = load("x;kind\n" + "".join(f"{cell};a\n" for cell in [*cells, "n/a", "9"]))
    np.testing.assert_array_equal(data.values.ravel(), [*np.arange(12) + 0.5, np.nan, 9])
    assert "without the unit" in data.notes[0]


@pytest.mark.parametrize(
    ("cells", "are_numbers"),
    [
        (["1 day", *(f"{n} days" for n in range(2, 10))], True),
        ([f"{5 * n} mg" for n in range(1, 8) for _ in range(200)], True),
        ([*(f"{n}yrs" for n in range(1, 10)), "10+yrs"], False),
        ([f"{n}pm" for n in range(1, 13)], False),
        ([*(f"{n}k" for n in range(10, 30)), "900"], False),
    ],
)
def test_what_follows_a_number_is_not_always_a_unit(read, cells, are_numbers):
    column = read("x,kind\n" + "".join(f"{cell},a\n" for cell in cells)).columns[0]
    assert column.categories is None if are_numbers else set(column.categories) == set(cells)


@pytest.mark.parametrize(
    ("last", "rows"),
    [
        ("Total,,45,21%", 9),
        ("Total,bus,45,21%", 9),
        ("Average,,5,10%", 9),
        ("Total,bus,7,10%", 10),  # there is a company of that name
        ("Max,,45,21%", 10),
    ],
)
def test_a_summary_under_named_rows_is_no_row(read, last, rows):
    text = "".join(f"trip {n},bus,{n},10%\n" for n in range(1, 10))
    assert len(read(f"name,by,cost,aid\n{text}{last}\n")) == rows


def test_says_how_it_read_the_file(read):
    table = read(EUROPEAN.encode("utf-16"))
    reading = table.reading
    assert (reading.encoding, reading.delimiter, reading.decimal) == (
        "utf-16",
        "semicolon",
        "comma",
    )
    assert reading.header
    assert table.preview[1] == ("-2,25", "None", "30", "no")


def test_an_accent_in_the_last_row_decides_the_encoding(load):
    assert load("x,kind\n" + "1.5,tea\n" * 40_000 + "2,café\n").classes == ("café", "tea")


@pytest.mark.parametrize(
    ("encoding", "header", "classes"),
    [
        ("gbk", "x,y,k", ("女", "男")),
        ("shift_jis", "x,y,k", ("いいえ", "はい")),
        ("euc-kr", "x,y,k", ("아니오", "예")),
        ("cp1252", "x,°C,k", ("a", "b")),
        ("cp1252", "âge,durée,catégorie", ("faible", "élevé")),
        ("cp1252", "año,tamaño,clase", ("no", "sí")),
        ("cp1252", "Größe,Länge,Art", ("groß", "klein")),
        ("cp1250", "wiek,długość,kolor", ("biały", "żółty")),
        ("cp1252", "x,y,k", ("°C", "°F")),
        ("cp1252", "x,µg/m³,k", ("a", "b")),
        ("cp1251", "x,y,k", ("да", "нет")),
        ("cp1253", "x,y,k", ("ναι", "όχι")),
    ],
)
def test_a_few_words_are_read_rightly_or_the_question_offers_that(load, encoding, header, classes):
    rows = "".join(f"{n / 7:.2f},{n * n},{classes[n % 2]}\n" for n in range(20))
    text = f"{header}\n{rows}"
    raw = text.encode(encoding)
    try:
        data = load(raw)
    except InputError as question:
        offered = [name for name in question.likely if raw.decode(name, "replace") == text]
        assert f"{offered[0]} (giving" in str(question)
        data = load(raw, encoding=offered[0])
    assert (",".join([*data.features, data.label]), data.classes) == (header, classes)


def test_an_encoding_in_doubt_is_a_question(load):
    raw = "x,kind\n1,été\n2,très\n".encode("cp1252")
    with pytest.raises(InputError, match=r"cp1252 \(giving 'été très'\).*cp1250.*data.encoding"):
        load(raw)
    assert load(raw, encoding="cp1252").classes == ("très", "été")


def test_a_header_of_its_own_gives_types_and_roles(load):
    text = "who\tlegs\tkind\tnote\tx\ns\td\td\td\tc\nmeta\t\tclass\tignore\t\n"
    data = load(text + "Al\t2\tbird\tu\t1\nAl\t4\tcat\tu\t2\n")
    assert (data.label, data.columns) == ("kind", (Column("legs", ("2", "4")), Column("x")))
    assert data.notes == ("Left out 'who', 'note': the file marks it as no feature.",)


def test_settings_override_detection(load):
    raw = "1,234;да\n2,500;нет\n3,125;да\n".encode("cp866")
    data = load(raw, encoding="cp866", delimiter="semicolon", decimal="comma", header=True)
    assert (data.features, data.classes) == (("1,234",), ("да", "нет"))
    assert data.values.ravel().tolist() == [2.5, 3.125]


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        ("1,2,a\n3,4,b\n", ("column1", "column2", "column3"), 2),
        ("1,5;2,5\n3,5;4,5\n", ("column1", "column2"), 2),
        ("hot,no\ncold,yes\nhot,yes\ncold,no\n", ("column1", "column2"), 4),
        ("?,2,a\n3,4,b\n5,6,a\n", ("column1", "column2", "column3"), 3),
        ("Title\n1,2,a\n3,4,b\n", ("column1", "column2", "column3"), 2),
        ("sky,play\nhot,no\ncold,yes\n", ("sky", "play"), 2),
        ("2019,2020,kind\n1.5,2,a\n3,4,b\n2,1,a\n", ("2019", "2020", "kind"), 3),
        ("0,1,2\n1.5,2,0\n3,4,1\n", ("0", "1", "2"), 2),
        ("0,1,2\n1,2,0\n3,4,1\n", ("column1", "column2", "column3"), 3),
        ("0,1,2,3,target\n1,2,0,5,1\n3,4,1,0,0\n", ("0", "1", "2", "3", "target"), 2),
        ("0,1,2,a\n1,2,0,b\n3,4,1,b\n0,0,1,a\n", ("column1", "column2", "column3", "column4"), 4),
        ("x,x,,x (2)\n1,2,3,a\n4,5,6,b\n", ("x", "x (3)", "column3", "x (2)"), 2),
        (",kind\n0,a\n1,b\n", ("column1", "kind"), 2),
        ("name,kind\nO'Neil,a\n'tis,b\n", ("name", "kind"), 2),
        ('note,kind\n"one,\ntwo",a\nthree,b\n', ("note", "kind"), 2),
        ('note,n\n"a \\"b\\" c",1\n"d",2\n', ("note", "n"), 2),
        ("a,x\nb,y\na,x\nb,y\n", ("column1", "column2"), 4),
        ("sun,\nrain,yes\nsun,no\nrain,yes\n", ("column1", "column2"), 4),
        ('18.0  8\t"red car"\n15.0  6\t"big blue van"\n', ("column1", "column2", "column3"), 2),
        ("n\tcar\n1 200\tred car\n1 500\tblue van\n", ("n", "car"), 2),
        ("x,tags\n1,a;b;c\n2,b;c;d\n3,a;b;d\n", ("x", "tags"), 3),
        ("1,a;b,x\n2,b;c,y\n3,a;b,x\n", ("column1", "column2", "column3"), 3),
        ("cap,stem\nc,d\nm,c\nc,d\n", ("cap", "stem"), 3),
        ("C#skill,kind\n1,a\n3,b\n", ("C#skill", "kind"), 2),
        ("g\tkind\ndiscrete\tdiscrete\n\na\tp\nb\t~\n", ("g", "kind"), 2),
        ("g\tkind\na b\tp n\n\t\na\tp\nb\tn\n", ("g", "kind"), 2),
        ("g\tx\tkind\na b\tc\tp n\n\t\tc\na\t1\tp\nb\t2\tn\n", ("g", "x", "kind"), 2),
        ("0,1,k\n0.5,2.5,a\n1.5,0.5,b\n2.5,1.5,a\n0.1,1,b\n", ("0", "1", "k"), 4),
        ("@attribute x integer[1,5]\n@attribute k string\n@data\n1,10%,{2}\n2,b\n", ("x", "k"), 2),
        ("C#,F# use,kind\n1,2,a\n3,4,b\n", ("C#", "F# use", "kind"), 2),
        ("x y kind\n1,5 2,5 a\n3,5 4,5 b\n", ("x", "y", "kind"), 2),
    ],
)
def test_finds_the_header(read, text, names, rows):
    table = read(text)
    assert (table.names, len(table)) == (names, rows)


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("a,b,kind\n1.234,2,x\n2.500,3,y\n", 1.234),
        ("a;b;kind\n1,234;2,5;x\n2,500;3;y\n", 1.234),
        ("a;b;kind\n1.234;2,5;x\n2.500;3;y\n", 1234),
        ('a,b,kind\n"1,234",2.5,x\n"2,500",3,y\n', 1234),
        ("a;b;kind\n1,234;2;x\n0,500;3;y\n", 1.234),
    ],
)
def test_the_rest_of_the_file_settles_a_doubtful_mark(load, text, first):
    assert load(text).values[0, 0] == first


ROWS = st.lists(
    st.tuples(
        st.floats(-1e9, 1e9) | st.just(np.nan),
        st.sampled_from(["None", "a,b", "c;d", 'say "hi"', "O'Neil", "two words", "é"]),
        st.integers(0, 2),
    ),
    max_size=20,
)


@settings(derandomize=True, deadline=None, max_examples=120)
@given(ROWS, st.sampled_from(",;\t|"), st.sampled_from(".,"), st.sampled_from([0, 1, 2]))
def test_whatever_is_written_is_read_back(load, rows, delimiter, mark, quoting):
    rows = [(0.5, "None", 0), *rows]
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, quoting=quoting)
    writer.writerow(["x", "word", "kind"])
    writer.writerows((repr(x).replace(".", mark), word, kind) for x, word, kind in rows)
    data = load(text.getvalue().encode("utf-8-sig"), features=("x", "word"))
    np.testing.assert_array_equal(data.values[:, 0], [x for x, _, _ in rows])
    words = [data.columns[1].categories[int(code)] for code in data.values[:, 1]]
    assert words == [word for _, word, _ in rows]
    assert [data.classes[label] for label in data.labels] == [str(kind) for _, _, kind in rows]


PIECES = [*",,,;\t \n\n\n\"'\\#-.%", "1", "2.5", "1,234", "a", "id", "?", "inf", "é", "\u200b"]


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.binary(max_size=40) | st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_anything_else_gives_a_sound_dataset_or_a_message(load, content):
    try:
        data = load(content)
    except InputError as error:
        assert str(error).startswith("table.csv: ")
    else:
        assert data.values.shape == (len(data), len(data.columns))
        assert not np.isinf(data.values).any()
        assert set(data.labels) == set(range(len(data.classes)))
