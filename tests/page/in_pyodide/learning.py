"""What `test_learning.py` does in both places. As a script, it is the half that runs in Pyodide."""

import hashlib
import json
import sys
import traceback
from pathlib import Path

if __name__ == "__main__":
    sys.path.insert(0, "/program")
    from pyodide.ffi import to_js

    from learnscope.base.absent import stand_in_for

    stand_in_for("numba", "llvmlite")

import numpy as np

from learnscope.api.starting import first_run
from learnscope.base.errors import explain_failure
from learnscope.base.memory import TAB_BYTES, free_bytes
from learnscope.models.learner import Until
from learnscope.models.linear.separability import examine
from learnscope.models.linear.state import TALLY
from learnscope.models.registry import BUILT_IN, KINDS
from learnscope.models.trees.model import ForestModel, TreeModel
from learnscope.runs.loading import load
from learnscope.runs.report import report
from learnscope.runs.saving import save
from learnscope.testing import checks_for
from learnscope.ui.views.fast_drawing import claim_pixels
from learnscope.workbench.lessons.reading import course, read_lesson
from learnscope.workbench.lessons.staging import faults

CASES = [
    f"{kind} {source}"
    for kind in BUILT_IN
    for source, is_taken in {
        "line": True,
        "moons": True,
        "penguins": True,
        "plane": KINDS[kind].regresses,
        "mnist-sample": KINDS[kind].takes_images,
    }.items()
    if is_taken
]


def stretch(run):
    if not run.experiment.kind.counts_samples:
        return 4
    return 10 if run.source.image else 300


def trained(case):
    kind, source = case.split()
    few = {"data.test_share": 0.9} if source == "mnist-sample" else {}
    run = first_run(source, None, {"model.kind": kind, "seed": 2**40 + 1, **few})
    run.advance(stretch(run), Until.LIMIT)
    return run


def fingerprint(*arrays):
    return hashlib.sha256(repr([np.asarray(a).tolist() for a in arrays]).encode()).hexdigest()


def beliefs(run):
    """`exact` must be the same everywhere, and `rounded` nearly so."""
    points = run.source.points(run.position)
    model = run.learner.model()
    inputs = points.inputs[:100]
    answers = model.scores(inputs) if run.source.classes else model.predict(inputs)
    trees = [model.tree] if isinstance(model, TreeModel) else []
    if isinstance(model, ForestModel):
        trees = model.trees
    drawn = model.drawn_features(0, 0) if isinstance(model, ForestModel) and trees else ()
    exact = {
        "step": run.step,
        "drawn": list(drawn),
        "split": fingerprint(points.parts, points.ids),
        "trees": [fingerprint(tree.feature, tree.parent, tree.size) for tree in trees],
    }
    thresholds = [np.nan_to_num(tree.threshold, posinf=0) for tree in trees]
    numbers = [inputs[:, :4], points.labels[:100], answers, *thresholds]
    return {"exact": exact, "rounded": np.concatenate(numbers, axis=None).tolist()}


def carried_on(path):
    """As it was saved, some steps later, and back at the start."""
    found = []
    for run in load(path):
        found.append(beliefs(run))
        run.advance(stretch(run), Until.LIMIT)
        found.append(beliefs(run))
        run.seek(0)
        found.append(beliefs(run))
    return found


def separation():
    run = first_run("line", None, {"data.points": 2000})
    rows, *_ = run.source.scored(0).values()
    found = examine(rows, 2, bias=True)
    return [*found.separable, found.margin]


def far_along():
    """Beyond the largest of the page's default integers."""
    run = first_run("line", None, {})
    run.advance(100)
    snapshot = run.learner.snapshot()
    snapshot["tally"].view(TALLY)["steps"] = 2**32 + 5
    run.learner.restore(snapshot)
    run.step = run.history.head = run.learner.steps
    run.advance(5000, Until.LIMIT)
    return [report(run, 0)["steps"], beliefs(run)]


def awkward_arguments():
    owners = np.full((4, 8), -1)
    places = np.array([[0.1, 0.25], [0.6, 0.8]])
    places.flags.writeable = False
    bounds = (0.0, np.float32(0), 1, 1.0)
    claim_pixels(owners[:, ::2], places[:, 0], places[:, 1], size=np.int32(1), bounds=bounds)
    return owners.tolist()


class BlindBrowser:
    """Node has no canvas. Views still make every call, and these are still packed."""

    def measure(self, text, font):
        return 7 * len(text)

    def pixels(self, text, buffers):
        return to_js(bytes(4 * 1024 * 640))  # the size that the contract draws at


def contract(kind):
    from learnscope.ui.backends.page.raster import backend_on

    checks = checks_for(kind, backend_on(BlindBrowser()))
    for check in checks:
        check()
    return len(checks)


def lesson_faults(name):
    small = {"data.source": "mnist-sample"} if name.startswith("digits-") else {}
    return list(faults(read_lesson(name, small)))


def saved(case, folder):
    run = trained(case)
    save([run.record()], folder / f"{case}.lsrun")
    return beliefs(run)


def when_memory_is_short(folder):
    table = folder / "large.csv"
    table.write_text("x,y,label\n" + "1.5,2.5,a\n3.5,4.5,b\n" * 1_000_000)
    forest = first_run("moons", None, {"model.kind": "forest", "data.points": 100_000})
    ballast = np.empty(free_bytes() - TAB_BYTES // 20, np.uint8)
    forest.advance(3)
    said = {"forest": forest.learner.obstacle()}
    try:
        first_run(table, None, {})
    except MemoryError as error:
        said["table"] = explain_failure(error)
    del ballast
    forest.advance(1)
    return said | {"trees afterwards": forest.step}


def answer_all(shared):
    jobs = {
        **{f"contract {kind}": (contract, kind) for kind in BUILT_IN},
        **{f"trained {case}": (saved, case, shared / "page") for case in CASES},
        **{f"opened {path.stem}": (carried_on, path) for path in (shared / "desktop").iterdir()},
        **{f"lesson {name}": (lesson_faults, name) for name in course()},
        "separation": (separation,),
        "far along": (far_along,),
        "arguments": (awkward_arguments,),
        "memory": (when_memory_is_short, shared),
    }
    answers = {}
    for name, (job, *arguments) in jobs.items():
        try:
            answers[name] = {"result": job(*arguments)}
        except Exception:
            answers[name] = {"error": traceback.format_exc()}
    (shared / "answers.json").write_text(json.dumps(answers))


if __name__ == "__main__":
    answer_all(Path("/shared"))
