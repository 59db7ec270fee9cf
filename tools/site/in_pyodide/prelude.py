"""The page imports this before the program. Most of it saves time at the start."""

import gc
import os
import sys
from importlib import import_module
from types import ModuleType

from learnscope.base.absent import stand_in_for


def _put_off(name: str) -> None:
    """The module is fetched and imported only when something in it is first used."""
    waiting = ModuleType(name)

    def load(attribute: str) -> object:
        if attribute.startswith("__"):  # the import system asks every module for these
            raise AttributeError(attribute)
        del sys.modules[name]
        try:
            vars(waiting).update(vars(import_module(name)))
        finally:
            sys.modules.setdefault(name, waiting)  # to try again, if the download failed
        del vars(waiting)["__getattr__"]
        return getattr(waiting, attribute)

    vars(waiting)["__getattr__"] = load
    sys.modules[name] = waiting


def finish() -> None:
    """Once the program shows. What it has imported lasts, so the collector need never search it."""
    gc.freeze()
    gc.enable()


gc.disable()
stand_in_for("numba", "llvmlite")
os.environ["PYDANTIC_DISABLE_PLUGINS"] = "__all__"
_put_off("numpy.linalg._umath_linalg")
# These only give docstrings to numpy's compiled functions.
_put_off("numpy._core._add_newdocs")
_put_off("numpy._core._add_newdocs_scalars")
