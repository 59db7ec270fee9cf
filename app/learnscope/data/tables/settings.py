"""Settings that say how a table is read, and which of its columns are used."""

from typing import Annotated, Literal

from learnscope.base.settings import Setting, Settings


class TableSettings(Settings):
    """None means: work it out from the file."""

    label: Annotated[
        str | None,
        Setting("Label", "The column to predict.", default="found by name, else the last column"),
    ] = None
    features: Annotated[
        tuple[str, ...] | None,
        Setting("Features", "The columns to learn from.", default="all others but identifiers"),
    ] = None
    task: Annotated[
        Literal["classify", "regress"] | None,
        Setting(
            "Task",
            "Whether the label is a class or a measurement. Linear learners need classes.",
            names={"classify": "Classes", "regress": "A number"},
            default="`classify`, but for the generators of measurements",
        ),
    ] = None
    categories: Annotated[
        tuple[str, ...],
        Setting("Categories", "Columns to read as categories just as written, even if numeric."),
    ] = ()
    numbers: Annotated[
        tuple[str, ...],
        Setting("Numbers", "Columns to read as numbers; other text in them counts as missing."),
    ] = ()
    encoding: Annotated[
        str | None,
        Setting("Encoding", "The file's text encoding, such as cp1252.", default="detected"),
    ] = None
    delimiter: Annotated[
        Literal["comma", "semicolon", "tab", "bar", "space"] | None,
        Setting("Separator", "What separates the cells.", default="detected"),
    ] = None
    decimal: Annotated[
        Literal["point", "comma"] | None,
        Setting("Decimal mark", "Whether one and a half is 1.5 or 1,5.", default="detected"),
    ] = None
    header: Annotated[
        bool | None,
        Setting(
            "Header row",
            "Whether the first row names the columns.",
            names={True: "yes", False: "no"},
            default="detected",
        ),
    ] = None
    sheet: Annotated[
        str | None,
        Setting("Sheet", "Which sheet of a workbook to read.", default="the first with data"),
    ] = None
