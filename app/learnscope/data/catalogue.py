"""What `data.source` can name, what each source implies, and how to get its rows."""

from pathlib import Path

from learnscope.base.errors import InputError, suggest
from learnscope.base.progress import Progress, unwatched
from learnscope.data.bundled import BUNDLED, read_bundled
from learnscope.data.dataset import Dataset
from learnscope.data.generators import LINE_CLASSES, PLANE, SHAPES, side_of_line, uniform
from learnscope.data.images.idx import is_image_folder
from learnscope.data.images.source import IMAGE_SETS
from learnscope.data.randomness import Purpose, random_for
from learnscope.data.settings import DataSettings
from learnscope.data.tables.reader import read_table
from learnscope.data.tables.settings import TableSettings
from learnscope.data.tables.table import Table

TITLES = (
    {"line": "Points around a line"}
    | {n: s.title for n, s in SHAPES.items()}
    | BUNDLED
    | IMAGE_SETS
)
STREAM_WINDOW = 500
"""How many of a stream's newest points are shown and scored."""


def is_generated(source: str) -> bool:
    return source == "line" or source in SHAPES


def holds_images(source: str) -> bool:
    return source in IMAGE_SETS or (source not in TITLES and is_image_folder(source))


def defaults_for(source: str) -> dict[str, object]:
    """The settings whose default depends on the source."""
    shape = SHAPES.get(source)
    defaults: dict[str, object] = {"data.images": True} if holds_images(source) else {}
    if source in ("line", "tennis") or (shape and shape.plain):
        defaults = {"data.scale": "none", "data.test_share": 0.0, "training.order": "given"}
    if shape:
        defaults |= {"data.points": 400, "data.noise": shape.noise}
    if shape and shape.measures:
        defaults["data.task"] = "regress"
    if source == "curve":
        defaults |= {"data.points": 60, "data.test_share": 0.0, "model.hidden": [12]}
    return defaults


def idle_keys(settings: DataSettings) -> set[str]:
    """The settings that mean nothing for this source."""
    optional = {"points", "noise", "classes", "slope", "intercept", *TableSettings.model_fields}
    if settings.images:
        used = set()
    elif settings.source == "line":
        used = {"points", "slope", "intercept"}
    elif settings.source in SHAPES:
        used = set(SHAPES[settings.source].uses)
    elif settings.source in BUNDLED:
        used = {"label", "features", "categories", "numbers"}
    else:
        used = set(TableSettings.model_fields)
    idle = {f"data.{name}" for name in optional - used - {"task"}}
    if settings.task == "regress":
        idle |= {"data.label_noise", "training.loss", "model.criterion"}
    if settings.source == "mnist":
        idle.add("data.test_share")
    if settings.streams:
        idle |= {"data.test_share", "data.validation_share", "training.order"}
        idle.add("training.early_stopping")
    return idle


def generate(settings: DataSettings, seed: int) -> Dataset:
    """For a stream, its first points."""
    measured = [name for name, shape in SHAPES.items() if shape.measures]
    if (settings.task == "regress") != (settings.source in measured):
        raise InputError(
            f"data.task cannot be {settings.task!r} for {settings.source!r}. Regression is for "
            f"tables, and for the sources {', '.join(measured)}."
        )
    random = random_for(seed, Purpose.POINTS)
    count = settings.points or STREAM_WINDOW
    if settings.source == "line":
        points = uniform(random, count)
        labels = side_of_line(points, settings.slope, settings.intercept)
        return Dataset(TITLES["line"], PLANE, points, "label", LINE_CLASSES, labels)
    shape = SHAPES[settings.source]
    classes = settings.classes if "classes" in shape.uses else 2
    points, labels = shape.draw(random, count, classes)
    if shape.measures:
        noisy = labels + random.normal(0, settings.noise, len(labels))
        width = points.shape[1]
        return Dataset(shape.title, PLANE[:width], points, "yz"[width - 1], (), noisy)
    if "noise" in shape.uses:
        points = points + random.normal(0, settings.noise, points.shape)
    return Dataset(shape.title, PLANE, points, "label", tuple(map(str, range(classes))), labels)


def check_source(source: str) -> None:
    path = Path(source).expanduser()
    if source in TITLES or path.exists():
        return
    if path.suffix:
        beside = [entry.name for entry in path.parent.glob("*")]
        raise InputError(f"There is no file {source}.{suggest(path.name, beside)}")
    raise InputError(
        f"data.source: {source!r} is neither a file nor one of {', '.join(TITLES)}."
        f"{suggest(source, TITLES)}"
    )


def open_table(settings: DataSettings, progress: Progress = unwatched) -> Table:
    if settings.source in BUNDLED:
        return read_bundled(settings.source, settings)
    check_source(settings.source)
    return read_table(Path(settings.source).expanduser(), settings, progress)
