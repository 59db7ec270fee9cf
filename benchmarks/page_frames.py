"""Frame times of the page in Chromium, while each scene trains and the mouse moves.

A frame's time is the wait for Python's reply plus that of painting one, though the two may overlap.
"""

import math
import statistics
from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from benchmarks.measuring import Result, budget, duration

if TYPE_CHECKING:
    from playwright.sync_api import Page

FRAMES = 400
WARM_UP = 30
NOISY = "data.source=checkerboard&data.noise=0.1&data.points=3000"
SCENES = {
    "sketch": ("", ""),
    "sketch at full speed": ("", "]]]]]]"),
    "comparing": ("", "cu"),
    "network": ("data.source=spiral&model.kind=network", ""),
    "tree": (f"{NOISY}&model.kind=tree", "]]"),
    "forest": (f"{NOISY}&model.kind=forest", ""),
    "digits": ("what=digits&training.epochs=999", ""),
}
"""A link's fragment, and the keys to press."""
_STOPWATCH = """async (module) => {
  const { View } = await import(module);
  const request = View.prototype.request;
  window.timings = [];
  View.prototype.request = async function () {
    const began = performance.now();
    const reply = await request.call(this);
    timings.push([began / 1000, (performance.now() + this.painter.lastTook) / 1000]);
    return reply;
  };
}"""


def _play(page: "Page", keys: str) -> list[tuple[float, float]]:
    """When each frame began and ended."""
    from tools.site.chromium import module_address

    page.keyboard.type(keys, delay=100)
    page.wait_for_timeout(500)
    if page.locator("[data-state=resting]").count():
        page.keyboard.press("Space")
    page.evaluate(_STOPWATCH, module_address(page, "view.js"))
    frames = 0
    while frames < WARM_UP + FRAMES:
        for step in range(20):  # round the window, so that it crosses every card
            angle = 2 * math.pi * (frames + step) / 300
            page.mouse.move(683 + 550 * math.cos(angle), 384 + 250 * math.sin(angle))
        frames = page.evaluate("timings.length")
    timings: list[tuple[float, float]] = page.evaluate("timings")
    return timings[WARM_UP:]


def page_frames() -> Iterator[Result]:
    from tools.site.build import SITE, build
    from tools.site.chromium import WINDOW, chromium, wait_until_loaded
    from tools.site.serving import serving

    build()
    with serving(SITE) as address, chromium() as browser:
        for name, (fragment, keys) in SCENES.items():
            with browser.new_context(viewport=WINDOW) as context:
                page = context.new_page()
                page.goto(f"{address}#{fragment}")
                wait_until_loaded(page)
                timings = _play(page, keys)
            works = [ended - began for began, ended in timings]
            rate = len(timings) / (timings[-1][1] - timings[0][0])
            detail = f"median {duration(statistics.median(works))}; {rate:.0f} frames a second"
            slow = float(np.percentile(works, 95))
            yield budget(f"95% of frames in Chromium, {name}", slow, 0.0167, detail)
