"""Works a view in a browser as a person does, with real events, and reads its mirror.

Controls have the same ids as in `tests/driver.py`. Points are in the browser's own pixels.
"""

import time

from playwright.sync_api import expect

PATIENCE = 60_000
"""Milliseconds."""


class PageDriver:
    def __init__(self, page, root=None):
        """`page` may be a frame. `root` holds the view, where there are several."""
        self.page = getattr(page, "page", page)
        self.view = (root or page).get_by_role("group", name="learnscope", exact=True)
        self.view.locator("[data-control]").first.wait_for(state="attached", timeout=PATIENCE)

    def settle(self, patience=0.3):
        """Until all input is answered, and then for a while until nothing moves."""
        expect(self.view).not_to_have_attribute("data-state", "asking", timeout=PATIENCE)
        deadline = time.monotonic() + patience
        while self.view.get_attribute("data-state") != "resting" and time.monotonic() < deadline:
            self.page.wait_for_timeout(15)

    @property
    def texts(self):
        """Each line of text, and each control's name."""
        return self.view.locator("p, [data-control]").evaluate_all(
            "all => all.map(each => each.ariaLabel ?? each.textContent)"
        )

    @property
    def shown(self):
        return " ".join(self.texts)

    @property
    def message(self):
        return self.view.get_by_role("status").text_content()

    def _saying(self, words):
        return self.view.get_by_label(words).or_(self.view.get_by_text(words))

    def wait_for(self, words):
        self._saying(words).first.wait_for(state="attached", timeout=PATIENCE)

    def control(self, id):
        quoted = id.replace("\\", "\\\\").replace('"', '\\"')
        return self.view.locator(f'[data-control="{quoted}"]').first

    def box(self, id):
        return self.control(id).bounding_box(timeout=PATIENCE)

    def at(self, id, across=0.5, down=0.5):
        """A point of a control, in shares of its size."""
        return self._point(self.control(id), across, down)

    def _point(self, element, across=0.5, down=0.5):
        box = element.bounding_box(timeout=PATIENCE)
        assert box["height"] > 1, f"{element} is out of sight"
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def drag(self, start, *path, button="left"):
        mouse = self.page.mouse
        mouse.move(*start)
        mouse.down(button=button)
        for point in path:
            mouse.move(*point)
        mouse.up(button=button)
        self.settle()

    def click(self, *ids):
        for id in ids:
            self.drag(self.at(id))

    def click_text(self, words):
        """A control of exactly that name, or else whatever has those words."""
        named = self.view.get_by_label(words, exact=True)
        self.drag(self._point((named if named.count() else self._saying(words)).first))

    def press(self, *chords):
        """As Playwright names them, such as `Control+z`."""
        if not self.view.evaluate("view => view.matches(':focus-within')"):
            self.view.focus()
        for chord in chords:
            self.page.keyboard.press(chord)
            self.settle()

    def type(self, text):
        self.page.keyboard.type(text)
        self.settle()

    def fill(self, id, text):
        self.click(id)
        self.type(text)
        self.press("Enter")

    def touch(self, *moments):
        """Each moment lists where all the fingers are. They are lifted at the end."""
        session = self.page.context.new_cdp_session(self.page)
        down = 0
        for fingers in moments:
            points = [{"x": x, "y": y, "id": id} for id, (x, y) in enumerate(fingers)]
            kind = "touchStart" if len(fingers) > down else "touchMove"
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            down = len(fingers)
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        session.detach()
        self.settle()
