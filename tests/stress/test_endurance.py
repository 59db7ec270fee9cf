"""Memory stays flat however long a run trains."""

import sys
import time

import pytest
from driver import driving
from harness import LONG, resident_megabytes

from learnscope.runs import history
from learnscope.runs.opening import open_runs


@pytest.mark.skipif(
    not LONG or sys.platform != "linux", reason="an hour, under `make stress` on Linux"
)
def test_an_hour_of_training_in_the_window(record_property):
    with driving("digits", {"training.epochs": 100_000}, keep_work=True) as ui:
        ui.state.display.image_focus.pen((0.5, 0.5), lifted=True)
        ui.state.player.speed, began, peaks = 6, time.monotonic(), [0.0] * 6
        while (minutes := (time.monotonic() - began) / 60) < 60:
            ui.state.display.page = ui.state.display.pages[
                int(minutes) % len(ui.state.display.pages)
            ]
            for _ in range(6):
                ui.screen.advance(1 / 30)
                time.sleep(1 / 30)
            ui.draw(afresh=False)
            peaks[int(minutes // 10)] = max(peaks[int(minutes // 10)], resident_megabytes())
        print(f"{ui.frame.step:,} steps; peak MB by ten minutes: {[round(p) for p in peaks]}")
        assert ui.state.player.playing and max(peaks[3:]) < 1.1 * max(peaks[:3]) < 1000


def test_checkpoints_and_curves_stay_within_their_budgets(monkeypatch):
    monkeypatch.setattr(history, "CHECKPOINT_BYTES", 2**20)
    (run,) = open_runs("mnist-sample", {"model.hidden": [30], "data.test_share": 0.9})
    for _ in range(300):
        run.advance(100)
        held = sum(a.nbytes for kept in run.history.checkpoints for a in kept.snapshot.values())
        assert held < 1.4 * 2**20 and len(run.history.curve) <= history.CURVE_POINTS + 1
