"""A teacher's own lessons and tables are in the menus, and only they are published."""

import pytest
from driver import driving
from tools.site.material import read_material

from learnscope.base.errors import InputError
from learnscope.data.images import mnist

LESSON = """
data.source = "%s"
[lesson]
title = "Which birds fly?"
[[page]]
text = "Look at the wings."
"""


@pytest.fixture
def folder(tmp_path):
    home = tmp_path / "class"
    home.mkdir()
    rows = (f"{size},{size % 7},{'yes' if size < 15 else 'no'}\n" for size in range(30))
    (home / "birds.csv").write_text("mass,wing,flies\n" + "".join(rows))
    (home / "birds.toml").write_text(LESSON % "birds.csv")
    for other in ("notes.txt", "marks.pdf", ".hidden.csv", "~$birds.xlsx"):
        (home / other).write_text("private")
    return home


def test_the_menus_list_and_open_them(folder, monkeypatch):
    monkeypatch.setenv("LEARNSCOPE_MATERIAL", str(folder))
    (folder / "broken.toml").write_text("[[page")
    with driving() as app:
        app.click("data.source")
        assert "birds.csv" in app.texts and "notes.txt" not in app.texts
        app.click("menu:birds.csv")
        assert app.side.start.prepared.dataset.classes == ("no", "yes")
        app.press("l")
        assert {"Which birds fly?", "broken"} <= set(app.texts) and not app.illegible()
        app.click("lesson:birds.toml")
        assert "Look at the wings." in app.shown and "THE COURSE" not in app.shown


def test_only_lessons_and_tables_are_published(folder):
    assert set(read_material(folder)) == {"material/birds.csv", "material/birds.toml"}


def test_a_lesson_s_table_must_be_published_too(folder):
    (folder / "birds.toml").write_text(LESSON % "../elsewhere.csv")
    with pytest.raises(InputError, match=r"elsewhere\.csv, which would not be published"):
        read_material(folder)


def test_damaged_mnist_is_not_published(folder):
    (folder / "mnist").mkdir()
    (folder / "mnist/train-images-idx3-ubyte.gz").write_text("cut")
    with pytest.raises(InputError, match="missing or damaged"):
        read_material(folder)


def test_a_page_without_mnist_does_not_offer_it(folder, monkeypatch):
    monkeypatch.setenv("LEARNSCOPE_DATA", str(folder))
    monkeypatch.setattr(mnist, "IN_BROWSER", True)
    with driving("digits") as app:
        app.click("data.source")
        assert "Your own IDX files…" in app.texts and "MNIST (70,000)" not in app.texts
    with pytest.raises(InputError, match="published without the full MNIST"):
        mnist.read_mnist()
