"""The example package beside an untouched learnscope, and plug-ins that are broken or missing."""

import csv
import json

import pytest
from plugged_in import EXAMPLE, install, install_example, python_beside
from sklearn.neighbors import NearestCentroid

from learnscope.base.errors import InputError
from learnscope.runs.experiment_file import SHIPPED
from learnscope.runs.loading import load

KIND = ("--set", "model.kind=nearest-mean")
IRIS = SHIPPED / ".." / "tables" / "iris.csv"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    install_example(folder := tmp_path_factory.mktemp("site"))
    return folder


@pytest.fixture
def learnscope(site, tmp_path):
    def command(*arguments):
        ended = python_beside(site, "-m", "learnscope", *arguments, cwd=tmp_path)
        assert ended.returncode == 0, ended.stderr
        return ended.stdout

    return command


def test_it_passes_the_contract_suite(site):
    ended = python_beside(site, "-m", "pytest", "-q", "-p", "no:cacheprovider", EXAMPLE)
    assert ended.returncode == 0, ended.stdout


def test_it_trains_saves_and_predicts_as_scikit_learn_s_does(learnscope, tmp_path):
    plain = ("--set", "data.scale=none", "--set", "data.test_share=0", "--epochs", 1)
    result = learnscope(
        "train", "iris", *KIND, *plain, "--out", "r.lsrun", "--trace", "t.csv", "--json"
    )
    rows = list(csv.reader(learnscope("predict", "r.lsrun", IRIS).splitlines()))[1:]
    values, labels = [list(map(float, row[:4])) for row in rows], [row[4] for row in rows]
    peer = NearestCentroid().fit(values, labels)
    assert [row[5] for row in rows] == peer.predict(values).tolist()
    assert json.loads(result)["train_accuracy"] == peer.score(values, labels)
    last = list(csv.DictReader((tmp_path / "t.csv").read_text().splitlines()))[-1]
    mean = peer.centroids_[list(peer.classes_).index(last["label"])][0]
    assert (last["step"], float(last["mean sepal_length_cm"])) == ("150", pytest.approx(mean))

    with pytest.raises(InputError, match=r"^r\.lsrun needs the learner 'nearest-mean'"):
        load(tmp_path / "r.lsrun")


def test_its_setting_does_not_keep_another_learner_s_run_from_opening(learnscope, tmp_path):
    learnscope("train", "iris", "--set", "model.distance=manhattan", "--out", "r.lsrun")
    assert load(tmp_path / "r.lsrun")[0].step > 0


def test_it_is_swept(learnscope, tmp_path):
    vary = ("--vary", "model.distance=euclidean,manhattan", "--seeds", 2, "--epochs", 1)
    learnscope("sweep", "iris", *KIND, *vary, "--out", "runs.csv")
    runs = list(csv.DictReader((tmp_path / "runs.csv").read_text().splitlines()))
    assert len(runs) == 4 and all(float(run["test_accuracy"]) > 0.75 for run in runs)


LESSON = """
[data]
source = "blobs"
[model]
kind = "nearest-mean"
[lesson]
title = "Means"
[[page]]
text = "Watch the means settle."
"""

IN_THE_WINDOW = """
import pygame
from driver import driving

with driving("iris", {"model.kind": "nearest-mean"}) as app:
    app.play(30)
    app.press("space", "home", "right", "right")
    second = app.shown
    assert "old + (input − old) / count" in second and "Distance" in second, second
    app.press("end", "home", "right", "right")
    assert app.shown == second
    app.press("h")
    assert "Each class is remembered as its mean" in app.shown, app.shown
    app.press("escape", "c")
    app.click("model.kind", "menu:Decision tree")
    for _ in range(2):
        for _ in range(6):
            app.press("p")
        app.press("x")
    assert [side.experiment.kind_name for side in app.frame.sides] == ["nearest-mean", "tree"]
with driving() as app:
    app.send(pygame.DROPFILE, file="means.toml")
    app.settle()
    assert "Watch the means settle." in app.shown
    assert app.side.experiment.kind_name == "nearest-mean"
"""


def test_it_rewinds_and_compares_in_the_window_and_is_in_help_and_lessons(
    site, learnscope, tmp_path
):
    (tmp_path / "means.toml").write_text(LESSON)
    learnscope("lessons", "--check", "means.toml")
    ended = python_beside(site, "-c", IN_THE_WINDOW, cwd=tmp_path)
    assert ended.returncode == 0, ended.stderr
    learnscope("render", "moons", *KIND, "--steps", 50, "--out", "means.png")
    assert (tmp_path / "means.png").read_bytes().startswith(b"\x89PNG")


SOURCE = (EXAMPLE / "nearest_mean.py").read_text("utf-8")


def test_a_broken_plug_in_is_named_and_stops_nothing(tmp_path):
    modules = {
        "fails": "import no_such_package",
        "exits": "raise SystemExit(3)",
        "unfinished": SOURCE.replace("def model_of", "def model_for"),
        "bare": SOURCE.replace(
            "class MeanSettings(ModelSettings):",
            "class MeanSettings(ModelSettings):\n    k: int = 1",
        ),
        "sound": SOURCE,
    }
    entries = {name: f"{name}:KIND" for name in modules} | {"tree": "sound:KIND", "odd": "sound:np"}
    install(tmp_path, "mixed", entries, modules)
    ended = python_beside(
        tmp_path, "-m", "learnscope", "train", "iris", "--set", "model.kind=sound", "--epochs", 1
    )
    assert ended.returncode == 0 and "Nearest mean" in ended.stdout
    named = [line.split("'")[1] for line in ended.stderr.splitlines()]
    assert sorted(named) == ["bare", "exits", "fails", "odd", "tree", "unfinished"]
    refused = python_beside(tmp_path, "-m", "learnscope", "train", "--set", "model.kind=fails")
    assert refused.returncode == 2 and "no_such_package" in refused.stderr.splitlines()[-1]


FLAWS = {
    "chancy": (
        ("new = old + (x - old) / count", "new = old + (x - old) / count + np.random.rand() / 1e6"),
        "one_long_advance",
    ),
    "boastful": (("    scores_are_shares = False\n", ""), "its_scores_agree"),
    "bulky": (('"", x[i])', '"", x)'), "a_step_shows"),
    "backward": (("return -np.column_stack", "return np.column_stack"), "it_learns"),
}
FAILING_CHECKS = """
import sys
from learnscope.testing import checks_for

for name in sys.argv[1:]:
    for check in checks_for(name):
        if "moons" in str(check):
            try:
                check()
            except (AssertionError, ValueError):
                print(check)
"""


def test_the_contract_suite_finds_flaws(tmp_path):
    modules = {name: SOURCE.replace(*change) for name, (change, _) in FLAWS.items()}
    install(tmp_path, "flawed", {name: f"{name}:KIND" for name in modules}, modules)
    failed = python_beside(tmp_path, "-c", FAILING_CHECKS, *FLAWS).stdout
    for name, (_, check) in FLAWS.items():
        assert f"{name}-moons-{check}" in failed
