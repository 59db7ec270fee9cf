"""A picture that a notebook shows inline."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from learnscope.base.errors import InputError
from learnscope.base.files import replacing
from learnscope.runs.run import Run
from learnscope.workbench.documents.export_options import EXPORTS, PictureOptions

if TYPE_CHECKING:
    from learnscope.ui.pictures.studio import Studio


class Picture:
    """Of a run as it was at one moment, however it is trained afterwards."""

    def __init__(self, runs: Sequence[Run], options: PictureOptions) -> None:
        self._records = [run.record() for run in runs]
        self._options = options
        self.size = options.size
        with self._studio() as taking:
            self.png = taking.png()

    def __repr__(self) -> str:
        return f"Picture(size={self.size})"

    def _repr_png_(self) -> bytes:
        return self.png

    @cached_property
    def svg(self) -> str:
        with self._studio() as taking:
            return taking.svg()

    def save(self, path: str | os.PathLike[str]) -> None:
        suffix = Path(path).suffix.lower()
        if suffix not in EXPORTS["picture"].suffixes:
            raise InputError(f"The name must end in .png or .svg, as in {Path(path).stem}.png.")
        content = self.svg.encode() if suffix == ".svg" else self.png
        with replacing(Path(path).expanduser()) as stream:
            stream.write(content)

    @contextmanager
    def _studio(self) -> "Iterator[Studio]":
        from learnscope.ui.backends.desktop import DESKTOP
        from learnscope.ui.backends.notebook.turns import turn
        from learnscope.ui.pictures.studio import studio

        runs = [Run.resume(record) for record in self._records]
        with turn(self._options.dark), studio(DESKTOP, runs, self._options) as taking:
            yield taking
