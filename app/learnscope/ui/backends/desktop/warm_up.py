"""Compiles the learners that are not on screen yet, in another process, on the first launch."""

import subprocess
import sys

import numpy as np

from learnscope.base.kernel_cache import COMPLETE, cache_folder
from learnscope.models.registry import BUILT_IN, KINDS
from learnscope.runs.experiment import Values
from learnscope.runs.opening import open_runs
from learnscope.ui.backends.desktop import DESKTOP
from learnscope.ui.views.fast_drawing import claim_pixels


def warm_up_in_background() -> None:
    """Compiling holds the interpreter's lock, so in this process it would stall the window."""
    if not (cache_folder() / COMPLETE).exists():
        quiet = subprocess.DEVNULL
        subprocess.Popen(
            [sys.executable, "-P", "-m", __name__], stdin=quiet, stdout=quiet, stderr=quiet
        )


def _try(what: str, changes: Values) -> None:
    (run,) = open_runs(what, changes)
    run.advance(10)
    run.predict(run.start.prepared.dataset.values[:10])


def _compile_everything() -> None:
    # One learner of each family first, since a scene is likelier to be opened than a variant.
    firsts = {KINDS[name].scene: name for name in reversed(BUILT_IN)}
    for classes in (2, 3):
        for kind in [*reversed(firsts.values()), *BUILT_IN]:
            _try("blobs", {"model.kind": kind, "data.classes": classes})
        if classes == 2:
            _try("digits", {})
    for kind in BUILT_IN:
        _try("mnist-sample", {"model.kind": kind, "data.test_share": 0.9})
    claim_pixels(np.full((1, 1), 0), np.zeros(1), np.zeros(1), (0.0, 0.0, 1.0, 1.0), 1)
    DESKTOP.raster((2, 2)).links(
        np.array([[0.0, 0, 1, 1]]), np.ones(1), np.zeros((1, 3), np.uint8), np.ones(1)
    )
    (cache_folder() / COMPLETE).touch()


if __name__ == "__main__":
    _compile_everything()
