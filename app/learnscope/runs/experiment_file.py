"""Experiments as TOML files, the user's own or those that ship with the program."""

import tomllib
from collections.abc import Iterator, Mapping
from importlib.resources import files
from pathlib import Path
from typing import Any

from learnscope.base.errors import InputError
from learnscope.data.catalogue import TITLES
from learnscope.runs.experiment import Experiment, Values

_SHIPPED = files("learnscope_assets") / "experiments"
MAX_BYTES = 1_000_000


def _flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


def shipped_names() -> list[str]:
    return sorted(entry.name.removesuffix(".toml") for entry in _SHIPPED.iterdir())


def read_shipped(name: str) -> Values:
    return dict(_flatten(tomllib.loads((_SHIPPED / f"{name}.toml").read_text("utf-8"))))


def read_experiment(path: Path) -> Values:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError("it is over 1 MB, which is too large for an experiment file.")
        values = dict(_flatten(tomllib.loads(path.read_text("utf-8-sig"))))
        source = Experiment(values).data.source
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise InputError(f"{path.name} is not UTF-8 text, as TOML must be. Save it so.") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(
            f"{path.name} is not valid TOML: {error}. Text needs quotes, as in "
            'update = "+=", and a Windows path needs single ones.'
        ) from None
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from None
    beside = path.parent / Path(source).expanduser()
    if source not in TITLES and (beside.suffix or beside.exists()):
        values["data.source"] = str(beside)
    return values
