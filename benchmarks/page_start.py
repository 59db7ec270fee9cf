"""How soon the page shows and moves in Chromium, and how much it downloads first."""

import statistics
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from playwright.sync_api import Page
from tools.site.build import build
from tools.site.chromium import WINDOW, chromium, wait_until_kept, wait_until_loaded
from tools.site.serving import Sent, serving

from benchmarks.measuring import Result, budget

_TRIES = 3
_TIMES = """() => [
  performance.getEntriesByName("first-contentful-paint")[0].startTime / 1000,
  performance.getEntriesByName("loaded")[0].startTime / 1000,
  (performance.timeOrigin + performance.getEntriesByName("loaded")[0].startTime) / 1000,
]"""


class Visit(NamedTuple):
    painted: float
    moving: float
    megabytes: float


def page_start() -> Iterator[Result]:
    first = []
    second = []
    log: list[Sent] = []
    with TemporaryDirectory() as folder:
        build(Path(folder))
        with serving(Path(folder), log=log) as address:
            for _ in range(_TRIES):
                with chromium() as browser:  # a new one, which has compiled nothing
                    context = browser.new_context(viewport=WINDOW)
                    with context.new_page() as page:
                        first.append(_visit(page, address, log))
                        wait_until_kept(page)
                    with context.new_page() as page:
                        second.append(_visit(page, address, log))
    yield _timing("something to look at", [visit.painted for visit in first], 0.3)
    yield _timing("the sketch moving", [visit.moving for visit in first], 3)
    yield _timing("the sketch moving, on a second visit", [visit.moving for visit in second], 2)
    most = max(visit.megabytes for visit in first)
    detail = "from a host that does not compress"
    yield Result(
        "The page: download before it moves", f"{most:.2f} MB", "11 MB", most <= 11, detail
    )


def _timing(work: str, seconds: list[float], limit: float) -> Result:
    detail = f"median of {len(seconds)}, from {min(seconds):.2f} to {max(seconds):.2f} s"
    return budget(f"The page: {work}", statistics.median(seconds), limit, detail)


def _visit(page: Page, address: str, log: list[Sent]) -> Visit:
    log.clear()
    page.goto(address)
    wait_until_loaded(page)
    painted, moving, clock = page.evaluate(_TIMES)
    return Visit(painted, moving, sum(each.size for each in log if each.time < clock) / 1e6)
