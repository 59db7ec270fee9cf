"""A learner's functions, read from the installed source and cut into coloured pieces."""

import inspect
import sys
from collections.abc import Callable
from pathlib import Path
from textwrap import dedent
from typing import Any, Literal, NamedTuple

from learnscope.models.learner import Code

Role = Literal["plain", "keyword", "name", "number", "text", "comment"]
Pieces = tuple[tuple[str, Role], ...]


class CodeLine(NamedTuple):
    number: int | None
    """In its file."""
    pieces: Pieces


class Listing(NamedTuple):
    """What is shown of one file: its docstring, and then some of its functions."""

    name: str
    """From the top of its package, as in `learnscope/models/linear/rules.py`."""
    path: str
    lines: list[CodeLine]


def plain_function(function: Callable[..., object]) -> Callable[..., object]:
    """The Python behind a method, a compiled function or a decorated one."""
    function = getattr(function, "__func__", function)
    function = getattr(function, "py_func", function)
    unwrapped: Callable[..., object] = inspect.unwrap(function)
    return unwrapped


def listings(code: Code) -> list[Listing]:
    """One for each file, in the order in which the learner gave its functions."""
    by_module: dict[str, list[Callable[..., object]]] = {}
    for function in map(plain_function, code):
        by_module.setdefault(getattr(function, "__module__", None) or "", []).append(function)
    return [_listing(module, functions) for module, functions in by_module.items()]


def _listing(module_name: str, functions: list[Callable[..., object]]) -> Listing:
    module = sys.modules.get(module_name)
    path: str = getattr(module, "__file__", None) or ""
    depth = module_name.count(".") + 1
    if Path(path).stem == "__init__":
        depth += 1
    name = "/".join(Path(path).parts[-depth:]) or "Your code"
    docstring = (inspect.getdoc(module) or "") if path else ""
    lines = [CodeLine(None, ((text, "text"),)) for text in docstring.splitlines()]
    for function in functions:
        if lines:
            lines.append(CodeLine(None, ()))
        lines += _lines_of(function)
    return Listing(name, path, lines)


def _lines_of(function: Callable[..., object]) -> list[CodeLine]:
    try:
        texts, first = inspect.getsourcelines(function)
    except (OSError, TypeError):  # typed at a prompt, or not written in Python
        name = getattr(function, "__name__", "this function")
        return [CodeLine(None, ((f"# Python has not kept the source of {name}.", "comment"),))]
    coloured = _coloured(dedent("".join(texts).expandtabs(4)))
    return [CodeLine(number, pieces) for number, pieces in enumerate(coloured, first)]


def _coloured(source: str) -> list[Pieces]:
    from pygments.lexers.python import PythonLexer  # slow to import
    from pygments.token import Token

    roles: dict[Any, Role] = {
        Token.Keyword: "keyword",
        Token.Operator.Word: "keyword",
        Token.Name.Function: "name",
        Token.Name.Decorator: "comment",
        Token.Number: "number",
        Token.String: "text",
        Token.Comment: "comment",
    }
    lines: list[list[tuple[str, Role]]] = [[]]
    for token, text in PythonLexer().get_tokens(source):
        role: Role = next((roles[group] for group in roles if token in group), "plain")
        first, *later = text.split("\n")
        lines[-1].append((first, role))
        lines += [[(part, role)] for part in later]
    return [tuple(line) for line in lines[:-1]]  # the source ends with a newline
