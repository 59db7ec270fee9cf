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
    "PART": ((150, 120, 205), (168, 140, 224)),
    "MARGIN": ((120, 70, 190), (184, 148, 240)),
    "AMBER": ((196, 112, 8), (240, 168, 62)),
}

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
ACCENT: Colour
RIGHT: Colour
WRONG: Colour
LEARNED: Colour
PART: Colour
"""One neuron's or tree's part in a fitted curve."""
MARGIN: Colour
AMBER: Colour
SIDES: tuple[Colour, Colour]
"""The two runs of a comparison."""


def use(dark: bool) -> None:
    colours = {name: pair[dark] for name, pair in _LIGHT_AND_DARK.items()}
    globals().update(colours, LEARNED=colours["WRONG"], SIDES=(colours["ACCENT"], colours["AMBER"]))


use(dark=False)

_CLASSES = (
    (240, 140, 30),
    (45, 125, 210),
    (145, 90, 200),
    (0, 160, 175),
    (200, 175, 0),
    (215, 90, 170),
    (125, 95, 70),
    (105, 115, 135),
)

SMALLEST_WINDOW = (1024, 640)
USUAL_WINDOW = (1280, 800)
ROOMY_WINDOW = (1440, 900)
GAP = 12
PAD = 16
ROW = 30
"""The height of a control."""


def mix(colour: Colour, share: float, rest: Colour | None = None) -> Colour:
    r, g, b = colour
    r0, g0, b0 = rest or CARD
    left = 1 - share
    return round(r * share + r0 * left), round(g * share + g0 * left), round(b * share + b0 * left)


def class_colour(label: int) -> Colour:
    """Never red or green, which always mean wrong and right."""
    return _CLASSES[label % len(_CLASSES)]


def region_colour(label: int) -> Colour:
    return mix(class_colour(label), 0.1)
