"""A long job leaves the page its frames."""

from page.hosting import report
from page.page_driver import PageDriver


def test_a_long_job_shows_its_progress_and_escape_cancels_it(page):
    driver = PageDriver(page)
    settings = report(page)["settings"]
    page.evaluate("location.hash = '#what=moons&model.kind=network&step=9000000'")
    driver.wait_for("Cancel")
    driver.press("Escape")
    assert report(page)["settings"] == settings
    page.evaluate("location.hash = ''")
