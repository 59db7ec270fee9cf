"""Every setting by its dotted key, gathered from the classes that declare them."""

import tomllib
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Annotated, Any

from pydantic import Field

from learnscope.base.errors import InputError, suggest
from learnscope.base.settings import Setting, Settings
from learnscope.data.settings import DataSettings
from learnscope.models.registry import KINDS, ON_IMAGES, USUAL


class SeedSettings(Settings):
    seed: Annotated[
        int,
        Field(gt=-(2**63), lt=2**63),
        Setting("Seed", "Decides the points, the split, the order and the starting weights."),
    ] = 0


class KindSettings(Settings):
    kind: Annotated[
        str,
        Field(pattern=f"^({'|'.join(KINDS)})$", json_schema_extra={"enum": list(KINDS)}),
        Setting(
            "Rule",
            "The learner.",
            default="`perceptron`; `network` for regression and images",
            names={name: kind.title for name, kind in KINDS.items()},
        ),
    ] = USUAL


@cache
def _schema(group: type[Settings]) -> dict[str, Any]:
    return dict(group.model_json_schema()["properties"])


@dataclass(frozen=True)
class Key:
    name: str
    group: type[Settings]
    field: str
    setting: Setting

    @cached_property
    def schema(self) -> dict[str, Any]:
        """Its type and range, as JSON Schema, leaving out the None of an optional setting."""
        schema: dict[str, Any] = _schema(self.group)[self.field]
        return schema | dict(schema.get("anyOf", [{}])[0])

    @property
    def choices(self) -> list[Any]:
        if self.schema["type"] == "boolean":
            return [True, False]
        return list(
            self.schema.get("enum", [self.schema["const"]] if "const" in self.schema else [])
        )

    @property
    def allowed(self) -> str:
        """What it accepts, in words."""
        schema = self.schema
        if self.choices:
            return " or ".join(str(choice).lower() for choice in self.choices)
        if schema["type"] == "array":
            items = schema["items"]
            if "enum" in items:
                return f"a list of any of {', '.join(items['enum'])}"
            if "maximum" in items:
                return f"a list of up to {schema['maxItems']} sizes from 1 to {items['maximum']}"
            return "a list of names" if items["type"] == "string" else "a list of numbers"
        noun = {"integer": "a whole number", "number": "a number"}.get(schema["type"], "text")
        if "maximum" in schema:
            return f"{noun} from {schema['minimum']:,.15g} to {schema['maximum']:,.15g}"
        if schema.get("minimum") == 0:
            return f"{noun}, 0 or more"
        return f"{noun} above 0" if schema.get("exclusiveMinimum") == 0 else noun

    def refusal(self, value: object) -> InputError:
        nearest = suggest(str(value), map(str, self.choices))
        shown = str(value).lower() if isinstance(value, bool) else repr(value)[:80]
        return InputError(f"{self.name} cannot be {shown}. It must be {self.allowed}.{nearest}")


@cache
def keys_of(section: str, group: type[Settings]) -> dict[str, Key]:
    keys = {}
    for field, info in group.model_fields.items():
        name = f"{section}.{field}" if section else field
        setting = next(item for item in info.metadata if isinstance(item, Setting))
        keys[name] = Key(name, group, field, setting)
    return keys


def _declarations() -> dict[str, list[Key]]:
    groups: list[tuple[str, type[Settings]]] = [
        ("", SeedSettings),
        ("data", DataSettings),
        ("model", KindSettings),
    ]
    found: dict[str, dict[Setting, Key]] = {}
    for section, group in groups + [
        pair
        for kind in (*KINDS.values(), *ON_IMAGES.values())
        for pair in (("model", kind.model), ("training", kind.training))
    ]:
        for name, key in keys_of(section, group).items():
            found.setdefault(name, {}).setdefault(key.setting, key)
    return {name: list(keys.values()) for name, keys in found.items()}


DECLARATIONS = _declarations()
"""Learners of different families may each declare a key, such as `model.activation`."""
KEYS = {name: keys[0] for name, keys in DECLARATIONS.items()}


def nearest_setting(name: str) -> str:
    """A sentence that offers it, or nothing if none is near."""
    same_ending = [key for key in KEYS if key.rpartition(".")[2] == name.rpartition(".")[2]]
    return f" Did you mean {same_ending[0]!r}?" if same_ending else suggest(name, KEYS)


def find_key(name: str) -> Key:
    if name not in KEYS:
        known = nearest_setting(name) or f" The settings are {', '.join(KEYS)}."
        raise InputError(f"There is no setting {name!r}.{known}")
    return KEYS[name]


def parse_assignment(text: str) -> tuple[str, object]:
    """`key=value`, where the value is TOML or a bare word."""
    name, equals, word = (part.strip() for part in text.partition("="))
    if not equals:
        raise InputError(f"--set needs KEY=VALUE, such as --set seed=1, but got {text!r}.")
    schema = find_key(name).schema
    try:
        value = tomllib.loads(f"value = {word}")["value"]
        repr(value)  # which fails for a number with thousands of digits
    except (ValueError, RecursionError):
        value = word
    if schema["type"] == "string" and not isinstance(value, str):
        return name, word  # a column may be called 1.50, or true
    if schema.get("items", {}).get("type") == "integer" and isinstance(value, int):
        return name, [value]
    if schema.get("items", {}).get("type") == "string" and not isinstance(value, list):
        # Shells eat the quotes of ["a","b"].
        bare = value if isinstance(value, str) else word
        return name, [item.strip() for item in bare.removeprefix("[").removesuffix("]").split(",")]
    return name, value
