"""Watch classifiers learn, one checkable step at a time."""

from importlib import import_module
from typing import TYPE_CHECKING

from learnscope.base.version import __version__ as __version__

if TYPE_CHECKING:
    from learnscope.api.picture import Picture
    from learnscope.api.run import Run, load
    from learnscope.base.errors import InputError

__all__ = ["InputError", "Picture", "Run", "load"]

_HOMES = {
    "InputError": "base.errors",
    "Picture": "api.picture",
    "Run": "api.run",
    "load": "api.run",
}


def __getattr__(name: str) -> object:
    """Imported when first used, so that the command line starts without numba."""
    if name not in _HOMES:
        raise AttributeError(f"module 'learnscope' has no attribute {name!r}")
    return getattr(import_module(f"learnscope.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
