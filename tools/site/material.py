"""The lessons, tables and MNIST that a teacher publishes with the page."""

import os
from pathlib import Path
from unittest import mock

from learnscope.base.errors import InputError
from learnscope.data import material
from learnscope.data.catalogue import TITLES
from learnscope.data.images import mnist
from learnscope.runs.experiment import Values
from learnscope.runs.experiment_file import read_experiment
from learnscope.workbench.lessons.reading import read_lesson
from tools.site import Files
from tools.site.python_files import MATERIAL


def read_material(folder: Path) -> Files:
    """Only what the program would list, so that nothing else is published by accident."""
    if not folder.is_dir():
        raise InputError(f"MATERIAL must be a folder, and {folder} is not one.")
    with mock.patch.dict(os.environ, LEARNSCOPE_MATERIAL=str(folder), LEARNSCOPE_DATA=str(folder)):
        paths = material.lessons() | material.tables()
        for lesson in material.lessons().values():
            _check(lesson)
        if (folder / "mnist").exists():
            paths |= {f"mnist/{path.name}": path for path in map(_mnist_file, mnist.FILES)}
    return {MATERIAL + name: path.read_bytes() for name, path in paths.items()}


def _check(path: Path) -> None:
    """A mistake is better found by the teacher now than by a class later."""
    settings: list[Values] = [read_experiment(str(path))]
    if lesson := read_lesson(str(path)):
        settings += [
            values for page in lesson.pages for values in (page.set, page.against) if values
        ]
    for values in settings:
        source = str(values.get("data.source", "line"))
        if source not in TITLES and Path(source) not in material.tables().values():
            raise InputError(
                f"{path.name} uses {source}, which would not be published. "
                "Put the table in the same folder, and give only its name."
            )


def _mnist_file(file: mnist.Published) -> Path:
    path = mnist.sound_copy(file)
    if not path:
        raise InputError(f"mnist/{file.name}.gz is missing or damaged in the material's folder.")
    return path
