"""How a setting is declared.

Each setting is one annotated field of a `Settings` class, beside the code that it configures.
Experiment files, `--set`, the control panel, tooltips and docs/settings.md all read that field.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pydantic import BaseModel, ConfigDict


class Settings(BaseModel):
    """A validated, immutable group of settings."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        coerce_numbers_to_str=True,  # a column may well be called 2024
        defer_build=True,  # groups that a run never uses cost nothing at start-up
    )


@dataclass(frozen=True, eq=False)
class Setting:
    """What people need to know about a field, beyond its type and range."""

    label: str
    help: str
    live: bool = False
    """Whether a change acts mid-run. Otherwise it restarts the run."""
    names: Mapping[object, str] = field(default_factory=dict)
    """What the window calls each choice."""
    slider: tuple[float, float] | None = None
    """The span of its slider, which may be narrower than what can be typed."""
    logarithmic: bool = False
    percent: bool = False
    default: str = ""
    """The default in words, where it depends on the data."""
