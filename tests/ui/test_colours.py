"""Colours that mean different things look different, in both themes and to colour-blind eyes."""

from itertools import combinations, product

import numpy as np
import pytest

from learnscope.ui import theme

# Machado, Oliveira and Fernandes (2009), at full severity. They act on linear RGB.
EYES = {
    "typical": np.eye(3),
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
# Ottosson's Oklab, in which equal distances look about equally large.
TO_CONES = [[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.6300]]
TO_OKLAB = [[0.2105, 0.7936, -0.0041], [1.9780, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]]


def linear(colour):
    shares = np.array(colour) / 255
    return np.where(shares <= 0.04045, shares / 12.92, ((shares + 0.055) / 1.055) ** 2.4)


def oklab(colour, eyes="typical"):
    seen = np.clip(EYES[eyes] @ linear(colour), 0, 1)
    return 100 * (TO_OKLAB @ np.cbrt(TO_CONES @ seen))


def distance(one, other, eyes="typical"):
    """About 2 can just be noticed, and black is 100 from white."""
    return float(np.linalg.norm(oklab(one, eyes) - oklab(other, eyes)))


def contrast(one, other):
    """As WCAG defines it."""
    darker, lighter = sorted(linear(colour) @ [0.2126, 0.7152, 0.0722] for colour in (one, other))
    return (lighter + 0.05) / (darker + 0.05)


def classes():
    return [theme.class_colour(label) for label in range(len(theme.CLASSES))]


@pytest.fixture(params=["light", "dark"])
def each_theme(request):
    theme.use(dark=request.param == "dark")
    yield
    theme.use(dark=False)


def test_the_measures_give_the_published_values():
    assert oklab((255, 0, 0)) == pytest.approx([62.8, 22.5, 12.6], abs=0.1)
    assert contrast((0, 0, 0), (255, 255, 255)) == pytest.approx(21)
    assert distance((200, 60, 40), (100, 125, 30), "deutan") < 5


def test_classes_differ_from_each_other(each_theme):
    for one, other in combinations(classes(), 2):
        assert distance(one, other) > 12, (one, other)


@pytest.mark.parametrize("eyes", EYES)
def test_the_colour_blind_can_tell_the_first_classes_the_signs_and_the_sides(each_theme, eyes):
    pairs = [*combinations(classes()[:3], 2), (theme.NEGATIVE, theme.POSITIVE), theme.SIDES]
    for one, other in pairs:
        assert distance(one, other, eyes) > 10, (one, other)


def test_nothing_else_on_a_plot_looks_like_a_class(each_theme):
    others = ("RIGHT", "WRONG", "POSITIVE", "NEGATIVE", "PART", "MARGIN")
    colours = [*(getattr(theme, name) for name in others), *theme.SIDES]
    for colour, of_a_class in product(colours, classes()):
        assert distance(colour, of_a_class) > 10, (colour, of_a_class)


def test_signs_do_not_look_like_right_and_wrong(each_theme):
    for sign, verdict in product((theme.NEGATIVE, theme.POSITIVE), (theme.RIGHT, theme.WRONG)):
        assert distance(sign, verdict) > 10, (sign, verdict)


def test_lines_and_marks_stand_out_from_the_card(each_theme):
    for colour in (*theme.SIDES, theme.MARGIN, theme.POSITIVE, theme.NEGATIVE):
        assert contrast(colour, theme.CARD) > 3, colour
    for colour in classes():
        assert distance(colour, theme.CARD) > 22, colour


def test_a_negative_number_is_no_tint_of_the_first_class(each_theme):
    negative = theme.mix(theme.NEGATIVE, 0.7)
    for share in np.linspace(0, 1, 41):
        assert distance(negative, theme.mix(theme.class_colour(0), share)) > 4, share
