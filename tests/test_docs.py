"""The docs are current, their links lead somewhere, and their examples run."""

import re
import shlex
from contextlib import closing
from pathlib import Path

import pytest
from tools import ladder, settings_page

from learnscope.cli.main import main
from learnscope.runs.experiment_file import SHIPPED
from learnscope.workbench.app_state import AppState
from learnscope.workbench.lessons.lesson import Check, Page
from learnscope.workbench.lessons.measures import measure_names
from learnscope.workbench.lessons.reading import course

ROOT = Path(__file__).parent.parent
every_page = pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name
)


def test_the_settings_page_is_current():
    assert settings_page.PAGE.read_text("utf-8") == settings_page.page(), "run `make docs`"


def test_the_ladder_s_table_is_current():
    assert ladder.table() in ladder.PAGE.read_text("utf-8")


@every_page
def test_links_and_source_paths_lead_somewhere(page):
    text = page.read_text("utf-8")
    for target, _, anchor in (
        link.partition("#") for link in re.findall(r"\]\((?!https?:)([^)]+)", text)
    ):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", path.read_text("utf-8"))
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]
    for source in re.findall(r"`((?:models|data|runs|ui|workbench|base)/[\w/]+\.py)`", text):
        assert (ROOT / "app/learnscope" / source).exists(), source


def test_the_teacher_s_guide_names_every_lesson_key_and_measure():
    guide = (ROOT / "docs/teaching.md").read_text("utf-8")
    lessons = [name for name, heading in course().items() if heading.number < 100]
    names = [*lessons, *Page.model_fields, *Check.model_fields, *measure_names()]
    assert [name for name in names if f"`{name}`" not in guide] == []


def open_unseen(launch):
    with closing(AppState(keep_work=False)) as state:
        launch(state)
        state.wait()
        assert state.frame and not state.messages.current
    return state.player.runs


@every_page
def test_every_example_runs(page, tmp_path, monkeypatch):
    """In order, in one folder. Lines that install or run `make` are what CI itself does."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("learnscope.ui.backends.desktop.window.open_window", open_unseen)
    for name in ("flowers.csv", "new-flowers.csv"):
        Path(name).write_bytes((SHIPPED / ".." / "tables" / "iris.csv").read_bytes())
    names = {}
    for language, block in re.findall(r"(?ms)^```(\w*)\n(.*?)^```", page.read_text("utf-8")):
        if language == "python":
            exec(block, names)
        elif language == "toml":
            name = re.match(r"# (\S+\.toml)|", block)[1] or "example.toml"
            Path(name).write_text(block, "utf-8")
            main(["train", name, "--steps", "1"])
        elif language == "sh":
            for line in block.replace("\\\n", " ").splitlines():
                program, *arguments = shlex.split(line, comments=True)
                if program == "learnscope":
                    main(arguments)
                else:
                    assert program == "make" or arguments[:3] == ["-m", "pip", "install"]
        else:
            assert language in ("", "text"), "an example in a language that nothing runs"
