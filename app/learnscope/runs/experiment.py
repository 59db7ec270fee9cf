"""An experiment: validated settings and a seed, which together decide a whole run."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any, TypeVar

from pydantic import ValidationError

from learnscope.base.errors import InputError
from learnscope.base.settings import Settings
from learnscope.data.catalogue import STREAM_WINDOW, defaults_for, idle_keys, is_generated
from learnscope.data.prepared import TableSize
from learnscope.data.settings import DataSettings
from learnscope.models.kind import Kind
from learnscope.models.registry import BROKEN, KINDS, ON_IMAGES, USUAL_BEYOND_CLASSES
from learnscope.runs.setting_keys import (
    DECLARATIONS,
    KEYS,
    Key,
    KindSettings,
    SeedSettings,
    find_key,
    keys_of,
)

Values = Mapping[str, Any]
"""Settings by dotted key."""

S = TypeVar("S", bound=Settings)


def _validate(section: str, group: type[S], values: Values) -> S:
    keys = keys_of(section, group)
    try:
        return group(**{key.field: values[name] for name, key in keys.items() if name in values})
    except ValidationError as error:
        problem = error.errors()[0]
        if not problem["loc"]:  # a rule about several settings, which words its own message
            raise InputError(str(problem["ctx"]["error"])) from None
        key = next(key for key in keys.values() if key.field == problem["loc"][0])
        raise key.refusal(values[key.name]) from None


def _check_unused(name: str, value: object) -> None:
    """It must suit some learner."""
    *others, last = DECLARATIONS[name]
    for key in others:
        with suppress(InputError):
            _validate(name.partition(".")[0], key.group, {name: value})
            return
    _validate(name.partition(".")[0], last.group, {name: value})


def _kind_name(values: Values) -> str:
    name = values.get("model.kind")
    if isinstance(name, str) and name in BROKEN and name not in KINDS:
        raise InputError(BROKEN[name])
    return _validate("model", KindSettings, values).kind


def _kind_for(name: str, values: Values, *, images: bool, regressing: bool) -> Kind:
    kind = KINDS[name]
    if images and not kind.takes_images:
        raise InputError(f"{kind.title} cannot learn from images. Choose another model.kind.")
    if regressing and not kind.regresses:
        raise InputError(
            f"{kind.title} predicts classes, not numbers. For regression set model.kind to "
            f"{USUAL_BEYOND_CLASSES}."
        )
    if kind.needs_code and not values.get("model.rule"):
        raise InputError(
            f"model.kind {name!r} needs a function: in Python, learnscope.Run(rule=…)."
        )
    return ON_IMAGES[name] if images else kind


def overlay(values: Values, changes: Values) -> dict[str, Any]:
    """A change to None goes back to the default."""
    return {name: value for name, value in {**values, **changes}.items() if value is not None}


class Experiment:
    """Immutable. `given` is what someone chose; everything else has its default.

    A saved run also brings the defaults it was made with, so that it means the same in a release
    that has other ones. Some defaults depend on a table's `size`, known once it has been read.
    """

    def __init__(
        self,
        given: Values | None = None,
        saved_defaults: Values | None = None,
        size: TableSize | None = None,
    ) -> None:
        self.size = size
        self.given: Values = overlay({}, given or {})
        self.saved_defaults: Values = dict(saved_defaults or {})
        for name, value in self.given.items():
            key = find_key(name)
            if isinstance(value, bool) and key.schema["type"] != "boolean":
                raise key.refusal(value)
        source = str(self.given.get("data.source", "line"))
        values = {**defaults_for(source), **self.saved_defaults, **self.given}
        self.seed = _validate("", SeedSettings, values).seed
        images = values.get("data.images") is True
        regressing = values.get("data.task") == "regress"
        if images and regressing:
            raise InputError("Images have classes, so data.task cannot be 'regress'.")
        if images or regressing:
            values.setdefault("model.kind", USUAL_BEYOND_CLASSES)
        self.kind_name = _kind_name(values)
        self.kind = _kind_for(self.kind_name, values, images=images, regressing=regressing)
        if size and not size.is_tiny:
            values = {n: rule(size) for n, rule in self.kind.table_defaults.items()} | values
        values = self.defaults_of_kind(self.given) | values
        self.data = _validate("data", DataSettings, values)
        self.model = _validate("model", self.kind.model, values)
        self.training = _validate("training", self.kind.training, values)
        for name in self.given.keys() - self.values.keys():  # kept for another kind of model
            _check_unused(name, self.given[name])

    def defaults_of_kind(self, given: Values) -> dict[str, object]:
        """Those that the learner brings, which may depend on the other settings."""
        defaults = self.kind.defaults(given)
        if not self.kind.takes_stream and given.get("data.source", "line") == "line":
            return {"data.points": STREAM_WINDOW} | defaults
        return defaults

    @cached_property
    def keys(self) -> dict[str, Key]:
        """The declarations that apply to this kind of model."""
        return KEYS | keys_of("model", self.kind.model) | keys_of("training", self.kind.training)

    @cached_property
    def values(self) -> Values:
        """Every setting of this kind of model, given or not."""
        values: dict[str, Any] = {"seed": self.seed, "model.kind": self.kind_name}
        groups = {"data": self.data, "model": self.model, "training": self.training}
        for section, group in groups.items():
            values |= {n: getattr(group, k.field) for n, k in keys_of(section, type(group)).items()}
        return values

    @cached_property
    def used(self) -> frozenset[str]:
        """The keys that have an effect on this source and model."""
        return frozenset(
            self.values.keys()
            - idle_keys(self.data)
            - set(self.kind.idle)
            - ({"data.scale"} if self.kind.raw else set())
        )

    @property
    def unused(self) -> list[str]:
        return [name for name in self.given if name not in self.used and name != "model.rule"]

    @property
    def defaults(self) -> Values:
        return overlay({}, {n: value for n, value in self.values.items() if n not in self.given})

    @property
    def scene(self) -> str:
        return "Digits" if self.data.images else self.kind.scene

    @property
    def shuffled(self) -> bool:
        return self.values.get("training.order") == "shuffled"

    @property
    def centred(self) -> bool:
        return self.data.scale == "standard" and self.model.has_bias

    @property
    def encoding(self) -> tuple[bool, bool]:
        """What the encoder needs to know of the learner."""
        return self.centred, self.kind.raw

    @property
    def left_to_table(self) -> set[str]:
        """The keys whose values the table's size decides."""
        if not self._takes_table_defaults:
            return set()
        return self.kind.table_defaults.keys() - self.given.keys() - self.saved_defaults.keys()

    @property
    def _takes_table_defaults(self) -> bool:
        if is_generated(self.data.source) or not self.kind.table_defaults:
            return False
        # A run saved before there were any has defaults for training, but not for early stopping.
        was_saved = any(name.startswith("training.") for name in self.saved_defaults)
        knows_of_them = "training.early_stopping" in {*self.saved_defaults, *self.given}
        return not was_saved or knows_of_them or self.size is not None

    def sized_for(self, size: TableSize) -> Experiment:
        """With the defaults that suit this much data, if it is a table."""
        if not self._takes_table_defaults or size == self.size:
            return self
        return Experiment(self.given, self.saved_defaults, size)

    def changed(self, changes: Values) -> Experiment:
        same_ground = all(changes.get(n, self.values[n]) == self.values[n] for n in _GROUND)
        given = overlay(self.given, changes)
        # A saved default gives way when the setting that it depends on changes.
        outdated = {
            *changes,
            *(self.defaults_of_kind(given).keys() ^ self.defaults_of_kind(self.given)),
        }
        defaults = {n: v for n, v in self.saved_defaults.items() if n not in outdated}
        if not same_ground:  # but a saved run's images stay images, though their folder be gone
            same_source = given.get("data.source") == self.given.get("data.source")
            defaults = {"data.images": self.data.images} if same_source else {}
        return Experiment(given, defaults, self.size if same_ground else None)

    def differences(self, other: Experiment) -> list[str]:
        """The keys that both have, with different values."""
        return [name for name, v in self.values.items() if other.values.get(name, v) != v]

    def must_restart_for(self, other: Experiment) -> bool:
        changes = self.differences(other)
        return self.encoding != other.encoding or not all(
            self.keys[n].setting.live for n in changes
        )


_GROUND = ("data.source", "model.kind")
"""The settings on which the other defaults depend."""
