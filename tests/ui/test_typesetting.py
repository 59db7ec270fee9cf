"""Wrapping and shortening, in a font whose letters are all one wide."""

from hypothesis import given
from hypothesis import strategies as st

from learnscope.ui.drawing.typesetting import shortened, told_apart, wrapped


def within(room):
    return lambda text: len(text) <= room


def test_a_name_loses_its_middle():
    assert shortened("bill_length_mm", within(9)) == "bill…h_mm"
    assert shortened("bill_length_mm", within(14)) == "bill_length_mm"


def test_names_that_differ_only_in_the_middle_show_that_part():
    names = ["concentration_lead_per_litre", "concentration_zinc_per_litre", "age"]
    lead, zinc, age = told_apart(names, within(14))
    assert "lead" in lead and "zinc" in zinc and age == "age"


@given(st.lists(st.text("ab_", max_size=14), max_size=9), st.integers(3, 12))
def test_different_names_never_look_the_same(names, room):
    shown = told_apart(names, within(room))
    assert len(set(shown)) == len(set(names)) and all(len(name) <= room for name in shown)


def test_a_long_name_breaks_at_its_joints():
    assert wrapped("on flipper_length_mm", within(10)) == ("on", "flipper_", "length_mm")


@given(st.text("ab_ ", max_size=60), st.integers(1, 12))
def test_wrapping_loses_no_letter_and_every_line_fits(text, room):
    lines = wrapped(text, within(room))
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert all(0 < len(line) <= room for line in lines)
