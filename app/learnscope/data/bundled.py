"""The tables that ship with the program. Their credits are in the folder that holds them."""

from dataclasses import replace
from importlib.resources import as_file, files

from learnscope.base.errors import InputError, suggest
from learnscope.data.tables.reader import read_table
from learnscope.data.tables.settings import TableSettings
from learnscope.data.tables.table import Table

BUNDLED = {
    "iris": "Iris flowers",
    "penguins": "Palmer penguins",
    "fish": "Salmon and sea bass (synthetic)",
    "tennis": "Play tennis",
}
"""Each name's title, for a menu."""


def read_bundled(name: str, settings: TableSettings | None = None) -> Table:
    """A bundled table. Of the settings, only the column types apply."""
    if name not in BUNDLED:
        hint = suggest(name, BUNDLED) or f" Choose from {', '.join(BUNDLED)}."
        raise InputError(f"There is no bundled table {name!r}.{hint}")
    given = settings or TableSettings()
    known = TableSettings(
        encoding="utf-8",
        delimiter="comma",
        decimal="point",
        header=True,
        categories=given.categories,
        numbers=given.numbers,
    )
    with as_file(files("learnscope_assets") / "tables" / f"{name}.csv") as path:
        return replace(read_table(path, known), name=name, origin=None)
