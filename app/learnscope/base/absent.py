"""Stand-ins for the compiler's packages, in a browser.

There the kernels are compiled already. Their modules are still imported, for their constants and
to be read in the Code dialog, so what they say to numba must be accepted and have no effect.
"""

import sys
from collections.abc import Iterator
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any


class _Anything:
    """Can be called, subclassed, iterated and asked for any attribute."""

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        is_decorating = len(arguments) == 1 and hasattr(arguments[0], "__code__")
        return arguments[0] if is_decorating else self

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __iter__(self) -> Iterator[Any]:
        return iter(())

    def __mro_entries__(self, bases: object) -> tuple[type, ...]:
        return ()


class _Finder:
    def __init__(self, packages: tuple[str, ...]) -> None:
        self._packages = packages

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name.partition(".")[0] not in self._packages:
            return None
        return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """The usual empty one will do."""

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = _Anything().__getattr__


def stand_in_for(*packages: str) -> None:
    sys.meta_path.insert(0, _Finder(packages))
