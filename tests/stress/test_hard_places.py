"""Killed half-way, out of disk, with nowhere to write, or beside another copy: nothing is lost."""

import random
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from driver import driving
from harness import amount, command, outcome
from PIL import Image

from learnscope.runs.loading import load
from learnscope.workbench.documents.recovery import recovery_folder

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")

WRITERS = {
    "run.lsrun": ["train", "blobs", "--set", "data.points=300000", "--steps", 5, "--out"],
    "steps.csv": ["train", "--steps", 8000, "--trace"],
    "rows.csv": ["train", "blobs", "--set", "data.points=40000", "--steps", 5, "--data"],
    "film.gif": ["render", "--steps", 50, "--frames", 12, "--out"],
}
OLD = b"what was here before"


def is_whole(path):
    if path.suffix == ".lsrun":
        return load(path)[0].step == 5
    if path.suffix == ".gif":
        return Image.open(path).n_frames == 12
    return path.read_text().count("\n") in (8001, 40001)


@pytest.mark.parametrize("seed", range(amount(1, 6)))
@pytest.mark.parametrize("name", WRITERS)
def test_a_kill_while_writing_leaves_the_old_file_or_the_new(name, seed, tmp_path):
    (path := tmp_path / name).write_bytes(OLD)
    process = command(*WRITERS[name], path)
    while process.poll() is None and not list(tmp_path.glob(".*.part")):
        time.sleep(0.0005)
    assert process.poll() is None, "it finished without a draft being seen"
    time.sleep(random.Random(seed).uniform(0, 0.05) * bool(seed))
    process.kill()
    process.communicate()
    assert path.read_bytes() == OLD or is_whole(path)


@pytest.mark.parametrize("name", WRITERS)
def test_a_full_disk_is_named_and_costs_no_file(name, tmp_path):
    # Once with room, so that what fills the disk is the result and not the compile cache.
    path = tmp_path / name
    assert outcome(command(*WRITERS[name], path))[0] == 0
    before = path.read_bytes()
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000))"
    status, _, said = outcome(command(*WRITERS[name], path, before=limit))
    assert status == 1 and "too large" in said and name in said
    assert path.read_bytes() == before and [p.name for p in tmp_path.iterdir()] == [name]


def test_a_kill_during_a_download_leaves_nothing_that_looks_like_data(tmp_path):
    asked = threading.Event()

    class Slow(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Length", "9000000")
            self.end_headers()
            self.wfile.write(bytes(100_000))
            asked.set()
            self.rfile.read(1)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Slow) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        places = {
            "LEARNSCOPE_DATA": str(tmp_path),
            "LEARNSCOPE_MNIST_URL": f"http://127.0.0.1:{server.server_port}",
        }
        process = command("train", "mnist", environment=places)
        assert asked.wait(60)
        process.kill()
        process.communicate()
        server.shutdown()
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == []


def test_it_trains_with_a_home_folder_that_cannot_be_written(tmp_path):
    (blocked := tmp_path / "a file").touch()  # nothing can be made under it, even by root
    homes = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "XDG_STATE_HOME"), str(blocked / "home"))
    (scratch := tmp_path / "tmp").mkdir()
    status, out, _ = outcome(
        command("train", "--steps", 9, environment=homes | {"TMPDIR": str(scratch)})
    )
    assert status == 0 and "after 9 steps" in out and list(scratch.iterdir()) == []


def test_a_pipe_with_an_old_windows_encoding_takes_every_line():
    process = command("lessons", environment={"PYTHONIOENCODING": "cp1252"}, encoding="cp1252")
    status, out, _ = outcome(process)
    assert status == 0 and "y = 5x ? 2" in out and "digits-vote" in out


def test_a_window_that_cannot_keep_work_says_so_and_carries_on(tmp_path):
    (tmp_path / "state").touch()
    with driving("blobs", keep_work=True) as ui:
        ui.press("b", "j")
        ui.drag(ui.at(0, 0))
        ui.state.autosave.worker.wait()
        assert "not being kept automatically" in ui.state.messages.current.text
        ui.state.documents.save(tmp_path / "mine.lsrun")
    assert list(load(tmp_path / "mine.lsrun")[0].edits) == [-1]


def test_two_windows_each_keep_their_own_drawing():
    with driving("blobs", keep_work=True) as one:
        one.press("b")
        one.drag(one.at(0, 0))
        with driving("blobs", keep_work=True) as two:
            two.press("b")
            two.drag(two.at(0.1, 0))
            two.drag(two.at(0.3, 0))
    assert sorted(len(load(path)[0].edits) for path in recovery_folder().glob("*.lsrun")) == [1, 2]


def test_two_first_launches_share_a_cache_and_a_destination(tmp_path):
    path, cold = tmp_path / "run.lsrun", {"XDG_CACHE_HOME": str(tmp_path / "cache")}
    both = [command("train", "--steps", steps, "--out", path, environment=cold) for steps in (7, 9)]
    assert [outcome(process)[0] for process in both] == [0, 0] and load(path)[0].step in (7, 9)
    assert outcome(command("train", path, "--steps", 1, environment=cold))[0] == 0


def test_a_cache_that_is_full_or_damaged_only_costs_a_compile(tmp_path):
    def train(before=""):
        cache = {"XDG_CACHE_HOME": str(tmp_path), "HOME": str(tmp_path)}
        status, out, _ = outcome(command("train", "--steps", 9, before=before, environment=cache))
        assert status == 0 and "after 9 steps" in out
        return list(tmp_path.rglob("*.nb[ic]"))

    assert not train("import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (99, 99))")
    for path in train():
        path.write_bytes(b"")
    assert all(path.stat().st_size for path in train())
