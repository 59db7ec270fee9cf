"""Between a link's text and its keys and values, mending what chat and mail programs do to it."""

import re
from collections.abc import Mapping
from urllib.parse import quote, unquote

from learnscope.base.errors import InputError

Fields = Mapping[str, str]

LONGEST = 30_000
"""Characters after the #. Windows allows a whole command 32,767."""
VERSION = "1"
CUT_SHORT = "Copy all of it again, or ask for it as a saved run."

_AMPERSAND = re.compile(r"&(?:amp(?:;|%3B)|#0*38;|#x26;)+", re.IGNORECASE)
_INVISIBLE = re.compile(r"[\r\n\t\u00ad\u200b-\u200f\u2060\ufeff]")
_MARKDOWN_ESCAPE = re.compile(r"\\(?=[_&#\[\]])")
_TRACKING = re.compile(r"[?&](?:utm_\w+|fbclid|gclid)=[^&#]*|#_=_$")
_KEY = r"[A-Za-z][\w.-]{0,60}"
_OPENERS = {")": "(", "]": "[", "}": "{"}


def fragment_of(fields: Fields) -> str:
    """With `v` early and `end` last, so that a link which has lost its tail can be told."""
    first, *others = (f"{key}={quote(value, safe=',:')}" for key, value in fields.items())
    return "&".join([first, f"v={VERSION}", *others, "end=1"])


def fields_in(link: str) -> dict[str, str]:
    """As with `--set`, the last of two equal keys wins."""
    if len(link) > 4 * LONGEST:  # which leaves room for percent-encoding
        raise InputError(f"It has {len(link):,} characters, and the limit is {LONGEST:,}.")
    pieces = _pieces(_fragment_in(link))
    if (length := sum(map(len, pieces))) > LONGEST:
        raise InputError(f"It has {length:,} characters, and the limit is {LONGEST:,}.")
    if not pieces:
        raise InputError("It has nothing after a #, as in index.html#what=moons.")
    fields = {}
    for piece in pieces:
        key, _, value = piece.partition("=")
        # Some programs turn + into a space, and "=" is as good an update rule as "+=".
        fields[key.strip()] = "+=" if value == " =" else value.strip()
    _check_whole(fields)
    for piece in pieces:
        if not re.match(rf"\s*{_KEY}\s*=", piece):
            raise InputError(
                f"{piece!r:.40} is not KEY=VALUE, as in what=moons. Has it been cut short?"
            )
    return fields


def _check_whole(fields: dict[str, str]) -> None:
    version = fields.pop("v", None)
    has_end = fields.pop("end", None) is not None
    if version is not None and not has_end:
        raise InputError(f"It has been cut short: it should finish with &end=1. {CUT_SHORT}")
    if version not in (None, VERSION):
        raise InputError("A newer learnscope made it. Upgrade learnscope, or reload the page.")


def _fragment_in(link: str) -> str:
    text = _AMPERSAND.sub("&", _MARKDOWN_ESCAPE.sub("", _INVISIBLE.sub("", link.strip())))
    text = _TRACKING.sub("", text).partition("](")[0]  # Markdown's [link](link)
    if "#" in text:
        return text.partition("#")[2]
    if "://" not in text:
        return text
    # The # is encoded too where a mail filter has wrapped the link in an address of its own.
    wrapped = re.search(r"%(?:25)*23([^&]*)", text)
    return wrapped[1] if wrapped else ""


def _pieces(fragment: str) -> list[str]:
    """Split before decoding, so that a value may hold %26, and after, in case all was encoded."""
    pieces = []
    for encoded in fragment.split("&"):
        decoded = _AMPERSAND.sub("&", _INVISIBLE.sub("", _decoded(encoded)))
        pieces += re.split(rf"&(?={_KEY}=)", decoded)
    pieces[-1] = _without_punctuation(pieces[-1])
    return [piece for piece in pieces if piece.strip()]


def _decoded(text: str) -> str:
    """Each program on the way may have encoded it once more."""
    for _ in range(4):
        text = unquote(text)
    return text


def _without_punctuation(text: str) -> str:
    """Less what belongs to the sentence around the link."""
    for _ in range(8):
        text = text.rstrip(" .,;:!?>*`…”’»。")
        last = text[-1:]
        is_stray_bracket = last in _OPENERS and text.count(last) > text.count(_OPENERS[last])
        is_stray_quote = last in ("'", '"') and text.count(last) % 2 == 1
        if not (is_stray_bracket or is_stray_quote):
            break
        text = text[:-1]
    return text
