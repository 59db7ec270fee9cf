"""Colours and sizes. Sizes are in logical pixels, which one scale factor turns into real ones."""

Colour = tuple[int, int, int]

_LIGHT_AND_DARK: dict[str, tuple[Colour, Colour]] = {
    "BACKDROP": ((244, 245, 247), (16, 18, 23)),
    "CARD": ((255, 255, 255), (28, 31, 39)),
    "BORDER": ((226, 229, 234), (48, 53, 64)),
    "GRID": ((221, 225, 231), (52, 57, 69)),
    "OUTLINE": ((208, 213, 221), (68, 75, 90)),
    "WELL": ((241, 243, 246), (40, 44, 54)),
    "INK": ((22, 25, 32), (234, 237, 243)),
    "MUTED": ((98, 108, 128), (158, 167, 184)),
    "FAINT": ((168, 175, 188), (102, 111, 128)),
    "SHADE": ((200, 202, 208), (140, 140, 140)),
    "ACCENT": ((59, 91, 219), (126, 153, 255)),
    "RIGHT": ((18, 152, 92), (58, 196, 132)),
    "WRONG": ((217, 45, 32), (255, 107, 94)),
    "NEGATIVE": ((135, 88, 36), (152, 120, 96)),
    "POSITIVE": ((0, 132, 138), (0, 160, 170)),
    "GREY": ((138, 144, 156), (128, 134, 146)),
    "AMBER": ((196, 112, 8), (240, 168, 62)),
}
# Seven, which shares no factor with the number of shapes, so that the pairs are slow to repeat.
_CLASSES_LIGHT_AND_DARK: tuple[tuple[Colour, Colour], ...] = (
    ((240, 140, 30), (240, 140, 30)),
    ((45, 125, 210), (45, 125, 210)),
    ((128, 38, 140), (220, 170, 255)),
    ((240, 135, 195), (200, 60, 140)),
    ((190, 190, 20), (225, 220, 70)),
    ((80, 200, 240), (110, 215, 255)),
    ((30, 55, 130), (130, 70, 220)),
)

# `use` gives these their values. So read them when drawing: never at import, nor as a default.
BACKDROP: Colour
CARD: Colour = _LIGHT_AND_DARK["CARD"][0]
BORDER: Colour
GRID: Colour
OUTLINE: Colour
WELL: Colour
INK: Colour
MUTED: Colour
FAINT: Colour
SHADE: Colour
"""What the scene is multiplied by, behind a dialog."""

# Each of these means one thing, wherever it is. Curves on charts have no hue, but dashes and names.
ACCENT: Colour
"""What can be worked, and what the present step is about."""
AMBER: Colour
"""A warning in words. Never on a plot, where it would pass for the first class."""
RIGHT: Colour
WRONG: Colour
LEARNED: Colour
"""The model's own line or curve."""
PART: Colour
"""One neuron's or tree's part in that curve."""
NEGATIVE: Colour = _LIGHT_AND_DARK["NEGATIVE"][0]
"""A number below zero, or a low measurement."""
POSITIVE: Colour = _LIGHT_AND_DARK["POSITIVE"][0]
GREY: Colour
"""A line that comes second to one in ink."""
MARGIN: Colour
SIDES: tuple[Colour, Colour]
"""The two runs of a comparison, which always carry their letters too."""
CLASSES: tuple[Colour, ...] = ()


def mix(colour: Colour, share: float, rest: Colour | None = None) -> Colour:
    r, g, b = colour
    r0, g0, b0 = rest or CARD
    left = 1 - share
    return round(r * share + r0 * left), round(g * share + g0 * left), round(b * share + b0 * left)


def use(dark: bool) -> None:
    colours = {name: pair[dark] for name, pair in _LIGHT_AND_DARK.items()}
    globals().update(
        colours,
        LEARNED=colours["WRONG"],
        PART=mix(colours["WRONG"], 0.3, colours["CARD"]),
        MARGIN=colours["MUTED"],
        SIDES=(colours["INK"], colours["GREY"]),
        CLASSES=tuple(pair[dark] for pair in _CLASSES_LIGHT_AND_DARK),
    )


use(dark=False)


def class_colour(label: int) -> Colour:
    return CLASSES[label % len(CLASSES)]


def region_colour(label: int) -> Colour:
    return mix(class_colour(label), 0.1)


def sign_colour(value: float) -> Colour:
    return POSITIVE if value >= 0 else NEGATIVE


SMALLEST_WINDOW = (1024, 640)
USUAL_WINDOW = (1280, 800)
ROOMY_WINDOW = (1440, 900)
GAP = 12
PAD = 16
ROW = 30
"""The height of a control."""
