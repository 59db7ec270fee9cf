"""Work, the place in it and the theme outlast a page."""

from page.hosting import FISH, drop, outcome, reloaded, report
from page.page_driver import PageDriver
from tools.site.chromium import wait_until_loaded

NO_STORAGE = "IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError'); };"
FULL_STORAGE = """() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
    self.makeRoom = () => { IDBObjectStore.prototype.put = put; };
}"""


def test_work_comes_back_after_a_reload_and_is_offered_in_another_tab(visitor, tmp_path):
    someone = visitor()
    page = someone.page
    (tmp_path / "fish.csv").write_text(FISH)
    delayed = []
    page.route("**/transfer.js", lambda route: delayed.append(route), times=1)
    page.goto(someone.address, wait_until="commit")
    while not delayed:
        page.wait_for_timeout(20)
    drop(page, tmp_path / "fish.csv")  # before even the page's scripts have loaded
    delayed[0].continue_()
    wait_until_loaded(page)
    driver = PageDriver(page)
    driver.wait_for("fish.csv: 40 rows")
    driver.press("Enter")
    report(page)
    driver.press("ArrowRight")
    before = outcome(page)
    reloaded(page)
    assert before["label"] == "kind"
    assert outcome(page) == before

    with page.expect_download() as coming:
        PageDriver(page).press("Control+s")
    coming.value.cancel()
    page.wait_for_timeout(1000)
    other = someone.context.new_page()
    other.goto(someone.address)
    assert report(other)["label"] == "label"
    PageDriver(other).click("offer:restore")
    assert outcome(other) == before


def test_a_reloaded_link_keeps_the_lessons_page_and_later_steps(visit):
    page = visit("#what=xor")
    driver = PageDriver(page)
    driver.wait_for("Next")
    driver.press("PageDown")
    report(page)
    driver.settle(1)
    lesson = driver.shown.split("Next")[0]
    before = outcome(page)
    driver = reloaded(page)
    driver.wait_for("Next")
    driver.settle(1)
    assert driver.shown.split("Next")[0] == lesson
    assert outcome(page) == before


def test_forbidden_storage_gives_a_message_and_stops_nothing(visitor):
    someone = visitor(service_workers="block")

    def forbid(route):
        response = route.fetch()
        route.fulfill(response=response, body=NO_STORAGE + response.text())

    someone.context.route("**/storage.js", forbid)
    page = someone.open()
    PageDriver(page).wait_for("storage is closed to this page")
    steps = report(page)["steps"]
    page.wait_for_timeout(500)
    assert report(page)["steps"] > steps


def test_a_reloaded_lesson_keeps_the_links_settings_for_its_later_pages(visit):
    driver = reloaded(visit("#what=xor&seed=7"))
    driver.wait_for("Next")
    driver.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    driver.click("share")
    driver.wait_for("Copied a link")
    assert "&lesson.seed=7&" in driver.page.evaluate("navigator.clipboard.readText()")


def test_what_a_full_storage_refused_is_kept_once_there_is_room(visit):
    page = visit("#what=moons&step=5")
    driver = PageDriver(page)
    driver.wait_for("Step 5")
    (worker,) = page.workers
    worker.evaluate(FULL_STORAGE)
    driver.press("ArrowRight")
    driver.wait_for("storage is full")
    page.wait_for_timeout(1500)
    worker.evaluate("makeRoom()")
    driver.press("b")  # a change of tool, for which the run is not written again
    reloaded(page)
    assert report(page)["steps"] == 6
