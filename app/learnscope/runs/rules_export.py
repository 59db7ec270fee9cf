"""Writing a model out as if/then rules."""

from collections.abc import Iterable
from pathlib import Path

from learnscope.base.files import replacing


def write_rules(rules: Iterable[str], path: Path) -> None:
    with replacing(path) as stream:
        stream.writelines(f"{rule}\n".encode() for rule in rules)
