"""The tables that ship with the program. Their credits are in the folder that holds them."""

from dataclasses import replace
from importlib.resources import as_file, files

import numpy as np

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

# The mean of length (cm), lightness (0 to 10) and width (cm) for each species.
_FISH_MEANS = {"salmon": (62.0, 4.0, 15.4), "sea bass": (67.0, 6.2, 17.2)}
_FISH_EACH = 150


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
        return replace(read_table(path, known), name=name)


def make_fish_csv() -> str:
    """The text of fish.csv: made-up fish, in which each feature teaches something else.

    Length overlaps a lot and lightness less. Within a species lighter fish are narrower, so a
    slanted line through lightness and width does far better than either. Fins say nothing.
    """
    random = np.random.RandomState(0)  # unlike `Generator`, it gives these numbers for good
    lines = ["length,lightness,width,fins,species"]
    for _ in range(_FISH_EACH):
        fins = random.randint(6, 10)  # one fish of each species gets the same count
        for species, means in _FISH_MEANS.items():
            size, tone, build = random.standard_normal(3)
            spread = (8 * size, tone, 1.4 * (0.66 * build - 0.75 * tone))
            length, lightness, width = np.add(means, spread)
            lines.append(f"{length:.1f},{lightness:.2f},{width:.1f},{fins},{species}")
    return "\n".join(lines) + "\n"
