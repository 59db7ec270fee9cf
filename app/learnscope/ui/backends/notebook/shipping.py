"""The scripts and fonts that a widget's browser needs. They come from this package alone."""

from functools import cache
from importlib.resources import files

_ASSETS = files("learnscope_assets")


def loader() -> str:
    """The one module that anywidget is given. It links the others."""
    return (_ASSETS / "notebook/loader.js").read_text(encoding="utf-8")


@cache
def modules() -> dict[str, str]:
    """Each one's source, by its path."""
    return {
        f"/{folder}/{file.name}": file.read_text(encoding="utf-8")
        for folder in ("notebook", "web")
        for file in (_ASSETS / folder).iterdir()
        if file.name.endswith(".js")
    }


def fonts() -> list[bytes]:
    return [(_ASSETS / f"fonts/Inter-{name}.otf").read_bytes() for name in ("Regular", "SemiBold")]
