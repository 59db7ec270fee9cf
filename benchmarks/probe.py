"""Runs the real main loop in a fresh process, and prints what it measured as JSON.

    python -m benchmarks.probe '{"settings": {}, "actions": [], "frames": 600}'

Without a display it draws to SDL's dummy driver, which does everything but show the pixels.
"""

import json
import math
import os
import re
import sys
import time
from contextlib import closing
from pathlib import Path
from typing import Any

from learnscope.cli.main import prepare_process


def peak_megabytes() -> float:
    """On Linux only. getrusage would count the parent process's peak too."""
    status = Path("/proc/self/status")
    found = re.search(r"VmHWM:\s*(\d+)", status.read_text()) if status.exists() else None
    return int(found[1]) * 1024 / 1e6 if found else math.nan


def move_the_mouse(frame: int) -> None:
    """Round and round the window, once in five seconds, so that it crosses every card."""
    import pygame

    angle = 2 * math.pi * frame / 300
    place = (640 + 520 * math.cos(angle), 400 + 250 * math.sin(angle))
    pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=place))


def probe(plan: dict[str, Any]) -> dict[str, object]:
    prepare_process()  # before the heavy imports, as the command does
    from learnscope.ui.backends.desktop.window import start
    from learnscope.workbench.actions import perform
    from learnscope.workbench.app_state import AppState

    found: dict[str, object] = {"group": os.getpid()}
    works: list[float] = []
    restarts, restarted = plan.get("restarts", 0), None
    with closing(AppState(keep_work=True)) as app:
        for work in start(
            app, lambda b: b.launch(plan.get("what"), plan.get("settings", {}))
        ).frames():
            found.setdefault("window_at", time.time())
            app.commands.close_dialog()  # a table's preview holds the run still
            if app.frame is None or app.frame.step == 0:
                continue
            if "moving_at" not in found:
                found["moving_at"] = time.time()
                for action in plan.get("actions", []):
                    perform(action, app.context())
            works.append(work)
            move_the_mouse(len(works))
            if app.frame.step >= plan.get("steps", 0) / 10:
                found.setdefault("early_megabytes", peak_megabytes())
            ended = len(works) >= plan.get("frames", 1) and app.frame.step >= plan.get("steps", 0)
            ended &= app.frame.side.start is not restarted  # a restart takes a few frames
            if ended and restarts:
                restarted, restarts = app.frame.side.start, restarts - 1
                perform("restart", app.context())
            elif ended or (len(works) > 1 and not app.player.playing):
                return found | {
                    "works": works,
                    "megabytes": peak_megabytes(),
                    "ended_at": time.time(),
                }
    raise RuntimeError("The window was closed.")


if __name__ == "__main__":
    if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys():
        os.environ["SDL_VIDEODRIVER"] = "dummy"
    print(json.dumps(probe(json.loads(sys.argv[1]))))
