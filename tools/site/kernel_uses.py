"""Reads the source for kernels, and for the plain Python that calls them. It imports nothing."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

_COMPILED = {"kernel", "inlined", "spliced", "vectorised"}
_DEFINITION = re.compile(r"^@(?:\w+\.)?kernel\ndef (\w+)", re.MULTILINE)
_NOT_IN_PAGE = "learnscope.ui.backends.desktop"


def kernels_called(root: Path) -> dict[str, Path]:
    """Each kernel that the page's Python can call, and the file that defines it."""
    paths = {_module_at(path.relative_to(root)): path for path in root.rglob("*.py")}
    texts = {
        module: path.read_text("utf-8")
        for module, path in paths.items()
        if not module.startswith(_NOT_IN_PAGE)
    }
    homes = {
        f"{module}.{name}": paths[module]
        for module, text in texts.items()
        for name in _DEFINITION.findall(text)
    }
    stems = {path.stem for path in homes.values()}
    called: set[str] = set()
    for module, text in texts.items():
        # Parsing every file would slow every build.
        if paths[module] in homes.values() or stems & set(re.findall(r"\w+", _imports_in(text))):
            called.update(_names_called(module, ast.parse(text)))
    return {name: homes[name] for name in sorted(homes.keys() & called)}


def _imports_in(text: str) -> str:
    return " ".join(re.findall(r"from learnscope\S* import (?:\([^)]*|.*)", text))


def _module_at(path: Path) -> str:
    return ".".join(path.with_suffix("").parts).removesuffix(".__init__")


def _decorators(function: ast.FunctionDef) -> set[str]:
    return {ast.unparse(each).rpartition(".")[2] for each in function.decorator_list}


def _names_called(module: str, tree: ast.Module) -> Iterator[str]:
    """In full. To hand a function to another, such as `map`, counts as calling it."""
    nodes = list(_uncompiled(tree))
    imported = {
        alias.asname or alias.name: f"{node.module}.{alias.name}"
        for node in nodes
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
    }
    for call in (node for node in nodes if isinstance(node, ast.Call)):
        for part in (call.func, *call.args, *(keyword.value for keyword in call.keywords)):
            if isinstance(part, ast.Name):
                yield imported.get(part.id, f"{module}.{part.id}")
            elif isinstance(part, ast.Attribute) and isinstance(part.value, ast.Name):
                yield f"{imported.get(part.value.id)}.{part.attr}"


def _uncompiled(tree: ast.Module) -> Iterator[ast.AST]:
    for node in tree.body:
        if not (isinstance(node, ast.FunctionDef) and _decorators(node) & _COMPILED):
            yield from ast.walk(node)
