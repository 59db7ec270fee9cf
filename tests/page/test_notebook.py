"""The widget in a real JupyterLab, on loopback, with a token and folders of its own."""

import base64
import io
import json
import os
import re
import secrets
import subprocess
import sys

import nbformat
import pytest
from page.page_driver import PageDriver
from page.visiting import Visitor
from PIL import Image
from playwright.sync_api import expect
from waiting import eventually

CELLS = [
    'import learnscope\nrun = learnscope.Run("moons")\n(widget := run.widget())',
    'print("step", run.step, "of", run.last_step, "rows", run.report()["rows"])',
    "run.seek(3);",
    "widget",
]
SETTINGS = {
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/extensionmanager-extension:plugin": {"enabled": False},
}
SLOW = 90_000


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    made = tmp_path_factory.mktemp("jupyter")
    (made / "work").mkdir()
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code) for code in CELLS])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, made / "work/lab.ipynb")
    for plugin, values in SETTINGS.items():
        path = made / "settings" / f"{plugin.replace(':', '/')}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
    return made


@pytest.fixture(scope="module")
def server(folder):
    homes = {
        "JUPYTER_CONFIG_DIR": "config",
        "JUPYTER_DATA_DIR": "data",
        "JUPYTER_RUNTIME_DIR": "runtime",
        "JUPYTERLAB_SETTINGS_DIR": "settings",
        "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
        "IPYTHONDIR": "ipython",
    }
    environment = os.environ | {name: str(folder / home) for name, home in homes.items()}
    environment["JUPYTER_TOKEN"] = secrets.token_hex()
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"):
        environment.pop(name, None)
    command = [
        *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"),
        *("--ip=127.0.0.1", "--port=0", "--expose-app-in-browser"),
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LanguageServerManager.autodetect=False",
    ]
    with subprocess.Popen(command, cwd=folder / "work", env=environment) as process:
        try:
            eventually(lambda: list(folder.glob("runtime/jpserver-*-open.html")))
            about = json.loads(next(folder.glob("runtime/jpserver-*.json")).read_text())
            yield f"http://127.0.0.1:{about['port']}/lab/tree/lab.ipynb?token={about['token']}"
        finally:
            process.terminate()


class Lab:
    def __init__(self, page):
        self.page = page
        self.cells = page.locator(".jp-Notebook .jp-CodeCell")

    def command(self, name, **arguments):
        script = "([name, values]) => jupyterapp.commands.execute(name, values).then(() => {})"
        self.page.evaluate(script, [name, arguments])

    def run_cell(self, at):
        self.cells.nth(at).locator(".cm-content").click()
        self.command("notebook:run-cell")

    def view(self, at):
        root = self.cells.nth(at).locator(".learnscope")
        root.locator("[data-state]").wait_for(timeout=SLOW)
        root.scroll_into_view_if_needed()
        return PageDriver(self.page, root)

    def read_run(self):
        """Its step, last step and number of rows, as a later cell prints them."""
        self.run_cell(1)
        output = self.cells.nth(1).locator(".jp-OutputArea-output")
        expect(output).to_contain_text("rows")
        return [int(number) for number in re.findall(r"\d+", output.inner_text())]

    def backdrop(self):
        picture = self.cells.first.locator(".learnscope canvas").screenshot()
        return Image.open(io.BytesIO(picture)).convert("L").getpixel((3, 200))


@pytest.fixture(scope="module")
def _lab(browser, server):
    visitor = Visitor(browser, server)
    visitor.page.goto(server)
    expect(visitor.page.locator(".jp-StatusBar-Widget")).to_contain_text("Idle", timeout=SLOW)
    lab = Lab(visitor.page)
    lab.run_cell(0)
    yield lab, visitor
    visitor.context.close()


@pytest.fixture
def lab(_lab):
    """One notebook for all tests, as the last left it."""
    lab, visitor = _lab
    yield lab
    visitor.check()


def test_it_plays_steps_back_takes_a_point_and_a_later_cell_reads_that_run(lab):
    lab.view(0)
    eventually(lambda: lab.view(0) and lab.read_run()[0] > 10)
    lab.view(0).click("play")
    step, last, rows = lab.read_run()
    assert step == last

    view = lab.view(0)
    view.press("ArrowLeft", "ArrowLeft")
    assert lab.read_run() == [step - 2, last, rows]

    view = lab.view(0)
    view.press("b")
    box = view.view.bounding_box()
    view.drag((box["x"] + 250, box["y"] + 300))  # on the plot
    assert lab.read_run()[2] == rows + 1


def test_a_lost_message_is_sent_again(lab):
    step = lab.read_run()[0]
    view = lab.view(0)
    lab.page.evaluate("""() => {
        const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (message) {
            const text = typeof message === "string" ? message : new TextDecoder().decode(message);
            if (!window.lost && text.includes('"type":"key"')) window.lost = true;
            else send.call(this, message);
        };
    }""")
    view.view.press("ArrowLeft")
    view.settle()
    assert lab.page.evaluate("window.lost")
    assert lab.read_run()[0] == step - 1


def test_a_cell_moves_the_widget(lab):
    lab.run_cell(2)
    lab.view(0).wait_for("Step 3")


def test_its_keys_are_not_the_notebook_s_and_the_wheel_scrolls_until_it_has_the_focus(lab):
    view = lab.view(0)
    view.press("a", "x", "Escape", "m")  # would add, cut and convert a cell
    assert lab.cells.count() == len(CELLS)

    lab.run_cell(1)
    view = lab.view(0)
    view.view.hover()
    before = view.view.bounding_box()["y"]
    lab.page.mouse.wheel(0, -60)
    eventually(lambda: view.view.bounding_box()["y"] > before)


def test_it_follows_the_notebook_s_theme(lab):
    assert lab.backdrop() > 200
    lab.command("apputils:change-theme", theme="JupyterLab Dark")
    eventually(lambda: lab.backdrop() < 50)


def test_a_second_view_takes_over_until_the_first_is_clicked(lab):
    lab.run_cell(3)
    lab.view(3).wait_for("Step")
    lab.cells.first.get_by_text("live in another view").click()
    lab.view(0).wait_for("Step")
    expect(lab.cells.nth(3).get_by_text("live in another view")).to_be_visible()


def test_it_outlives_a_reload_and_leaves_a_picture_when_the_kernel_is_gone(lab, folder):
    lab.cells.nth(3).locator(".cm-content").click()
    lab.command("notebook:clear-cell-output")

    painted_size = tuple(lab.view(0).view.locator("canvas").evaluate("it => [it.width, it.height]"))

    def saved_picture_is_the_painted_one():
        lab.command("docmanager:save")
        outputs = nbformat.read(folder / "work/lab.ipynb", 4).cells[0].outputs
        png = base64.b64decode(outputs[1].data["image/png"])
        return Image.open(io.BytesIO(png)).size == painted_size

    eventually(saved_picture_is_the_painted_one)
    still = lab.cells.first.get_by_alt_text("A still picture")
    lab.page.reload()
    lab.view(0).wait_for("Step 3")
    expect(still).to_be_hidden()

    lab.page.evaluate("() => jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    lab.view(0).view.hover()
    expect(lab.cells.first.get_by_text("Waiting for the kernel")).to_be_visible(timeout=SLOW)
    lab.command("docmanager:save")
    lab.page.reload()
    expect(still).to_be_visible(timeout=SLOW)
