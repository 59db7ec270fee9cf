"""Reading a `.lsrun` file. Compiled code trusts its indices, so everything is checked here."""

import io
import math
import zipfile
import zlib
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from learnscope.base.errors import InputError
from learnscope.data.dataset import MAX_CELLS, MAX_CLASSES, Dataset
from learnscope.data.encoder import Encoder
from learnscope.data.prepared import Part, Prepared
from learnscope.models.learner import Forecast
from learnscope.models.registry import BROKEN, KINDS, USUAL
from learnscope.runs.event_checks import check_events
from learnscope.runs.experiment import Experiment
from learnscope.runs.file_format import VERSION, SavedData, SavedFile, SavedRun, Stamp, read_event
from learnscope.runs.history import Checkpoint, CurvePoint, History
from learnscope.runs.run import Record, Run
from learnscope.runs.saving import ARRAYS, DOCUMENT
from learnscope.runs.setting_keys import KEYS
from learnscope.runs.start import Start
from learnscope.runs.tensor_file import read_tensors

Folders = dict[str, dict[str, NDArray[Any]]]

_DAMAGE = (
    ValueError,
    LookupError,
    TypeError,
    EOFError,
    OSError,
    RuntimeError,
    zipfile.BadZipFile,
    zlib.error,
)


class MissingLearnerError(InputError):
    """The file is sound, but the plug-in that made it is not here."""


def from_bytes(content: bytes, rule: str | None) -> list[Run]:
    """What this same program made with `as_bytes`."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return _runs(SavedFile.model_validate_json(archive.read(DOCUMENT)), archive, rule)


def load(path: Path, rule: str | None = None) -> list[Run]:
    """The run in a file, or both sides of a comparison. Nothing is replayed."""
    try:
        stream = path.open("rb")
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    try:
        with stream, zipfile.ZipFile(stream) as archive:
            unpacked = sum(entry.file_size for entry in archive.infolist())
            _require(unpacked < max(20 * path.stat().st_size, 2**26), "it unpacks to a huge size")
            text = archive.read(DOCUMENT)
            version = Stamp.model_validate_json(text).version
            if version <= VERSION:
                document = _migrated(SavedFile.model_validate_json(text))
                runs = _runs(document, archive, rule)
    except MissingLearnerError as error:
        raise InputError(f"{path.name} {error}") from None
    except _DAMAGE as error:
        detail = f" ({str(error).rstrip('.')})" if isinstance(error, InputError) else ""
        raise InputError(
            f"{path.name} is damaged, cut short or not a saved run{detail}. Use another copy."
        ) from None
    if version > VERSION:
        raise InputError(
            f"{path.name} was saved by a newer learnscope (format {version}; this one reads up to "
            f"{VERSION}). Upgrade learnscope to open it."
        )
    if rule and (saved := runs[0].experiment.given.get("model.rule")) != rule:
        raise InputError(f"{path.name} was trained with {saved or 'a built-in rule'}, not {rule}.")
    return runs


def _migrated(saved: SavedFile) -> SavedFile:
    """Before format 4, a column with no unit may yet have had % or a currency sign."""
    if saved.version < 4:
        saved.data.columns = tuple(replace(c, unit=c.unit or None) for c in saved.data.columns)
    return saved


def _require(condition: object, otherwise: str) -> None:
    if not condition:
        raise InputError(otherwise)


def _runs(saved: SavedFile, archive: zipfile.ZipFile, rule: str | None) -> list[Run]:
    for run in saved.runs:
        _fit_to_installed_learners(run)
    folders: Folders = defaultdict(dict)
    for name, array in read_tensors(archive, ARRAYS).items():
        folder, _, leaf = name.rpartition("/")
        folders[folder][leaf] = array
    for name, original in saved.repeats.items():
        folder, _, leaf = name.rpartition("/")
        other, _, same = original.rpartition("/")
        folders[folder][leaf] = folders[other][same]
    dataset = _dataset(saved.data, folders["data"])
    parts = folders["data"]["parts"]
    _require(parts.dtype == np.uint8 and parts.shape == (len(dataset),), "its split is wrong")
    _require((parts < len(Part)).all(), "its split is wrong")
    runs = []
    for number, run in enumerate(saved.runs):
        if rule and run.settings.get("model.rule") == rule:
            run.settings["model.rule"] = rule
        fitted = folders[f"{number}/encoder"]
        raw = Experiment(run.settings, run.defaults).kind.raw
        width = sum(1 if raw else column.width for column in dataset.columns)
        target = fitted.pop("target")
        _require(target.shape == (2,) and target[1] > 0, "its scaling is wrong")
        plain = target.tolist() == [0, 1]  # or a class number would become some other index
        _require(
            plain or (not dataset.classes and np.isfinite(target).all()), "its scaling is wrong"
        )
        sound = all(
            array.shape == (width,) and np.isfinite(array).all() for array in fitted.values()
        )
        _require(sound and (fitted["spread"] > 0).all(), "its scaling is wrong")
        prepared = Prepared.assemble(
            dataset, parts, Encoder(dataset.columns, target=target, raw=raw, **fitted)
        )
        states = [
            Checkpoint(*state, folders[f"{number}/{at}"]) for at, state in enumerate(run.states)
        ]
        runs.append(_run(run, prepared, states))
    return runs


def _fit_to_installed_learners(run: SavedRun) -> None:
    name = (run.defaults | run.settings).get("model.kind", USUAL)
    if name not in KINDS:
        fix = BROKEN.get(name, "Install the package that adds it.")
        raise MissingLearnerError(f"needs the learner {name!r:.80}, which is not here. {fix}")
    # A setting that was kept for some other learner goes with that learner's package.
    for key in run.settings.keys() - KEYS.keys():
        if key.startswith(("model.", "training.")):
            del run.settings[key]


def _dataset(data: SavedData, arrays: dict[str, NDArray[Any]]) -> Dataset:
    values = arrays["values"]
    labels = arrays["labels"]
    kind = np.int32 if data.classes else np.float64
    cells_are = np.uint8 if data.image else np.float64
    _require(not data.image or math.prod(data.image) == len(data.columns), "its images differ")
    _require((data.test_from or 0) <= len(labels), "its split is wrong")
    _require(values.dtype == cells_are and labels.dtype == kind, "its data has wrong types")
    _require(labels.ndim == 1 and values.shape == (len(labels), len(data.columns)), "rows differ")
    _require(
        not data.classes or np.isin(labels, range(len(data.classes))).all(), "a label has no class"
    )
    cells = len(labels) * sum(column.width for column in data.columns)
    _require(cells <= MAX_CELLS and len(data.classes) <= MAX_CLASSES, "its data is too large")
    return Dataset(values=values, labels=labels, **dict(data))


def _run(saved: SavedRun, prepared: Prepared, states: list[Checkpoint]) -> Run:
    *checkpoints, now = states
    head = checkpoints[-1].step
    dataset = prepared.dataset
    steps = [state.step for state in checkpoints]
    dates = [step for step, _ in saved.events]
    in_order = steps == sorted({0, *steps})
    _require(in_order and max([now.step, *dates]) <= head, "its history is out of order")

    start = Start(Experiment(saved.settings, saved.defaults), prepared, saved.edits)
    events = [(step, read_event(fields, start.experiment.kind)) for step, fields in saved.events]
    check_events(start, events)
    _require(
        (start.experiment.data.task == "regress") != bool(dataset.classes), "its task is wrong"
    )
    _require(start.experiment.data.images == bool(dataset.image), "its images are not images")
    if start.experiment.data.source == "line":
        _require(prepared.inputs.shape[1] == len(dataset.classes) == 2, "its data is not a line")

    can_diverge = start.experiment.kind.counts_samples
    _require(can_diverge or not saved.diverged, "its status is impossible")
    learner = Run(start).learner
    for state in states:
        _require(learner.accepts(state.snapshot), "its model does not fit its data")
        learner.restore(state.snapshot)
        _require(
            (learner.steps, learner.position) == (state.step, state.position)
            and state.events <= len(dates),
            "its steps differ",
        )

    curve = [CurvePoint(*point) for point in saved.curve]
    history = History(checkpoints, curve, events, head, inherited=head)
    forecast = Forecast(*saved.forecast) if saved.forecast else None
    return Run.resume(Record(start, history, now, saved.diverged, forecast))
