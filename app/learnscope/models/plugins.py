"""Learners from other packages, which name a `Kind` in the entry-point group below."""

import inspect
import logging
import re
from collections.abc import Collection
from importlib.metadata import entry_points

from learnscope.base.settings import Setting, Settings
from learnscope.models.kind import Kind
from learnscope.models.learner import ModelSettings

GROUP = "learnscope.learners"


def find_plugins(taken: Collection[str]) -> tuple[dict[str, Kind], dict[str, str]]:
    """The kinds by name, and a sentence on each that is broken. That one stops nothing else."""
    kinds: dict[str, Kind] = {}
    broken: dict[str, str] = {}
    for entry in entry_points(group=GROUP):
        try:
            if entry.name in taken or entry.name in kinds:
                raise ValueError("another learner has that name")
            if not re.fullmatch(r"[\w-]+", entry.name):
                raise ValueError("a name may hold only letters, digits, - and _")
            kinds[entry.name] = _checked(entry.load())
        except (Exception, SystemExit) as error:
            broken[entry.name] = (
                f"The plug-in {entry.name!r} ({entry.value}) cannot be used: "
                f"{type(error).__name__}: {error}"
            )
            logging.getLogger("learnscope").warning(broken[entry.name])
    return kinds, broken


def _checked(kind: object) -> Kind:
    """Find now the mistakes that would otherwise break the settings of every learner."""
    if not isinstance(kind, Kind):
        raise TypeError("the entry point must name a learnscope.plugin.Kind")
    if inspect.isabstract(kind.learner):
        raise TypeError(f"its learner lacks {', '.join(sorted(kind.learner.__abstractmethods__))}")
    if not (issubclass(kind.model, ModelSettings) and issubclass(kind.training, Settings)):
        raise TypeError("its settings must be subclasses of ModelSettings and Settings")
    for group in (kind.model, kind.training):
        schemas = group.model_json_schema()["properties"]
        for name, field in group.model_fields.items():
            if field.is_required() or not any(isinstance(m, Setting) for m in field.metadata):
                raise TypeError(f"the setting {name!r} needs a default and a Setting annotation")
            if "type" not in schemas[name].get("anyOf", [schemas[name]])[0]:
                raise TypeError(f"the setting {name!r} must be a number, text, a truth or a list")
    if kind.on_images:
        _checked(kind.on_images)
    return kind
