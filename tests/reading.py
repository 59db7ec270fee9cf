"""A renderer that notes every word, and says which of them a reader could not make out."""

from typing import NamedTuple

import numpy as np

from learnscope.ui import theme
from learnscope.ui.backends.desktop.renderer import SurfaceRenderer
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.drawing.renderer import ANCHORS

HALF_HEIGHT = 0.47
"""Of a line's letters, as a share of the font's size."""
SLACK = 1.01
"""Pixels, for rounding."""
SMALLEST_TYPE = 10


class Drawn(NamedTuple):
    kind: str
    """`word`, `code`, `dimming`, or something opaque: `backdrop`, `card`, `frame` or `area`."""
    rect: Rect
    clip: Rect
    text: str = ""
    size: int = 0


class Reader(SurfaceRenderer):
    def __init__(self, surface):
        super().__init__(surface)
        self.drawn = []

    @property
    def words(self):
        return [each for each in self.drawn if each.kind == "word"]

    def _note(self, kind, rect, text="", size=0):
        self.drawn.append(Drawn(kind, Rect(*rect), Rect(*self.surface.get_clip()), text, size))

    def fill(self, box, colour, opacity=1.0):
        super().fill(box, colour, opacity)
        if box.size == self.size and opacity == 1:
            self.drawn = []
        if box.size == self.size and opacity < 1:
            self._note("dimming", box)
        elif opacity == 1 and min(box.size) > 4:  # not a rule
            self._note("backdrop" if colour == theme.BACKDROP else "area", box)

    def rounded(self, box, fill, edge, radius, edge_width):
        super().rounded(box, fill, edge, radius, edge_width)
        if (fill, edge) == (theme.CARD, theme.BORDER):
            self._note("card", box)
        elif fill and min(box.size) > 4:
            self._note("frame" if edge else "area", box)

    def disc(self, box, fill, edge, edge_width):
        super().disc(box, fill, edge, edge_width)
        if fill and box.w > 10:  # not a point
            self._note("frame", box)

    def image(self, box, colours, smooth):
        super().image(box, colours, smooth)
        self._note("area", box)

    def text(self, text, x, y, font, colour, align):
        super().text(text, x, y, font, colour, align)
        width = self.width_of(text, font)
        half = HALF_HEIGHT * font.size
        rect = (x - width * ANCHORS[align], y - half, width, 2 * half)
        self._note("code" if font.monospaced else "word", rect, text, font.size)

    def upright_text(self, text, x, y, font, colour):
        super().upright_text(text, x, y, font, colour)
        length = self.width_of(text, font)
        half = HALF_HEIGHT * font.size
        self._note("word", (x - half, y - length / 2, 2 * half, length), text, font.size)

    def copy(self, box):
        copied = super().copy(box)
        inside = [each for each in self.drawn if Rect(*box).contains(each.rect)]
        copied.drawn = _moved(inside, -box.x, -box.y, Rect(0, 0, box.w, box.h))
        return copied

    def paste(self, other, corner):
        super().paste(other, corner)
        self.drawn += _moved(other.drawn, *corner, Rect(*self.surface.get_clip()))


def _moved(drawn, across, down, clip):
    return [
        each._replace(
            rect=each.rect.move(across, down), clip=each.clip.move(across, down).clip(clip)
        )
        for each in drawn
    ]


def _edges(rects):
    return np.array([(r.left, r.top, r.right, r.bottom) for r in rects]).reshape(-1, 4)


def _touching(rect, edges):
    across = np.minimum(edges[:, 2], rect.right) - np.maximum(edges[:, 0], rect.left)
    down = np.minimum(edges[:, 3], rect.bottom) - np.maximum(edges[:, 1], rect.top)
    return np.flatnonzero((across > SLACK) & (down > SLACK)).tolist()


def _within(rect, room):
    return room.inflate(2 * SLACK, 2 * SLACK).contains(rect)


def _clipping_fault(word, scrolled, panned):
    if _within(word.rect, word.clip):
        return None
    across = word.clip.left - SLACK <= word.rect.left and word.rect.right <= word.clip.right + SLACK
    if across and any(area.collidepoint(word.clip.center) for area in scrolled):
        return None
    if word.rect.colliderect(word.clip.inflate(-2 * SLACK, -2 * SLACK)):
        return "is clipped"
    if any(area.collidepoint(word.clip.center) for area in (*scrolled, *panned)):
        return None
    return "is out of sight"


def _layering_fault(at, drawn, seen, edges):
    """What is wrong between one word and all else that is drawn in its place."""
    touching = _touching(seen[at], edges)
    above = [other for other in touching if other > at]
    if any(drawn[other].kind == "card" and _within(seen[at], seen[other]) for other in above):
        return None  # put away on purpose
    for other in above:
        if drawn[other].kind != "word":
            return "is covered"
        if drawn[other].text.strip():
            return f"overlaps {drawn[other].text!r}"
    below = [other for other in touching if other < at and drawn[other].kind != "word"]
    cards = [other for other in below if drawn[other].kind == "card"]
    below = [other for other in below if other >= max(cards, default=0)]
    if below and drawn[below[-1]].kind == "backdrop":
        return "is outside its card"
    for kind in ("card", "frame"):
        around = [drawn[other].rect for other in below if drawn[other].kind == kind]
        if around and not _within(seen[at], around[-1]):
            return f"is outside its {kind}"
    return None


def illegible(drawn, shortened, scale, scrolled, panned):
    """A line for each fault. Words may leave the areas that can be scrolled or panned."""
    last_dimming = max((at for at, each in enumerate(drawn) if each.kind == "dimming"), default=-1)
    drawn = [each for each in drawn[last_dimming + 1 :] if each.clip and each.kind != "code"]
    seen = [each.rect.clip(each.clip) for each in drawn]
    edges = _edges(seen)
    faults = []
    for at, word in enumerate(drawn):
        if word.kind != "word" or not word.text.strip():
            continue
        fault = _clipping_fault(word, scrolled, panned)
        if seen[at] and word.text in shortened:
            fault = f"is cut short from {shortened[word.text]!r}"
        if seen[at] and word.size < round(SMALLEST_TYPE * scale):
            fault = "is too small"
        if seen[at] and not fault:
            fault = _layering_fault(at, drawn, seen, edges)
        if fault:
            faults.append(f"{word.text!r} at ({word.rect.x:.0f}, {word.rect.y:.0f}) {fault}")
    return faults
