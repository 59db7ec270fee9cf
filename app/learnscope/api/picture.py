"""A picture that a notebook shows inline."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from learnscope.base.errors import InputError
from learnscope.base.files import replacing
from learnscope.runs.run import Run
from learnscope.workbench.documents.export_options import PictureOptions


@dataclass(frozen=True)
class Picture:
    png: bytes = field(repr=False)
    size: tuple[int, int]

    def _repr_png_(self) -> bytes:
        return self.png

    def save(self, path: str | os.PathLike[str]) -> None:
        if Path(path).suffix.lower() != ".png":
            raise InputError(f"The name must end in .png, as in {Path(path).stem}.png.")
        with replacing(Path(path).expanduser()) as stream:
            stream.write(self.png)


def draw_picture(
    runs: list[Run], view: str | None, size: tuple[int, int], tab: str | None, *, dark: bool
) -> Picture:
    from learnscope.ui.backends.desktop import DESKTOP
    from learnscope.ui.picture import studio

    with studio(DESKTOP, runs, PictureOptions(size, view, tab, dark)) as taking:
        return Picture(taking.png(), size)
