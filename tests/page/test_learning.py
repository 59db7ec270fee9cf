"""Every learner under Pyodide, in Node, against the same learner on this machine."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from page.in_pyodide import learning
from tools.site import node, python_files, write_folder
from tools.site.kernels import kernel_library

from learnscope.models.registry import BUILT_IN
from learnscope.runs.loading import load
from learnscope.testing import checks_for
from learnscope.workbench.lessons.reading import course

RELEASED = sorted((Path(__file__).parents[1] / "runs/fixtures").glob("*.lsrun"))
every_case = pytest.mark.parametrize("case", learning.CASES)


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    """A folder that both see, with runs that the desktop saved."""
    folder = tmp_path_factory.mktemp("shared")
    (folder / "page").mkdir()
    (folder / "desktop").mkdir()
    for case in learning.CASES:
        learning.saved(case, folder / "desktop")
    for path in RELEASED:
        shutil.copy(path, folder / "desktop")
    return folder


@pytest.fixture(scope="module")
def in_page(shared, tmp_path_factory):
    """Pyodide starts once, and does every job."""
    root = tmp_path_factory.mktemp("files")
    write_folder(root, python_files.libraries() | python_files.program(kernel_library()))
    folders = {"/program": root / python_files.PROGRAM, "/shared": shared}
    node.run_python(Path(learning.__file__), folders=folders)
    answers = json.loads((shared / "answers.json").read_text())

    def result_of(job):
        assert "error" not in answers[job], answers[job]["error"]
        return answers[job]["result"]

    return result_of


def assert_alike(theirs, ours, name):
    is_float32 = "network mnist" in name or "images" in name
    tolerance = 1e-4 if is_float32 else 1e-9
    for there, here in zip(theirs, ours, strict=True):
        assert there["exact"] == here["exact"]
        np.testing.assert_allclose(there["rounded"], here["rounded"], tolerance, tolerance)


@pytest.mark.parametrize("kind", BUILT_IN)
def test_each_learner_keeps_the_contract(in_page, kind):
    assert in_page(f"contract {kind}") == len(checks_for(kind))


@every_case
def test_the_same_seed_gives_the_same_data_and_model(in_page, shared, case):
    (run,) = load(shared / f"desktop/{case}.lsrun")
    assert_alike([in_page(f"trained {case}")], [learning.beliefs(run)], case)


@pytest.mark.parametrize("name", [*learning.CASES, *(path.stem for path in RELEASED)])
def test_a_run_from_the_desktop_opens_goes_on_and_rewinds(in_page, shared, name):
    natively = learning.carried_on(shared / f"desktop/{name}.lsrun")
    assert_alike(in_page(f"opened {name}"), natively, name)


@every_case
def test_a_run_from_the_page_opens_goes_on_and_rewinds_on_the_desktop(in_page, shared, case):
    natively = learning.carried_on(shared / f"page/{case}.lsrun")
    assert_alike(in_page(f"opened {case}"), natively, case)


@pytest.mark.parametrize("name", course())
def test_what_each_lesson_claims_really_happens(in_page, name):
    assert in_page(f"lesson {name}") == []


def test_the_margin_is_the_same(in_page):
    assert in_page("separation") == pytest.approx(learning.separation())


def test_steps_are_counted_beyond_32_bits(in_page):
    steps, beliefs = in_page("far along")
    assert steps == 2**32 + 5005
    assert_alike([beliefs], learning.far_along()[1:], "line")


def test_a_kernel_takes_strided_and_read_only_arrays_scalars_and_keywords(in_page):
    expected = np.full((4, 8), -1)
    expected[3, 0] = 0
    expected[0, 4] = 1
    assert in_page("arguments") == expected.tolist()


def test_what_the_tab_has_no_room_for_is_refused_in_words(in_page):
    said = in_page("memory")
    assert "Memory is nearly full" in said["forest"] and said["trees afterwards"] == 1
    assert "not enough memory" in said["table"]
