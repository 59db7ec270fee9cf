"""The page loads, or says why it cannot."""

import json
import shutil

import pytest
from tools.site import wheels
from tools.site.chromium import wait_until_loaded
from tools.site.serving import serving

# Notes each value of the bar and each stage that is announced.
WATCH_PROGRESS = """
window.seen = [];
new MutationObserver(() => {
  const bar = document.querySelector("progress");
  const status = document.querySelector("#loading [role=status]");
  if (bar && status) seen.push([bar.value, status.textContent]);
}).observe(document, { subtree: true, attributes: true, childList: true });
"""


def test_the_sketch_moves_after_a_small_download_and_a_true_progress_bar(site, visitor):
    log = []
    with serving(site, log=log) as address:
        someone = visitor(address)
        someone.context.add_init_script(WATCH_PROGRESS)
        page = someone.open()
        moved = page.evaluate(
            "performance.timeOrigin + performance.getEntriesByName('loaded')[0].startTime"
        )
        first = page.evaluate("learnscope.report()")["steps"]
        page.wait_for_timeout(700)
        assert page.evaluate("learnscope.report()")["steps"] > first
    before = [sent for sent in log if sent.time < moved / 1000]
    assert [sent.path for sent in before if "later-" in sent.path] == []
    assert 5e6 < sum(sent.size for sent in before) <= 11e6
    values, stages = zip(*page.evaluate("seen"), strict=True)
    assert list(values) == sorted(values) and len(set(values)) > 5
    assert list(dict.fromkeys(stages)) == ["Downloading", "Starting Python", "Starting learnscope"]


def test_neither_thread_may_ask_another_host(site, visitor, tmp_path):
    log = []
    with serving(site) as address, serving(tmp_path, log=log) as other:
        someone = visitor(address)
        page = someone.open()
        ask = "(to) => fetch(to, { mode: 'no-cors' }).then(() => 'sent', () => 'stopped')"
        for thread in (page, *page.workers):
            assert thread.evaluate(ask, address + "licences.txt") == "sent"
            assert thread.evaluate(ask, other) == "stopped"
        assert page.workers and not log
        page.close()
    someone.faults.clear()  # the browser has complained of those two, rightly


def test_it_runs_in_another_site_s_frame_without_storage(address, browser, tmp_path):
    (tmp_path / "index.html").write_text(f'<iframe src="{address}" width="1100" height="680">')
    forbid = """
    for (const [owner, name] of [[window, "localStorage"], [window, "sessionStorage"],
        [window, "indexedDB"], [window, "caches"], [navigator, "serviceWorker"]]) {
      Object.defineProperty(owner, name, { get() { throw new DOMException("Forbidden"); } });
    }
    """
    faults = []
    with serving(tmp_path) as outer, browser.new_context() as context:
        context.add_init_script(forbid)
        context.on("weberror", lambda fault: faults.append(str(fault.error)))
        page = context.new_page()
        page.goto(outer.replace("127.0.0.1", "localhost"))
        frame = page.frames[1]
        wait_until_loaded(frame)
        first = frame.evaluate("learnscope.report()")["steps"]
        page.wait_for_timeout(1000)
        assert frame.evaluate("learnscope.report()")["steps"] > first
    assert not faults


@pytest.mark.parametrize(
    ("lack", "words"),
    [
        ("delete window.WebAssembly", "needs WebAssembly, which is missing"),
        ("WebAssembly.validate = () => false", "SIMD"),
        ("delete window.DecompressionStream", "too old"),
    ],
)
def test_a_browser_is_told_what_it_lacks(visitor, lack, words):
    someone = visitor()
    someone.context.add_init_script(lack)
    with pytest.raises(RuntimeError, match=words):
        someone.open()


def test_without_javascript_it_says_so(visitor, address):
    page = visitor(java_script_enabled=False).page
    page.goto(address)
    assert "needs JavaScript" in page.inner_text("body")
    assert not page.is_visible("progress")


def test_opened_as_a_file_it_says_how_to_serve_it(visitor, site):
    with pytest.raises(RuntimeError, match="make serve"):
        visitor((site / "index.html").as_uri()).open()


@pytest.mark.parametrize(
    ("name", "kept", "words"),
    [
        ("parts/start-numpy.bin", None, "start-numpy.bin could not be downloaded"),
        ("parts/start-numpy.bin", 5000, "start-numpy.bin is cut off"),
        ("loading/files.js", None, "script could not be downloaded"),
        ("view.js", None, "script could not be downloaded"),
    ],
)
def test_a_missing_or_cut_download_is_reported(site, visitor, tmp_path, name, kept, words):
    (path,) = shutil.copytree(site, tmp_path / "copy").glob(f"*/{name}")
    if kept:
        path.write_bytes(path.read_bytes()[:kept])
    else:
        path.unlink()
    with serving(tmp_path / "copy") as address:
        someone = visitor(address)
        with pytest.raises(RuntimeError, match=words):
            someone.open()
        someone.page.close()
    someone.faults.clear()


def test_it_carries_the_licence_of_all_that_it_ships(site):
    text = (site / "licences.txt").read_text("utf-8-sig").lower().replace("_", "-")
    pins = [line for line in wheels.REQUIREMENTS.read_text().splitlines() if "==" in line]
    from_npm = json.loads((site.parent / "package.json").read_text())["dependencies"]
    for name in (*(pin.replace("==", "-") for pin in pins), *from_npm, "sil open font license"):
        assert name in text
