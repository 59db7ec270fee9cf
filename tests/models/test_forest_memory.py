"""A forest's trees are small, and it stops before memory runs out."""

import json
import subprocess
import sys
import tracemalloc
from types import SimpleNamespace

import numpy as np
import pytest
from builders import run_of, run_on, state_of
from driver import driving

from learnscope.base import memory
from learnscope.models.learner import Stop
from learnscope.models.trees import forest
from learnscope.models.trees.kernels import parallel
from learnscope.models.trees.kernels.grower import Grower, bytes_to_grow
from learnscope.models.trees.kernels.shuffling import feature_key
from learnscope.runs.loading import load
from learnscope.runs.report import report
from learnscope.runs.saving import save

NOISY = {"model_kind": "forest", "data_source": "moons", "data_label_noise": 0.3}
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's own files")


@pytest.fixture
def free(monkeypatch):
    """How many bytes the forest is told are free."""
    amount = [2**40]
    for module in parallel, forest:
        monkeypatch.setattr(module, "free_bytes", lambda: amount[0])
    monkeypatch.setattr(parallel, "SMALL_CHANGE", 0)
    monkeypatch.setattr(parallel, "thread_count", lambda: 1)
    return amount


@pytest.mark.parametrize("classes", [2, 100])
def test_a_node_takes_twelve_bytes_in_memory_and_on_disk(classes, tmp_path):
    random = np.random.default_rng(0)
    values, labels = random.normal(size=(20_000, 2)), random.integers(classes, size=20_000)
    run = run_on(values, labels, model_kind="forest")
    run.advance(4)
    save([run.record()], tmp_path / "few.lsrun")
    run.learner.model().trees[0].counts_at(0)  # so that nothing is left to compile
    tracemalloc.start()
    run.advance(96)
    for tree in run.learner.model().trees[:20]:  # looking into them must leave nothing behind
        assert tree.counts_at(0).sum() == 20_000
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    save([run.record()], tmp_path / "all.lsrun")
    nodes = sum(map(len, run.learner.model().trees[4:]))
    grown = (tmp_path / "all.lsrun").stat().st_size - (tmp_path / "few.lsrun").stat().st_size
    assert held < 16 * nodes and grown < 12 * nodes


@pytest.mark.parametrize("source", ["penguins", "curve"])
def test_a_stored_tree_is_made_whole_exactly(source):
    run = run_of(model_kind="forest", data_source=source)
    run.advance(1)
    tree = run.learner.model().trees[0]
    m = run.learner.model().features_per_node
    grower = Grower(tree.examples, tree.weights, m, feature_key(0, 0))
    grower.grow()
    for name in set(grower.nodes.dtype.names) - {"drawn"}:
        np.testing.assert_array_equal(tree.nodes[name], grower.nodes[name])
    assert (
        sum(a.nbytes for a in grower.work if isinstance(a, np.ndarray))
        < bytes_to_grow(tree.examples, len(tree.examples.columns)) + 4096
    )


@pytest.mark.parametrize("worth_a_thread", [0, 10**9])
def test_it_stops_says_why_and_goes_on_when_there_is_room(worth_a_thread, free, monkeypatch):
    monkeypatch.setattr(parallel, "WORTH_A_THREAD", worth_a_thread)
    run, whole = run_of(**NOISY, model_trees=8), run_of(**NOISY, model_trees=8)
    whole.advance(8)
    run.advance(3)
    free[0] = parallel.SPARE_BYTES
    assert (run.advance(5), run.step, run.status) == (Stop.WAITING, 3, "waiting")
    result = report(run, 0)
    assert result["trees"] == 3 and "stopped at 3 of its 8 trees" in result["notes"][-1]
    run.seek(1)
    run.advance(8)
    assert run.step == 3 and not run.snapping
    free[0] = 2**40
    assert run.status == "learning" and run.advance(5) is Stop.DONE
    assert state_of(run) == state_of(whole)


@pytest.mark.parametrize(("where", "limit"), [("store", 0), ("store", 10**9), ("Thread", 0)])
def test_memory_that_runs_out_without_warning_loses_nothing(where, limit, free, monkeypatch):
    monkeypatch.setattr(parallel, "WORTH_A_THREAD", limit)

    def fail(*arguments, **named):
        raise MemoryError if where == "store" else RuntimeError("can't start new thread")

    run = run_of(**NOISY)
    run.advance(2)
    before = state_of(run)
    monkeypatch.setattr(parallel, where, fail)
    assert run.advance(5) is Stop.WAITING and state_of(run) == before
    assert "Memory is nearly full" in report(run, 0)["notes"][-1]


def test_the_window_says_so_and_pauses(free):
    with driving("moons", {"model.kind": "forest"}) as app:
        app.press("right", "right")
        grown, free[0] = app.side.step, 0
        app.state.player.set_playing(True)
        app.play(5, seconds=1)
        assert f"stopped at {grown} of its 100 trees" in app.shown
        assert not app.state.player.playing and app.state.messages.current is None


CAPPED = """
import re, resource, sys
from learnscope.cli.main import main
main(["train", "moons", "--set", "model.kind=forest", "--steps", "2", "--json"])
used = int(re.search(r"VmSize:\\s+(\\d+)", open("/proc/self/status").read())[1]) * 1024
resource.setrlimit(resource.RLIMIT_AS, (used + 170 * 2**20,) * 2)
main(sys.argv[1:])
"""


@on_linux
def test_under_a_real_cap_the_command_saves_what_it_grew(tmp_path):
    settings = ["model.kind=forest", "model.trees=1000", "data.points=100000"]
    sets = [word for one in [*settings, "data.label_noise=0.4"] for word in ("--set", one)]
    command = ["train", "moons", *sets, "--json", "--out", str(tmp_path / "run.lsrun")]
    ended = subprocess.run([sys.executable, "-c", CAPPED, *command], capture_output=True, text=True)
    assert ended.returncode == 0 and "Memory is nearly full" in ended.stderr
    result, (run,) = json.loads(ended.stdout.splitlines()[-1]), load(tmp_path / "run.lsrun")
    assert 0 < run.step == result["trees"] < 1000
    assert run.scores()["test_accuracy"] == result["test_accuracy"]


@on_linux
@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({}, 900 * 1024),
        (
            {
                "self/cgroup": "0::/job/step\n",
                "job/step/memory.max": "max\n",
                "job/memory.max": "5000\n",
                "job/memory.current": "4000\n",
                "job/memory.stat": "anon 3500\nactive_file 200\ninactive_file 300\n",
            },
            1500,
        ),
        (
            {
                "self/cgroup": "5:cpu:/\n4:memory:/docker/abc\n",
                "memory/memory.limit_in_bytes": "7000\n",
                "memory/memory.usage_in_bytes": "6000\n",
                "memory/memory.stat": "inactive_file 1\ntotal_inactive_file 100\n",
            },
            1100,
        ),
    ],
    ids=["machine", "cgroup 2", "cgroup 1"],
)
def test_free_memory_is_the_least_that_any_limit_leaves(files, expected, tmp_path, monkeypatch):
    machine = SimpleNamespace(total=2000 * 1024, available=1000 * 1024)
    monkeypatch.setattr("psutil.virtual_memory", lambda: machine)
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    monkeypatch.setattr(memory, "PROC", tmp_path)
    monkeypatch.setattr(memory, "CGROUPS", tmp_path)
    assert memory.free_bytes() == expected
