"""Chromium under Playwright, for the page's tests and benchmarks."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urljoin

from playwright.sync_api import Browser, Frame, Page, ViewportSize, sync_playwright

WINDOW: ViewportSize = {"width": 1366, "height": 768}


@contextmanager
def chromium() -> Iterator[Browser]:
    found = [shutil.which(name) for name in ("chromium", "chromium-browser", "google-chrome")]
    path = next(filter(None, found), None)
    if not path:
        raise SystemExit("This needs Chromium or Chrome on the PATH.")
    with sync_playwright() as playwright:
        options = ["--disable-background-networking"]
        with playwright.chromium.launch(executable_path=path, args=options) as browser:
            yield browser


def wait_until_loaded(page: Page | Frame) -> None:
    """Until the program has painted. Raises with the page's own words if it cannot start."""
    page.wait_for_selector("body:not(:has(#progress)) > main", state="attached", timeout=180_000)
    if page.locator("#problem").count():
        raise RuntimeError(page.inner_text("#problem"))


def wait_until_kept(page: Page) -> None:
    """Until the release that is showing would work offline."""
    page.wait_for_selector("html[data-kept]", state="attached", timeout=180_000)


def module_address(page: Page, name: str) -> str:
    """Of one of the page's scripts. Importing it gives the very module that the page runs."""
    start = page.locator("script[src]").first.get_attribute("src")
    return urljoin(page.url, urljoin(start or "", f"../{name}"))
