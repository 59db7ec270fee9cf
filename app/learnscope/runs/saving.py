"""Writing runs to a `.lsrun` file: a zip of one JSON document and one safetensors file."""

import io
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from learnscope.base.files import replacing
from learnscope.base.version import __version__
from learnscope.runs.file_format import VERSION, SavedData, SavedFile, SavedRun, event_fields
from learnscope.runs.run import Record
from learnscope.runs.tensor_file import add_tensors

SUFFIX = ".lsrun"
DOCUMENT = "run.json"
ARRAYS = "arrays.safetensors"


def save(records: Sequence[Record], path: Path) -> None:
    """One run, or two that are being compared and so share their data."""
    with replacing(path) as stream:
        _write(records, stream)


def as_bytes(records: Sequence[Record]) -> bytes:
    _write(records, stream := io.BytesIO())
    return stream.getvalue()


def _write(records: Sequence[Record], stream: BinaryIO) -> None:
    prepared = records[0].start.prepared
    dataset = prepared.dataset
    arrays: dict[str, NDArray[np.generic]] = {
        "data/values": dataset.values,
        "data/labels": dataset.labels,
        "data/parts": prepared.parts,
    }
    runs = []
    for number, record in enumerate(records):
        start = record.start
        states = [*record.history.checkpoints, record.now]
        for name in ("typical", "centre", "spread", "target"):
            arrays[f"{number}/encoder/{name}"] = getattr(start.prepared.encoder, name)
        for at, state in enumerate(states):
            arrays |= {f"{number}/{at}/{name}": array for name, array in state.snapshot.items()}
        runs.append(
            SavedRun(
                settings=dict(start.experiment.given),
                defaults=dict(start.experiment.defaults),
                edits=dict(start.edits),
                events=[(step, event_fields(event)) for step, event in record.history.events],
                curve=list(record.history.curve),
                states=[state[:3] for state in states],
                diverged=record.diverged,
                forecast=record.forecast,
            )
        )
    first = {id(array): name for name, array in reversed(arrays.items())}
    repeats = {name: first[id(array)] for name, array in arrays.items() if first[id(array)] != name}
    data = SavedData(**{name: getattr(dataset, name) for name in SavedData.model_fields})
    document = SavedFile(
        format="learnscope run",
        version=VERSION,
        written_by=__version__,
        data=data,
        repeats=repeats,
        runs=runs,
    )
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr(DOCUMENT, document.model_dump_json())
        add_tensors(archive, ARRAYS, {n: a for n, a in arrays.items() if n not in repeats})
