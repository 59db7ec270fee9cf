"""The half of a family that needs no pixels, and finding the family that a `Kind` names."""

import logging
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module

from learnscope.models.kind import Kind, Pace
from learnscope.models.registry import BUILT_IN, KINDS, ON_IMAGES, USUAL_BEYOND_CLASSES
from learnscope.runs.experiment import Experiment
from learnscope.workbench.context import Action
from learnscope.workbench.editing.session import Session
from learnscope.workbench.playback.frame import Side

Value = float | str | bool | None
"""Of a lesson's measure. None means that the run has no such thing."""

DIGITS_SCENE = "Digits"
"""Where any learner is shown while its data is images."""
IMAGE_TABS = ("inside", "mistakes", "weights", "step")


@dataclass(frozen=True, eq=False, kw_only=True)
class FamilyBase:
    """What keys and lessons need to know. `ui.family.Family` adds the drawing."""

    tabs: tuple[str, ...] = ("plot", "features", "results")
    """What the main card of its scene can show. A comparison may add to them."""
    actions: tuple[Action, ...] = ()
    """An id or a key that a general action has stays with that one."""
    switches: tuple[str, ...] = ()
    """What a lesson's `show` can turn on in its `ViewState`."""
    measures: Mapping[str, Callable[[Side], Value]] = field(default_factory=dict)
    """What a lesson's conditions can ask, beyond the general measures."""
    numbered_measures: Mapping[str, Callable[[Side, int], Value]] = field(default_factory=dict)
    """Those that come in a series, as `weight` gives `weight_1`, `weight_2` and so on."""
    split_on: Callable[[Session, int], None] | None = None
    """Does what a student would for a feature that a lesson's `check.split` names."""
    pace: Callable[[Side], Pace] | None = None
    """How fast a run plays at first, where that depends on more than its kind."""
    shades_map: bool = True
    """Whether its map is paler where the model is less sure, which Solid colours turns off."""
    fault: str | None = None
    """Set only on a stand-in: why the real family could not be loaded."""


_PLAIN = FamilyBase()


@cache
def _load(module: str) -> FamilyBase:
    try:
        family = import_module(module).FAMILY
        if not isinstance(family, FamilyBase):
            raise TypeError("its FAMILY must be a learnscope.ui.family.Family")
    except (Exception, SystemExit) as error:  # it may be anyone's code
        fault = (
            f"The views in {module} cannot be used, so these are the general ones. "
            f"{type(error).__name__}: {error}"
        )
        logging.getLogger("learnscope").warning(fault)
        return FamilyBase(fault=fault)
    return family


def family_for(kind: Kind) -> FamilyBase:
    """Imported when it is first asked for."""
    return _load(kind.family) if kind.family else _PLAIN


def every_family() -> Iterator[FamilyBase]:
    """One at a time, so that a search imports no more of them than it must."""
    kinds = [*KINDS.values(), *ON_IMAGES.values()]
    for module in dict.fromkeys(kind.family for kind in kinds if kind.family):
        yield _load(module)


def digits_family() -> FamilyBase:
    """That of the usual learner for images. What it adds to the Digits scene is there for all."""
    return family_for(ON_IMAGES[USUAL_BEYOND_CLASSES])


def tabs_for(experiment: Experiment) -> tuple[str, ...]:
    if experiment.data.images:
        return IMAGE_TABS + digits_family().tabs
    return family_for(experiment.kind).tabs


def usual_pace(side: Side) -> Pace:
    kind = side.experiment.kind
    own = family_for(kind).pace
    return own(side) if own else kind.pace


def scenes() -> list[str]:
    """Our own, and then those of plug-ins."""
    names = [KINDS[name].scene for name in BUILT_IN]
    names.append(DIGITS_SCENE)
    names += [kind.scene for kind in KINDS.values() if not kind.needs_code]
    return list(dict.fromkeys(names))
