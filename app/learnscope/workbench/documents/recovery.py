"""The folder of work that was kept automatically: what to offer from it, and what to let go.

Several copies of the program may share it, so any file may vanish at any moment.
"""

import re
import secrets
import time
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple, cast

import platformdirs

from learnscope.runs.saving import SUFFIX
from learnscope.workbench.documents.redo_cost import hand_seconds

Kind = Literal["drawing", "typed", "run", "slight"]
"""Slight work is kept only for a page to come back to."""

FILES_KEPT = 20
BYTES_KEPT = 2**30
FEWEST_KEPT = 3
BYTES_PER_SECOND = 3 * 2**20
"""For a file with no note of its cost, size is the only sign of it."""
LONGEST_OFFER = 30 * 24 * 3600
"""Seconds after which an offer is taken to be that of a window that crashed."""


class Kept(NamedTuple):
    path: Path
    written: float
    size: int
    kind: Kind
    cost: float
    """Seconds to redo it."""


def recovery_folder() -> Path:
    return platformdirs.user_state_path("learnscope") / "recovery"


def new_path(kind: Kind, data_name: str) -> Path:
    name = re.sub(r"\W+", "-", data_name)[:40]
    stem = f"{time.strftime('%Y-%m-%d %H.%M')} {kind} {name} {secrets.token_hex(2)}"
    return recovery_folder() / (stem + SUFFIX)


def kind_of(path: Path) -> Kind:
    match = re.match(r"\S+ \S+ (drawing|typed|slight) ", path.name)
    return cast(Kind, match[1]) if match else "run"


def note_on(path: Path, about: str) -> Path:
    """A hidden file beside it, so that the work's own name need never change."""
    return path.with_name(f".{path.stem}.{about}")


def note_cost(path: Path, seconds: float) -> None:
    note_on(path, "cost").write_text(repr(seconds), "ascii")


def _examine(path: Path) -> Kept:
    status = path.stat()
    kind = kind_of(path)
    try:
        cost = float(note_on(path, "cost").read_text("ascii"))
    except (OSError, ValueError):
        cost = status.st_size / BYTES_PER_SECOND + (0 if kind == "run" else hand_seconds(1))
    return Kept(path, status.st_mtime, status.st_size, kind, cost)


def _newest_first() -> list[Kept]:
    found = []
    for path in recovery_folder().glob(f"*{SUFFIX}"):
        with suppress(OSError):
            found.append(_examine(path))
    return sorted(found, key=lambda kept: kept.written, reverse=True)


def work_to_offer() -> Path | None:
    """The newest work kept since an offer was answered, unless it is slight beside the rest."""
    answered = 0.0
    with suppress(OSError):
        answered = (recovery_folder() / ".answered").stat().st_mtime
    unanswered = [
        kept for kept in _newest_first() if kept.written > answered and kept.kind != "slight"
    ]
    most = max((kept.cost for kept in unanswered), default=0)
    worthy = (kept for kept in unanswered if kept.kind != "run" or kept.cost >= most / 10)
    return next((kept.path for kept in worthy), None)


def note_offer_answered() -> None:
    (recovery_folder() / ".answered").touch()


def hold(path: Path) -> Path:
    """Keep every copy of the program from deleting it, until the returned file is removed."""
    claim = note_on(path, f"{secrets.token_hex(4)}.held")
    claim.touch()
    return claim


def discard(path: Path) -> None:
    """Unless it is on offer in some window."""
    claims = [c for c in path.parent.glob(".*.held") if c.name.startswith(f".{path.stem}.")]
    with suppress(FileNotFoundError):
        if all(time.time() > claim.stat().st_mtime + LONGEST_OFFER for claim in claims):
            for each in (path, note_on(path, "cost"), note_on(path, "place"), *claims):
                each.unlink(missing_ok=True)


def tidy() -> None:
    """Work makes room only for newer work of its own kind that cost at least half as much."""
    newer: list[Kept] = []
    for kept in _newest_first():
        rivals = [k for k in newer if k.kind == kept.kind and k.cost >= kept.cost / 2]
        too_large = sum(k.size for k in (*rivals, kept)) > BYTES_KEPT
        if len(rivals) >= (FEWEST_KEPT if too_large else FILES_KEPT):
            discard(kept.path)
        newer.append(kept)
