"""The marks of classes and the icons of controls, as SVG paths on a grid of 20 × 20."""

from learnscope.ui import theme
from learnscope.ui.drawing.renderer import Symbol
from learnscope.ui.theme import Colour


def _rounded(x: float, y: float, width: float, height: float) -> str:
    turn = "a1.5 1.5 0 0 1"
    return (
        f"M{x + 1.5:g} {y:g}h{width - 3:g}{turn} 1.5 1.5v{height - 3:g}{turn} -1.5 1.5"
        f"h{3 - width:g}{turn} -1.5 -1.5v{3 - height:g}{turn} 1.5 -1.5Z"
    )


def circle(radius: float) -> str:
    half = f"a{radius:g} {radius:g} 0 1 0"
    return f"M{10 - radius:g} 10{half} {2 * radius:g} 0{half} {-2 * radius:g} 0Z"


# A point that is right or wrong loses its class's colour, so these must differ by shape alone.
_SHAPES = {
    "square": _rounded(3.6, 3.6, 12.8, 12.8),
    "circle": circle(7.2),
    "triangle": "M10 2.2 18.2 16.5H1.8Z",
    "diamond": "M10 1.5 18.5 10 10 18.5 1.5 10Z",
    "triangle down": "M10 17.8 18.2 3.5H1.8Z",
    "plus": "M7 2h6v5h5v6h-5v5H7v-5H2V7h5Z",
    "wide bar": _rounded(1.6, 6, 16.8, 8),
    "tall bar": _rounded(6, 1.6, 8, 16.8),
    "cross": "M5.5 1.5 10 6l4.5-4.5 4 4L14 10l4.5 4.5-4 4L10 14l-4.5 4.5-4-4L6 10 1.5 5.5Z",
    "triangle right": "M17.8 10 3.5 18.2V1.8Z",
    "star": "M10 1.5l2.6 5.6 5.9.8-4.3 4.3 1.1 6.1-5.3-3-5.3 3 1.1-6.1L1.5 7.9l5.9-.8Z",
    "triangle left": "M2.2 10 16.5 1.8v16.4Z",
    "hourglass": "M2.5 2h15l-5.5 8 5.5 8h-15L8 10Z",
    "slash": "M13 1.5 18.5 7 7 18.5 1.5 13Z",
    "bow tie": "M2 2.5 10 8l8-5.5v15L10 12l-8 5.5Z",
    "backslash": "M7 1.5 18.5 13 13 18.5 1.5 7Z",
    "T": "M1.5 2h17v6.5h-5.2V18H6.7V8.5H1.5Z",
    "L": "M2.5 2h6.5v9.5h8.5V18h-15Z",
    "U": "M1.5 2.5h5.5v9h6v-9h5.5v15h-17Z",
    "chevron up": "M10 1.5 18.5 10v8L10 9.5 1.5 18v-8Z",
    "C": "M17.5 1.5V7h-9v6h9v5.5h-15v-17Z",
    "chevron down": "M10 18.5 18.5 10V2L10 10.5 1.5 2v8Z",
    "corner": "M2 2h16v16Z",
    "arch": "M1.5 17.5V10a8.5 8 0 0 1 17 0v7.5H13V9H7v8.5Z",
    "T down": "M1.5 18h17v-6.5h-5.2V2H6.7v9.5H1.5Z",
    "moon": "M4 1.6a14 8.4 0 0 1 0 16.8a7 8.4 0 0 0 0-16.8Z",
    "other corner": "M2 2h16L2 18Z",
}
MARKS = tuple(_SHAPES.values())
_SOLID_ICONS = {"play": "M7 4.5v11L16 10Z", "pause": "M6 5h2v10H6ZM12 5h2v10h-2Z"}
_ICONS = {
    "left": "M12.5 4.5 7 10l5.5 5.5",
    "right": "M7.5 4.5 13 10l-5.5 5.5",
    "down": "M5 7.5 10 12.5l5-5",
    "up": "M5 12.5 10 7.5l5 5",
    "skip": "M5 4.5 10.5 10 5 15.5M14.5 4.5v11",
    "close": "M5 5l10 10M15 5 5 15",
    "tick": "M4.5 10.5 8.5 14.5 15.5 6",
    "undo": "M7.5 4 3.5 8l4 4M3.5 8H12a4.2 4.2 0 0 1 0 8.4H9",
    "redo": "M12.5 4l4 4-4 4M16.5 8H8a4.2 4.2 0 0 0 0 8.4h3",
    "dark": "M16.5 12.2A7 7 0 1 1 7.8 3.5a5.9 5.9 0 0 0 8.7 8.7Z",
    "projector": "M2.5 3.8h15M4 3.8v9h12v-9M10 12.8v2M7 17.2l3-2.4 3 2.4",
    "folder": "M2.5 5h5l2 2.2h8V16h-15Z",
    "file": "M5 2.8h6.5L15.5 7v10.2H5Z",
    "enlarge": "M11.5 4H16v4.5M16 4l-4.5 4.5M8.5 16H4v-4.5M4 16l4.5-4.5",
    "shrink": "M16 8.5h-4.5V4M11.5 8.5 16.5 3.5M4 11.5h4.5V16M8.5 11.5 3.5 16.5",
}


def icon(name: str, colour: Colour) -> Symbol:
    if name in _SOLID_ICONS:
        return Symbol(_SOLID_ICONS[name], colour, colour, 1.9)
    return Symbol(_ICONS[name], None, colour, 1.9)


def mark(label: int, colour: Colour, *, hollow: bool = False, faded: bool = False) -> Symbol:
    """A point: its shape is its class."""
    path = MARKS[label % len(MARKS)]
    opacity = 0.5 if faded else 1.0
    if hollow:
        return Symbol(path, theme.CARD, colour, 3, opacity)
    return Symbol(path, colour, theme.CARD, 1.4, opacity)


def class_mark(label: int) -> Symbol:
    return mark(label, theme.class_colour(label))
