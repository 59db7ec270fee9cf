import csv
import json
import os
import shutil
import signal
import socket
import statistics
import subprocess
import sys
import time
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from importlib.resources import files
from pathlib import Path
from unittest import mock

import pygame
import pytest
from builders import run_of

from learnscope.cli.main import main
from learnscope.data.edits import Row
from learnscope.runs.events import Change, EditRows
from learnscope.runs.saving import save
from learnscope.runs.sweep import cluster, local, trial
from learnscope.runs.sweep.dispatch import Workers
from learnscope.runs.sweep.ledger import sole_use_of
from learnscope.ui import theme
from learnscope.ui.drawing import shapes

IRIS = files("learnscope_assets") / "tables/iris.csv"
RULES = "sweep table.csv --steps 50 --vary training.update=+=,= --seeds 2 --out r.csv"
posix = pytest.mark.skipif(os.name != "posix", reason="signals process groups")


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(IRIS, "table.csv")

    def call(line, status=0):
        try:
            main(line.split())
            code = 0
        except SystemExit as stop:
            code = stop.code
        printed = capsys.readouterr()
        assert code == status, printed.err
        return printed

    return call


@pytest.fixture
def ran(monkeypatch):
    """Trains in this process, which saves starting workers, and lists the runs."""
    done = []

    @contextmanager
    def here(supplies, most):
        def submit(one):
            done.append((*one.cells, one.seed))
            future = Future()
            future.set_result(trial.carry_out(one, supplies[one.reading]))
            return future

        yield Workers(submit, 1)

    monkeypatch.setattr(local, "local_workers", here)
    monkeypatch.setattr(trial, "_keep_to_one_thread", lambda: None)
    return done


def rows_of(path="r.csv", timed=False):
    with Path(path).open(encoding="utf-8", newline="") as stream:
        rows = list(csv.DictReader(stream))
    return [{k: v for k, v in row.items() if timed or k != "train_seconds"} for row in rows]


def assert_as_trained(cli, what, rows, options=""):
    assert rows
    for row in rows:
        settings = {k: v.lstrip("'") for k, v in row.items() if "." in k or k == "seed"}
        sets = " ".join(f"--set {key}={value}" for key, value in settings.items())
        result = json.loads(cli(f"train {what} {options} {sets} --json").out)
        del result["train_seconds"]
        scalars = {k: str(v) for k, v in result.items() if isinstance(v, str | int | float)}
        assert {k: v for k, v in row.items() if v and k not in (*settings, "sweep")} == scalars


def test_real_workers_give_the_rows_of_train_in_a_fixed_order(cli):
    vary = "--vary data.source=table.csv,moons --vary model.kind=perceptron,tree"
    cli(f"sweep {vary} --set seed=7 --seeds 2 --steps 200 --out r.csv")
    rows = rows_of()
    assert [tuple(row.values())[:3] for row in rows] == [
        (source, kind, seed)
        for source in ("table.csv", "moons")
        for kind in ("perceptron", "tree")
        for seed in "78"
    ]
    assert_as_trained(cli, "", rows, "--steps 200")


def test_the_summary_has_medians_ranges_and_diverged_runs(cli, ran):
    rates = "--vary training.learning_rate=0.01,50 --vary seed=9,3,5"
    out = cli(f"sweep moons --set model.kind=delta {rates} --epochs 2 --out r.csv").out
    _, calm, wild = map(str.split, out.splitlines())
    rows = rows_of()
    scores = [float(row["test_accuracy"]) for row in rows[:3]]
    spread = [f"{statistics.median(scores):.1%}", f"({min(scores):.1%}–{max(scores):.1%})"]
    assert calm[:4] == ["0.01", "3", *spread] and (calm[-1], wild[-1]) == ("0", "3")
    assert [row["seed"] for row in rows] == list("935935")
    assert_as_trained(cli, "moons", rows, "--set model.kind=delta --epochs 2")


def test_an_experiments_drawn_points_are_in_every_run(cli, ran):
    Path("e.toml").write_text('data.source = "moons"\n[[point]]\nat = {x = 9, y = 9}\nlabel = 0')
    cli("sweep e.toml --seeds 2 --steps 99 --out r.csv")
    assert_as_trained(cli, "e.toml", rows_of(), "--steps 99")
    assert "other data" in cli("sweep moons --seeds 2 --steps 99 --out r.csv", 2).err


def test_a_saved_run_starts_again_on_the_data_inside_it(cli, ran):
    cli("train table.csv --set seed=4 --steps 30 --out saved.lsrun")
    Path("table.csv").rename("moved.csv")
    cli("sweep saved.lsrun --vary model.kind=perceptron,tree --seeds 2 --steps 20 --out r.csv")
    assert [row["seed"] for row in rows_of()] == list("4545")
    assert_as_trained(cli, "moved.csv", rows_of(), "--steps 20")


def test_a_saved_run_keeps_its_drawing_but_not_its_later_settings(cli, ran):
    run = run_of(data_source="moons")
    run.advance(5)
    run.apply(EditRows({-1: Row({"x": 9.0, "y": 9.0}, 0)}))
    run.apply(Change({"training.update": "="}))
    save([run.record()], Path("saved.lsrun"))
    cli("sweep saved.lsrun --seeds 2 --steps 99 --out r.csv")
    Path("e.toml").write_text('data.source = "moons"\n[[point]]\nat = {x = 9, y = 9}\nlabel = 0')
    assert_as_trained(cli, "e.toml", rows_of(), "--steps 99")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--vary seed=", "no empty value"),
        ("--vary seed=1,,2", "no empty value"),
        ("--vary seed=1 --vary seed=2", "varied twice"),
        ("--vary training.learning_rate=1,1.0", "value 1 twice"),
        ("--vary model.hidden=4,[4]", "value [4] twice"),
        ("--vary seed=1,two", "seed cannot be 'two'"),
        ("--vary seed=1,2 --seeds 2", "not both"),
        ("--vary model.kind=tree --set model.kind=tree", "both --set and --vary"),
        ("--vary training.learning_rate=1,-1", "cannot be -1"),
        ("--vary model.hidden=[4],[8]", "would change nothing"),
        ("--vary model.kind=perceptron,tree --epochs 1", "has no epochs"),
        ("--vary data.label=species,nope", "no column 'nope'"),
        ("--vary model.kind=perceptron,tree --seeds 50001", "100,002 runs"),
        ("--seeds 0", "1 or more"),
        ("--chart c.jpg", "must end in .png"),
    ],
)
def test_mistakes_are_refused_before_any_run(cli, ran, options, cause):
    out, err = cli(f"sweep iris {options} --out r.csv", 2)
    assert cause in err and not out and not ran and not Path("r.csv").exists()


def test_more_seeds_and_values_extend_the_file_and_fewer_lose_nothing(cli, ran):
    cli(RULES.replace("+=,=", "="))
    before = rows_of(timed=True)
    cli(RULES.replace("--seeds 2", "--seeds 3"))
    assert ran[2:] == [("+=", 0), ("+=", 1), ("+=", 2), ("=", 2)]
    assert rows_of(timed=True)[3:5] == before and before[0]["training.update"] == "'="
    assert "keeps 2 other runs" in cli(RULES).err
    assert len(ran) == len(rows_of()) == 6


@pytest.mark.parametrize(("cut", "redone"), [(1, []), (2, [("=", 1)]), (60, [("=", 1)])])
def test_a_half_written_row_is_run_again(cli, ran, cut, redone):
    cli(RULES)
    whole, path = rows_of(), Path("r.csv")
    path.write_bytes(path.read_bytes()[:-cut])
    cli(RULES)
    assert ran[4:] == redone and rows_of() == whole


def test_it_resumes_after_a_spreadsheet_and_with_the_table_renamed(cli, ran):
    cli(RULES)
    whole, path = rows_of(), Path("r.csv")
    lines = path.read_text().replace("'", "").splitlines()[:-1]
    path.write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    Path("table.csv").rename("renamed.csv")
    cli(RULES.replace("table", "renamed"))
    assert ran[4:] == [("=", 1)] and rows_of() == whole


@pytest.mark.parametrize(
    ("line", "edit", "cause"),
    [
        (RULES + " --set training.learning_rate=3", None, "other settings"),
        (RULES.replace("50", "51"), None, "another --steps"),
        (RULES + " --vary model.bias=true", None, "varies training.update"),
        (RULES, ("table.csv", "5.1", "5.2"), "other data"),
        (RULES.replace("+=,=", "=").replace("table.csv", "fish"), None, "other data"),
        (RULES.replace("r.csv", "table.csv"), None, "does not hold a sweep's results"),
        (RULES, ("r.csv", ",", ";"), "another separator"),
        (RULES, ("r.csv", "stopped,50,", "stopped,50%,"), "not a plain number"),
        (RULES, ("r.csv", "stopped,", ""), "row 2 has"),
    ],
)
def test_any_other_file_is_left_alone(cli, ran, line, edit, cause):
    cli(RULES)
    if edit:
        Path(edit[0]).write_text(Path(edit[0]).read_text().replace(*edit[1:]))
    before = {path: path.read_bytes() for path in Path().glob("*.csv")}
    assert cause in cli(line, 2).err
    assert len(ran) == 4 and before == {path: path.read_bytes() for path in before}


@pytest.mark.parametrize(
    ("options", "series"),
    [
        ("iris --vary training.update=+=,= --vary model.bias=true,false", 2),
        ("and-gate --seeds 1", 1),
        ("curve --set model.kind=tree --vary model.max_depth=1,30", 1),
    ],
)
def test_the_chart_has_a_shape_for_each_series(cli, ran, options, series):
    with mock.patch.object(shapes, "mark", wraps=shapes.mark) as mark:
        cli(f"sweep {options} --steps 100 --out r.csv --chart c.png")
    assert {call.args[0] for call in mark.call_args_list} == set(range(series))
    pixels = pygame.surfarray.array3d(pygame.image.load("c.png"))
    assert not any((pixels == colour).all(axis=2).any() for colour in theme.CLASSES)


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def rows_written():
    return Path("r.csv").read_text().count("\n") - 1 if Path("r.csv").exists() else 0


@contextmanager
def python(line, **options):
    """In a process group of its own, of which nothing outlives the test."""
    command = [sys.executable, "-m", *line.split()]
    with subprocess.Popen(command, start_new_session=True, text=True, **options) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_an_interrupted_sweep_keeps_its_rows_and_leaves_no_workers(cli, ran, name):
    # The trees are quick. The perceptrons never converge, so the workers are caught mid-run.
    line = f"sweep iris --vary model.kind=tree,perceptron --seeds 3 --steps {10**12} --out r.csv"
    with python(f"learnscope {line}", stdout=subprocess.PIPE, stderr=subprocess.PIPE) as sweep:
        wait_for(lambda: rows_written() == 3)
        # A terminal sends Ctrl-C to the workers as well.
        (os.killpg if name == "SIGINT" else os.kill)(sweep.pid, getattr(signal, name))
        out, err = sweep.communicate(timeout=30)  # an orphan would hold the pipes open
    if name != "SIGKILL":
        assert (sweep.returncode, out) == (1, "")
        assert err.startswith("Interrupted with 3 of 6 runs") and err.count("\n") == 1
    cli(line.replace("tree,perceptron --seeds 3", "tree --seeds 4"))
    assert ran == [("tree", 3)] and len(rows_of()) == 4


def test_a_second_sweep_cannot_write_over_the_first(cli):
    with sole_use_of(Path("r.csv")):
        assert "Another sweep is writing r.csv" in cli(RULES, 2).err
    cli(RULES)
    assert sorted(path.name for path in Path().iterdir()) == ["r.csv", "table.csv"]


def test_a_secure_scheduler_without_certificates_is_refused(cli):
    assert "needs certificates" in cli(f"{RULES} --scheduler tls://127.0.0.1:9", 2).err


def test_a_scheduler_needs_the_extra(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert 'pip install ".[cluster]"' in cli(f"{RULES} --scheduler unused", 2).err


@pytest.mark.parametrize("scheme", ["tcp", "tpc"])
def test_an_unreachable_scheduler_is_reported(cli, monkeypatch, scheme):
    pytest.importorskip("distributed")
    monkeypatch.setattr(cluster, "PATIENCE", 0.3)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"{scheme}://127.0.0.1:{silent.getsockname()[1]}"
        assert "No Dask scheduler answers" in cli(f"{RULES} --scheduler {address}", 2).err


@posix
def test_a_cluster_that_loses_a_worker_gives_the_same_rows(cli, ran, tmp_path, monkeypatch):
    distributed = pytest.importorskip("distributed")
    (elsewhere := tmp_path / "elsewhere").mkdir()
    line = RULES.replace("--seeds 2", "--seeds 100")
    cli(line.replace("r.csv", "here.csv"))
    quiet = {"scheduler_kwargs": {"dashboard": False}, "dashboard_address": "127.0.0.1:0"}
    with (
        distributed.LocalCluster(n_workers=0, host="127.0.0.1", **quiet) as scheduler,
        distributed.Client(scheduler) as client,
    ):
        line += f" --scheduler {scheduler.scheduler_address}"
        with monkeypatch.context() as patch:
            patch.setattr(cluster, "PATIENCE", 1)
            assert "has no workers" in cli(line, 2).err
        worker = (
            f"distributed.cli.dask_worker {scheduler.scheduler_address} --host 127.0.0.1 "
            "--nthreads 1 --no-nanny --no-dashboard --dashboard-address 127.0.0.1:0"
        )
        with python(worker, cwd=elsewhere) as doomed, python(worker, cwd=elsewhere):
            client.wait_for_workers(2, timeout=120)
            client.run(exec, "import learnscope.runs.sweep.cluster", {})
            with python(f"learnscope {line}") as sweep:
                wait_for(lambda: rows_written() >= 100 or sweep.poll() is not None)
                Path("table.csv").unlink()
                doomed.kill()
                assert 100 <= rows_written() < 200
                assert sweep.wait(120) == 0
            assert rows_of() == rows_of("here.csv")

            client.run(exec, "import learnscope; learnscope.__version__ = '0.0.0'", {})
            other = line.replace("table.csv", "iris").replace("r.csv", "other.csv")
            assert "has learnscope 0.0.0" in cli(other, 2).err
