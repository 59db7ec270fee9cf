"""Drives an installed program in a real X window, with real key presses. `.ci/run` sets it up."""

import json
import os
import signal
import subprocess
import time

import pytest

from learnscope.runs.events import Change
from learnscope.runs.loading import load

PROGRAM = os.environ.get("LEARNSCOPE_PROGRAM")
pytestmark = pytest.mark.skipif(not PROGRAM, reason="needs LEARNSCOPE_PROGRAM, Xvfb and xdotool")


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.1)
    return result


class Window:
    def __init__(self, folder, environment, *arguments):
        self.folder, self.environment = folder, environment
        self.process = subprocess.Popen(
            [PROGRAM, *arguments], cwd=folder, env=environment, stderr=subprocess.PIPE
        )
        found = until(lambda: self.xdotool("search", "--onlyvisible", "--pid", self.process.pid))
        self.id = found.split()[-1]
        self.xdotool("windowfocus", "--sync", self.id)
        until(lambda: list(folder.glob("cache/learnscope/compiled/*/complete")), 240)
        time.sleep(2)

    def xdotool(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        return subprocess.run(
            command, env=self.environment, capture_output=True, text=True, check=False
        ).stdout

    def saved(self, name):
        self.xdotool("key", "ctrl+s", "sleep", 1, "type", f"{name}\r")
        until((self.folder / f"{name}.lsrun").exists)
        return load(self.folder / f"{name}.lsrun")[0]


@pytest.fixture(scope="module")
def launch(tmp_path_factory):
    folder, windows = tmp_path_factory.mktemp("home"), []
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1600x1000x24"]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    environment = os.environ | {
        "DISPLAY": f":{server.stdout.readline().strip()}",
        "SDL_VIDEODRIVER": "x11",
        "SDL_FRAMEBUFFER_ACCELERATION": "0",
        "XDG_CACHE_HOME": str(folder / "cache"),
        "XDG_STATE_HOME": str(folder / "state"),
    }

    def start(*arguments):
        windows.append(Window(folder, environment, *arguments))
        return windows[-1]

    yield start
    for window in windows:
        window.process.kill()
    server.terminate()


def test_the_sketch_plays_and_answers_keys(launch):
    window = launch()
    window.xdotool("key", "space", "u", "Up", "Right", "Right", "Left", "ctrl+equal", "h", "Escape")
    window.xdotool("windowsize", window.id, 1024, 640)
    run = window.saved("sketch")
    assert run.history.head == run.step + 1 > 30
    changes = [Change({"training.update": "="}), Change({"training.learning_rate": 0.02})]
    assert run.history.events == [(run.step - 1, change) for change in changes]

    result = subprocess.check_output(
        [PROGRAM, "train", "sketch.lsrun", "--steps", "0", "--json"],
        cwd=window.folder,
        env=window.environment,
    )
    assert json.loads(result)["weights"] == run.learner.summary()["weights"]
    window.process.send_signal(signal.SIGTERM)  # which SDL delivers as closing the window
    assert window.process.wait(30) == 0 and b"Traceback" not in window.process.stderr.read()


def test_a_point_drawn_with_the_mouse_survives_a_crash(launch):
    window = launch("iris")
    window.xdotool(
        "key", "b", "mousemove", "--window", window.id, 600, 400, "sleep", 0.5, "click", 1
    )
    (kept,) = until(lambda: list(window.folder.glob("state/learnscope/recovery/*drawing*.lsrun")))
    window.process.kill()
    assert list(load(kept)[0].edits) == [-1]


def test_shortcuts_and_typing_work_on_a_russian_keyboard(launch, request):
    window = launch()

    def use_layout(name):
        subprocess.run(["setxkbmap", name], env=window.environment, check=True)

    request.addfinalizer(lambda: use_layout("us"))
    use_layout("ru")
    u, s, z, ctrl = 30, 39, 52, 37  # X11's numbers for these places
    window.xdotool("key", "space", u, "Up", f"{ctrl}+{z}", f"{ctrl}+{s}")
    window.xdotool("sleep", 1, "key", s, "Return")
    until((window.folder / "ы.lsrun").exists)
    (run,) = load(window.folder / "ы.lsrun")
    assert [event for _, event in run.history.events] == [Change({"training.update": "="})]
