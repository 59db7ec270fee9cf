"""After one visit the page needs no host, until a new release replaces it."""

import shutil

import pytest
from page.page_driver import PageDriver
from tools.site.build import build
from tools.site.chromium import wait_until_kept, wait_until_loaded
from tools.site.serving import serving

FETCH_ALL = """async (names) => {
  const responses = await Promise.all(names.map((name) => fetch(name).catch(() => null)));
  return names.filter((_, index) => !responses[index]?.ok);
}"""


def release_of(site):
    (folder,) = site.glob("release-*")
    return folder.name


def kept(page):
    """Each cache's site and release."""
    names = page.evaluate("caches.keys()")
    return sorted((name.split("/")[-2], name.split()[-1]) for name in names)


def reload(page):
    page.reload()
    wait_until_loaded(page)


@pytest.fixture(scope="module")
def newer(tmp_path_factory):
    folder = tmp_path_factory.mktemp("newer")
    build(folder, {"material/new.csv": b"x,kind\n1,a\n2,b\n"})
    return folder


def test_a_release_works_offline_and_is_replaced_whole(site, newer, visitor, tmp_path):
    for name in ("ours", "theirs"):
        shutil.copytree(site, tmp_path / name)
    old = release_of(site)
    new = release_of(newer)
    log = []
    with serving(tmp_path, log=log) as host:
        someone = visitor(f"{host}theirs/")
        wait_until_kept(someone.open())
        someone.address = f"{host}ours/"
        page = someone.open()
        wait_until_kept(page)
        assert kept(page) == [("ours", old), ("theirs", old)]

        shutil.rmtree(tmp_path / "ours")
        shutil.copytree(newer, tmp_path / "ours")
        log.clear()
        reload(page)
        wait_until_kept(page)
        assert kept(page) == [("ours", new), ("theirs", old)]
        assert not [sent.path for sent in log if old in sent.path]

    # The host is gone, and so is the browser's own cache.
    someone.context.new_cdp_session(page).send("Network.clearBrowserCache")
    reload(page)
    files = [path for path in (newer / new).rglob("*") if path.is_file()]
    names = [path.relative_to(newer).as_posix() for path in files]
    assert page.evaluate(FETCH_ALL, [*names, "absent"]) == ["absent"]
    # What the sketch does not need is there too: the sources, pygments and the digits.
    driver = PageDriver(page)
    driver.press("o")
    driver.wait_for("def ")
    driver.press("Escape")
    driver.click_text("Digits")
    driver.wait_for("MNIST sample")
