"""Notes on a table, as the window words them."""

import re

from learnscope.runs.setting_keys import KEYS


def is_leak(note: str) -> bool:
    """Whether it says that a feature gives the answer away."""
    return "the label under another name" in note


def in_window_terms(message: str) -> str:
    """Messages name settings; here there are controls for them."""
    message = re.sub(r", or data\.task to [^,.]*", "", message)
    message = re.sub(
        r"name (the column|it) in data\.numbers", "choose “numbers” under its name", message
    )
    message = message.replace("name it in data.categories", "choose “exact text” under its name")
    message = message.replace("header to true", "header to yes").replace(
        "header to false", "header to no"
    )
    if is_leak(message):
        finding = message[: message.index(".", message.index("another name")) + 1]
        return f"{finding} Untick it among the columns to leave it out."
    return re.sub(
        r"data\.\w+", lambda m: f"“{KEYS[m[0]].setting.label}”" if m[0] in KEYS else m[0], message
    )
