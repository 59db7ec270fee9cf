"""Colours and sizes. Sizes are in logical pixels, which one scale factor turns into real ones."""

Colour = tuple[int, int, int]

BACKDROP = (244, 245, 247)
CARD = (255, 255, 255)
BORDER = (226, 229, 234)
OUTLINE = (208, 213, 221)
WELL = (241, 243, 246)
INK = (22, 25, 32)
MUTED = (98, 108, 128)
FAINT = (168, 175, 188)
ACCENT = (59, 91, 219)
RIGHT = (18, 152, 92)
WRONG = (217, 45, 32)
LEARNED = WRONG
PART = (150, 120, 205)
"""One neuron's or tree's part in a fitted curve."""
AMBER = (196, 112, 8)

SIDES = (ACCENT, AMBER)
"""The two runs of a comparison."""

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
GAP = 12
PAD = 16
ROW = 30
"""The height of a control."""


def mix(colour: Colour, share: float, rest: Colour = CARD) -> Colour:
    red, green, blue = (
        round(c * share + r * (1 - share)) for c, r in zip(colour, rest, strict=True)
    )
    return red, green, blue


def class_colour(label: int) -> Colour:
    """Never red or green, which always mean wrong and right."""
    return _CLASSES[label % len(_CLASSES)]


def region_colour(label: int) -> Colour:
    return mix(class_colour(label), 0.1)
