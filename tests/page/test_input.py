"""The page under a real mouse, keyboard and fingers, read through its mirror."""

import re

import pytest
from page.page_driver import PageDriver
from page.visiting import Visitor
from playwright.sync_api import expect
from tools.site.chromium import WINDOW, module_address
from waiting import eventually

RATE = "training.learning_rate"


@pytest.fixture(scope="module")
def tablet(browser, address):
    visitor = Visitor(browser, address, has_touch=True)
    visitor.open()
    yield visitor
    visitor.context.close()


@pytest.fixture
def app(tablet):
    """Paused. The tests that leave the sketch come last."""
    app = PageDriver(tablet.page)
    app.press("Escape", "ArrowRight")
    yield app
    tablet.check()


def step(app):
    return int(re.search(r"Step ([\d,]+)", app.shown)[1].replace(",", ""))


def ticks(app):
    """The numbers along the plot's axes."""
    lines = app.view.get_by_role("region", name="Main").locator("p").all_text_contents()
    return [line for line in lines if re.fullmatch(r"[−\d. ]+", line)]


def is_taken(app, key, **details):
    """Whether the browser would be kept from a key. A real one could close the test's page."""
    return app.view.evaluate(
        "(view, init) => !view.dispatchEvent(new KeyboardEvent('keydown', init))",
        {"key": key, "cancelable": True, **details},
    )


def test_it_plays_and_steps_back(app):
    before = step(app)
    app.click("play")
    eventually(lambda: step(app) > before + 2)
    app.press("Space")
    app.settle(patience=5)
    paused = step(app)
    app.press("ArrowLeft")
    eventually(lambda: step(app) == paused - 1)


def test_only_keys_in_use_are_kept_from_the_browser(app):
    for key in "ltwrfp+-=0":
        assert not is_taken(app, key, ctrlKey=True), key
    for key in ("F5", "F11", "F12", "x"):  # X changes sides, and nothing is compared
        assert not is_taken(app, key), key
    assert not is_taken(app, "ArrowLeft", altKey=True)
    assert is_taken(app, "ArrowRight")
    app.press("h")
    app.wait_for("Full screen (the browser's key)")
    assert not is_taken(app, "ArrowRight")


@pytest.mark.parametrize(
    ("key", "code", "held", "name"),
    [
        ("к", "KeyR", [], "R"),
        ("х", "BracketLeft", [], "["),
        ("Я", "KeyZ", ["ctrlKey", "shiftKey"], "Ctrl+Shift+Z"),
        ("ы", "KeyS", ["metaKey"], "Ctrl+S"),
        ("ж", "Semicolon", [], ""),
        (";", "KeyQ", [], "Q"),
        ("'", "KeyW", [], "W"),
        ("z", "KeyW", ["ctrlKey"], "Ctrl+Z"),
        ("-", "Digit6", ["ctrlKey"], "Ctrl+−"),
        ("[", "Digit8", ["ctrlKey", "altKey"], "["),
        ("]", "Digit6", ["altKey"], "]"),
        ("{", "Quote", ["shiftKey"], "["),
        ("p", "KeyR", [], "P"),
        (".", "KeyE", [], ""),
        ("f", "KeyF", ["altKey"], ""),
        ("ArrowRight", "ArrowRight", ["shiftKey"], "Shift+→"),
    ],
)
def test_keys_have_the_desktop_s_names_on_other_layouts(tablet, key, code, held, name):
    """The chords of tests/ui/test_keyboards.py, as a browser reports them."""
    naming = """async ([module, init]) => {
      const { keyName } = await import(module);
      return keyName(new KeyboardEvent("keydown", init));
    }"""
    chord = {"key": key, "code": code} | dict.fromkeys(held, True)
    assert tablet.page.evaluate(naming, [module_address(tablet.page, "keys.js"), chord]) == name


def test_no_letter_is_lost_by_typing_at_once(app):
    app.page.mouse.click(*app.at("data.slope"))
    for key in [*"3.25", "Tab", *"-1.125", "Enter"]:
        app.page.keyboard.press(key)
    app.wait_for("y = 3.25x − 1.125")


def test_an_input_method_types_into_a_field_and_esc_leaves_it_as_it_was(app):
    before = app.control(RATE).input_value()
    app.touch([app.at(RATE)])
    expect(app.control(RATE)).to_be_focused()
    app.page.keyboard.insert_text("花")
    app.press("Escape")
    expect(app.control(RATE)).to_have_value(before)
    app.click(RATE)
    app.page.keyboard.insert_text("花")
    app.press("Enter")
    expect(app.view.get_by_role("status")).to_contain_text("花")


def test_focus_follows_tab_and_then_leaves_the_view(app):
    app.page.evaluate("() => document.body.append(document.createElement('button'))")
    app.press("Tab")
    expect(app.view.get_by_role("combobox", name="Source")).to_be_focused()
    app.press("Enter")
    expect(app.view.get_by_role("option", selected=True)).to_be_focused()
    app.press("Escape")
    app.control("help").focus()
    app.settle()
    app.page.keyboard.press("Tab")
    after = app.page.locator("body > button")
    expect(after).to_be_focused()
    after.evaluate("button => button.remove()")


def test_a_screen_reader_gets_controls_and_arithmetic_and_can_work_them(app):
    session = app.page.context.new_cdp_session(app.page)
    nodes = session.send("Accessibility.getFullAXTree")["nodes"]
    found = {(n["role"]["value"], n["name"]["value"]): n for n in nodes if not n["ignored"]}
    assert found["combobox", "Rule"]["value"]["value"] == "Perceptron"
    assert float(found["textbox", "Learning rate"]["value"]["value"]) > 0
    assert {("slider", "Timeline"), ("button", "Restart"), ("region", "Step")} <= found.keys()
    assert any(re.fullmatch(r"guess sign\(.+\) = [+−]1", name) for _, name in found)
    replacing = app.view.get_by_role("radio", name="Update: w = Δw")
    expect(replacing).not_to_be_checked()
    replacing.dispatch_event("click")
    expect(replacing).to_be_checked()
    app.press("u")


def test_wheel_pinch_and_right_button_move_the_plot(app):
    x, y = app.at("plane:0", 0.3, 0.3)
    usual = ticks(app)

    def turn_the_wheel():
        app.page.mouse.move(x, y)
        app.page.mouse.wheel(0, -500)

    def pinch():
        app.touch([(x - 20, y)], *([(x - far, y), (x + far, y)] for far in (20, 40, 80)))

    for gesture in (turn_the_wheel, pinch, lambda: app.drag((x, y), (x + 200, y), button="right")):
        gesture()
        eventually(lambda: ticks(app) != usual)
        app.press("f")
        eventually(lambda: ticks(app) == usual)


def test_a_finger_scrolls_a_list(app):
    app.press("l")
    app.page.set_viewport_size({"width": 1024, "height": 640})
    app.press("Escape", "h")
    top = app.at("dialog:help:bar")[1]
    x, y = app.at("help:undo")
    app.touch(*([(x, y - far)] for far in (0, 20, 60, 120)))
    assert app.at("dialog:help:bar")[1] > top + 20
    app.page.set_viewport_size(WINDOW)


def test_the_browser_s_zoom_makes_things_larger_and_keeps_them_sharp(app):
    session = app.page.context.new_cdp_session(app.page)
    for zoom in (1, 1.25):
        metrics = {"width": int(2000 / zoom), "height": int(1200 / zoom), "mobile": False}
        session.send("Emulation.setDeviceMetricsOverride", metrics | {"deviceScaleFactor": zoom})
        app.page.wait_for_function(f"() => innerWidth === {metrics['width']}")
        app.press("ArrowRight")
        expect(app.view.locator("canvas")).to_have_attribute("width", "2000")
        assert app.box("data.source")["width"] == 208  # CSS pixels, which the zoom enlarges
    session.detach()
    app.page.set_viewport_size({"width": 1300, "height": 768})
    app.page.set_viewport_size(WINDOW)


def test_a_view_that_is_out_of_sight_asks_for_no_frames(app):
    def steps():
        return app.page.evaluate("() => learnscope.report()")["steps"]

    app.press("Space")
    app.view.evaluate("view => { view.style.top = '200%' }")
    app.page.wait_for_timeout(700)
    app.view.locator("canvas").dispatch_event("pointerleave", {"pointerType": "mouse"})
    before = steps()
    app.page.wait_for_timeout(500)
    assert steps() == before
    app.view.evaluate("view => { view.style.top = '0' }")
    eventually(lambda: steps() > before)


def test_a_fast_screen_gets_no_more_than_sixty_frames_a_second(app):
    """On a make-believe clock, so that a busy machine changes nothing."""
    frames_in_a_second = """async (module) => {
      const { Pace } = await import(module);
      const real = requestAnimationFrame;
      let now = 0;
      let frames = 0;
      window.requestAnimationFrame = (call) => call((now += 1000 / 120));
      for (const pace = new Pace(document.body); now < 1000; frames++) await pace.nextFrame();
      window.requestAnimationFrame = real;
      return frames;
    }"""
    app.settle(patience=5)
    assert 59 <= app.page.evaluate(frames_in_a_second, module_address(app.page, "pace.js")) <= 62


def test_points_are_drawn_by_finger_and_undone(app):
    def rows():
        return app.page.evaluate("() => learnscope.report()")["rows"]

    app.press("s", "b")
    app.settle(patience=2)
    before = rows()
    app.touch(*([app.at("plane:0", across, 0.2)] for across in (0.2, 0.3, 0.4)))
    eventually(lambda: rows() != before)
    app.press("Control+z")
    eventually(lambda: rows() == before)


def test_pasted_rows_are_offered_as_a_table(app):
    app.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    rows = "".join(f"{at}\t{'finch' if at < 6 else 'crow'}\n" for at in range(12))
    app.page.evaluate("(text) => navigator.clipboard.writeText(text)", f"wingspan\tbird\n{rows}")
    app.press("Control+v")
    expect(app.view.get_by_role("dialog")).to_contain_text("12 rows, 1 feature, 2 classes")
    expect(app.view.get_by_role("checkbox", name="wingspan")).to_be_checked()


def test_comparing_shows_two_plots(app):
    app.click("compare")
    expect(app.control("plane:1")).to_be_attached()
    app.press("c")
    expect(app.control("plane:1")).not_to_be_attached()


def test_a_lesson_s_question_is_read_and_answered(app):
    app.press("l")
    app.click("lesson:sketch")
    app.wait_for("1 of")
    app.click("next_page")
    app.wait_for("how many will change the weights?")
    lesson = app.view.get_by_role("region", name="Lesson")
    expect(lesson).to_contain_text("Predict")
    app.click(lesson.locator("[data-control^='choice:']").first.get_attribute("data-control"))
    expect(lesson).not_to_contain_text("Predict")
    app.click("lesson:close")


def test_a_digit_drawn_on_the_pad_is_read(app):
    app.click("scene:Digits")
    app.box("pad")
    app.press("ArrowRight")
    app.touch(*([app.at("pad", 0.5, down)] for down in (0.2, 0.4, 0.6, 0.8)))
    pad = app.view.get_by_role("region", name="Pad")
    expect(pad).to_contain_text(re.compile(r"Trained1\d+\.\d%"))  # the guess, then its score
