"""Files and reports, as a page's user and their script get them."""

from page.page_driver import PageDriver
from tools.site.chromium import wait_until_loaded

FISH = "length,weight,kind\n" + "".join(
    f"{10 + row},{row * 7 % 23},{'pike' if row > 20 else 'perch'}\n" for row in range(40)
)


def report(page):
    return page.evaluate("learnscope.report()")


def outcome(page):
    """The report, but for the time taken."""
    return report(page) | {"train_seconds": None}


def drop(page, *paths):
    """As from the system's file manager."""
    session = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(path) for path in paths], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": kind, "x": 600, "y": 300, "data": data})
    session.detach()


def downloaded(page, folder, act):
    with page.expect_download(timeout=60_000) as coming:
        act()
    path = folder / coming.value.suggested_filename
    coming.value.save_as(path)
    return path


def reloaded(page):
    page.wait_for_timeout(2000)  # work is kept within a second or so
    page.reload()
    wait_until_loaded(page)
    return PageDriver(page)
