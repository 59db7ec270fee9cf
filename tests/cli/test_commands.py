import csv
import io
import json
import os
import signal
import subprocess
import sys
import time

import pygame
import pytest
from builders import run_of

from learnscope import __version__
from learnscope.cli.main import main
from learnscope.models.explanation import trace_row
from learnscope.runs.loading import load
from learnscope.runs.saving import save
from learnscope.workbench.editing.session import Session


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def call(line):
        try:
            main(line.split())
            status = 0
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return call


def trained(cli, line):
    status, out, _ = cli(f"train {line} --json")
    assert status == 0
    return json.loads(out, parse_constant=pytest.fail)


def test_json_has_the_documented_fields(cli):
    result = trained(cli, "--set data.points=100")
    assert result["status"] == "converged" and result["train_accuracy"] == 1
    assert (result["rows"], result["features"], result["classes"]) == (100, ["x", "y"], ["-1", "1"])
    assert result["test_accuracy"] is result["train_loss"] is result["test_loss"] is None
    assert len(result["weights"]) == 3 and 0 < result["updates"] < result["steps"]
    assert 0 < result["train_seconds"] < 1


@pytest.mark.parametrize(
    ("line", "status", "steps"),
    [
        ("", "stopped", 10_000),
        ("forgetting --steps 0", "stopped", 0),
        ("--set data.source=xor-gate", "stopped", 4000),
        ("iris --epochs 3", "stopped", 315),
    ],
)
def test_training_always_ends(cli, line, status, steps):
    result = trained(cli, line)
    assert (result["status"], result["steps"]) == (status, steps)


def test_a_diverged_run_is_a_finished_run(cli):
    result = trained(cli, "--set model.kind=delta --set training.learning_rate=1e6")
    assert result["status"] == "diverged" and "Lower the rate" in result["notes"][0]


def test_a_table_with_one_class_opens_with_a_hint(cli, tmp_path):
    (tmp_path / "t.csv").write_text("a,kind\n1.5,x\n2.5,x\n")
    assert "nothing to tell apart" in trained(cli, "t.csv")["notes"][0]


def test_training_a_saved_run_continues_as_if_unbroken(cli):
    trained(cli, "fish --steps 700 --out a.lsrun")
    assert (
        trained(cli, "a.lsrun --steps 300")["weights"]
        == trained(cli, "fish --steps 1000")["weights"]
    )


def test_trace_can_be_checked_by_hand(cli, tmp_path):
    result = trained(cli, "--steps 200 --set model.init=zeros --trace t.csv")
    weights = [0, 0, 0]
    rows = list(csv.DictReader((tmp_path / "t.csv").read_text().splitlines()))
    for row in rows:
        inputs = [float(row["input x"]), float(row["input y"]), 1]
        assert float(row["sum"]) == pytest.approx(
            sum(w * x for w, x in zip(weights, inputs, strict=True))
        )
        weights = [w + float(row["error"]) * x * 0.01 for w, x in zip(weights, inputs, strict=True)]
    assert len(rows) == 200 and weights == result["weights"]


def test_predict_takes_either_side_and_notices_other_units(cli, tmp_path):
    session = Session([run_of(data_source="and-gate", model_weights=[0, 0, 1])])
    session.toggle_compare()
    session.change({"model.weights": [0, 0, -1]})
    save(session.records(), tmp_path / "a.lsrun")
    (tmp_path / "new.csv").write_text(",".join(session.run.source.encoder.names) + "\n1,100\n")
    (_, a, said), (_, b, _) = (cli(f"predict a.lsrun new.csv {s}") for s in ("", "--side b"))
    assert (a[-2], b[-2]) == ("1", "0") and "--side B" in said and "100, far outside" in said
    assert cli("predict a.lsrun new.csv --side C")[0] == 2


def test_predict_writes_a_file_but_never_over_its_inputs(cli, tmp_path):
    (tmp_path / "t.csv").write_text("a,kind\n1.5,x\n2.5,x\n8.5,größe\n9.5,größe\n", "utf-8")
    (tmp_path / "new.csv").write_text("a\n9.25\n")
    trained(cli, "t.csv --out a.lsrun")
    assert cli("predict a.lsrun new.csv --out answers.csv")[:2] == (0, "")
    assert (tmp_path / "answers.csv").read_text("utf-8-sig") == "a,prediction\n9.25,größe\n"
    for name in ("new.csv", "a.lsrun", "t.csv"):
        before = (tmp_path / name).read_bytes()
        status, _, said = cli(f"predict a.lsrun new.csv --out {name}")
        assert status == 2 and "overwrite" in said and (tmp_path / name).read_bytes() == before


def test_predict_matches_columns_by_name_and_keeps_text_as_text(cli, tmp_path):
    (tmp_path / "t.csv").write_text(
        "a,b,kind\n1.5,9.5,=cmd()\n2.5,8.5,=cmd()\n8.5,1.5,größe\n9.5,2.5,größe\n", "utf-8"
    )
    (tmp_path / "new.csv").write_text("b;note;a\n1,5;@x;9,25\n9,5;-2;1,25\n")
    trained(cli, "t.csv --out a.lsrun")
    status, out, _ = cli("predict a.lsrun new.csv")
    rows = list(csv.DictReader(io.StringIO(out)))
    assert status == 0 and [(r["note"], r["prediction"]) for r in rows] == [
        ("'@x", "größe"),
        ("-2", "'=cmd()"),
    ]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("train --set model.knd=delta", "'model.kind'"),
        ("train --set data.source=spirl", "'spiral'"),
        ("train --set seed", "KEY=VALUE"),
        ("train --set model.weights=[1,2]", "needs 3 numbers (x, y, the bias)"),
        ("train missing.csv", "no file missing.csv"),
        ("train sketh", "'sketch'"),
        ("trian", "'train'"),
        ("train --stepz 3", "--steps"),
        ("train --steps 1 --epochs 1", "not both"),
        ("train --epochs 1", "stream has no epochs"),
        ("train --out nowhere/a.lsrun", "does not exist"),
        ("train --out t.csv", "must end in .lsrun"),
        ("train t.csv --trace t.csv", "would overwrite"),
        ("train a.lsrun --set seed=5", "would restart"),
        ("predict t.csv t.csv", "not a saved run"),
        ("predict a.lsrun t.csv", "'x'"),
        ("render --out a.png --size big", "WIDTHxHEIGHT"),
    ],
)
def test_bad_input_exits_2_with_a_short_message(cli, tmp_path, line, words):
    (tmp_path / "t.csv").write_text("a,kind\n1.5,x\n2.5,y\n")
    cli("train --steps 5 --out a.lsrun")
    status, out, err = cli(line)
    assert (status, out) == (2, "") and words in err and "Traceback" not in err


@pytest.mark.parametrize("size", [(1280, 800), (500, 400), (2560, 1600)])
def test_render_draws_the_scene_at_any_size(cli, tmp_path, size):
    assert cli(f"render --steps 500 --size {size[0]}x{size[1]} --out a.png")[:2] == (0, "")
    picture = pygame.image.load(tmp_path / "a.png")
    assert picture.size == size
    assert pygame.mask.from_threshold(picture, (18, 152, 92), (40, 40, 40)).count() > size[0] / 4


def python(*arguments, **options):
    bare = {k: v for k, v in os.environ.items() if "DISPLAY" not in k and not k.startswith("SDL")}
    pipe = subprocess.PIPE
    return subprocess.Popen(
        [sys.executable, *arguments], env=bare, text=True, stdout=pipe, stderr=pipe, **options
    )


def test_version():
    assert python("-m", "learnscope", "--version").communicate()[0].strip() == __version__


def test_train_never_imports_pygame():
    script = (
        "import sys, learnscope.cli.main as m; m.main(['train']); exit('pygame' in sys.modules)"
    )
    process = python("-c", script)
    assert "10,000 steps" in process.communicate()[0] and process.returncode == 0


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_without_a_display_the_window_points_to_the_other_commands():
    process = python("-m", "learnscope")
    assert "`learnscope train`" in process.communicate(timeout=60)[1] and process.returncode == 2


@pytest.mark.skipif(sys.platform == "win32", reason="sends a signal")
def test_ctrl_c_saves_what_there_is(tmp_path):
    arguments = ["train", "--steps", str(10**14), "--out", "a.lsrun", "--trace", "t.csv"]
    process = python("-m", "learnscope", *arguments, cwd=tmp_path)
    while not any(path.stat().st_size for path in tmp_path.glob("*.part")):  # it has begun
        assert process.poll() is None
        time.sleep(0.05)
    process.send_signal(signal.SIGINT)
    assert "Saved to a.lsrun" in process.communicate(timeout=60)[1]
    (run,) = load(tmp_path / "a.lsrun")
    assert run.step == len((tmp_path / "t.csv").read_text().splitlines()) - 1 > 0


def test_a_tree_reports_itself_and_writes_its_rules(cli, tmp_path):
    result = trained(cli, "tennis --rules r.txt")
    assert (result["status"], result["nodes"], result["tree"]["feature"]) == (
        "converged",
        8,
        "Outlook",
    )
    assert len((tmp_path / "r.txt").read_text("utf-8").splitlines()) == 5


@pytest.mark.parametrize("kind", ["network", "tree", "forest"])
def test_regression_from_a_table_to_its_predictions(cli, tmp_path, kind):
    (tmp_path / "t.csv").write_text(
        "x,price\n" + "".join(f"{x / 4},{500 + 25 * x}\n" for x in range(41))
    )
    (tmp_path / "new.csv").write_text("X\n5.0\n")
    result = trained(cli, f"t.csv --set data.task=regress --set model.kind={kind} --out a.lsrun")
    assert (
        result["train_accuracy"] is None and result["classes"] == [] and result["train_r2"] > 0.99
    )
    assert float(cli("predict a.lsrun new.csv")[1].split(",")[-1]) == pytest.approx(1000, abs=25)
    assert cli("render a.lsrun --out a.png")[0] == 0


@pytest.mark.parametrize(
    ("change", "steps"), [({"model.kind": "forest"}, 100), ({"training.batch_size": 999}, 1000)]
)
def test_each_side_of_a_saved_comparison_trains_to_its_own_limit(cli, tmp_path, change, steps):
    session = Session([run_of(data_source="moons", model_kind="network")])
    session.toggle_compare()
    session.change(change)
    save(session.records(), tmp_path / "a.lsrun")
    result = trained(cli, "a.lsrun")
    assert (result["steps"], result["compared"]["steps"]) == (28_000, steps)


def test_a_trees_trace_is_what_each_step_explains(cli, tmp_path):
    trained(
        cli, "moons --set data.noise=0.3 --set model.kind=tree --set model.prune=true --trace t.csv"
    )
    run = run_of(data_source="moons", data_noise=0.3, model_kind="tree", model_prune=True)
    rows = list(csv.DictReader((tmp_path / "t.csv").read_text().splitlines()))
    for row in rows:
        run.advance(1)
        assert row == {name: str(value) for name, value in trace_row(run.learner.explain()).items()}
    assert run.status == "converged" and {row["action"] for row in rows} == {"split", "prune"}


@pytest.mark.parametrize("kind", ["network", "forest"])
def test_a_constant_target_has_no_r2(cli, tmp_path, kind):
    (tmp_path / "t.csv").write_text("x,y\n" + "".join(f"{x}.5,0.1\n" for x in range(120)))
    result = trained(cli, f"t.csv --set data.task=regress --set model.kind={kind} --steps 5")
    assert [
        name for name, value in result.items() if name.endswith("r2") and value is not None
    ] == []
