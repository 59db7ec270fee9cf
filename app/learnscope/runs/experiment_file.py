"""Experiments as TOML files, the user's own or those that ship with the program."""

import tomllib
from collections.abc import Iterator, Mapping
from importlib.resources import files
from pathlib import Path
from typing import Any

from learnscope.base.errors import InputError, suggest
from learnscope.data.catalogue import TITLES
from learnscope.runs.experiment import Experiment, Values

Document = Mapping[str, Any]

SHIPPED = files("learnscope_assets") / "lessons"
MAX_BYTES = 1_000_000
NOT_SETTINGS = ("lesson", "page", "point")


def flatten(table: Document, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """`[model] kind = …` and `model.kind = …` alike become "model.kind"."""
    for name, value in table.items():
        if isinstance(value, dict):
            yield from flatten(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


def shipped_names() -> list[str]:
    names = (entry.name for entry in SHIPPED.iterdir())
    return sorted(name.removesuffix(".toml") for name in names if name.endswith(".toml"))


def is_experiment(what: str | None) -> bool:
    return what is not None and (what in shipped_names() or what.lower().endswith(".toml"))


def read_document(what: str) -> Document:
    """A shipped name or a path."""
    if what in shipped_names():
        return tomllib.loads((SHIPPED / f"{what}.toml").read_text("utf-8"))
    path = Path(what).expanduser()
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(
                f"{path.name} is over 1 MB, which is too large for an experiment file."
            )
        return tomllib.loads(path.read_text("utf-8-sig"))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise InputError(f"{path.name} is not UTF-8 text, as TOML must be. Save it so.") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        hint = 'Text needs straight quotes, as in update = "+=", and a Windows path single ones.'
        if "Cannot overwrite" in str(error):
            hint = "That key is there twice. In a lesson, is a [[page]] line missing above it?"
        raise InputError(f"{path.name} is not valid TOML: {error}. {hint}") from None


def anchored(values: Values, what: str) -> Values:
    """Paths in a file are relative to that file."""
    source = values.get("data.source")
    if isinstance(source, str) and source not in TITLES:
        beside = Path(what).expanduser().parent / Path(source).expanduser()
        if beside.suffix or beside.exists():
            return {**values, "data.source": str(beside)}
    return values


def read_experiment(what: str) -> Values:
    settings = {
        name: part for name, part in read_document(what).items() if name not in NOT_SETTINGS
    }
    for name, part in settings.items():
        if isinstance(part, list | dict) and (hint := suggest(name, NOT_SETTINGS, closeness=0.8)):
            raise InputError(f"{Path(what).name}: there is no table {name!r}.{hint}")
    values = anchored(dict(flatten(settings)), what)
    try:
        Experiment(values)
    except InputError as error:
        raise InputError(f"{Path(what).name}: {error}") from None
    return values
