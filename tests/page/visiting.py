"""Someone who opens the page, and notes whatever must never happen there."""

from urllib.parse import urlsplit

from tools.site.chromium import WINDOW, wait_until_loaded


class Visitor:
    def __init__(self, browser, address, **options):
        self.address = address
        self.faults = []
        self.context = browser.new_context(**({"viewport": WINDOW} | options))
        self.context.on("weberror", lambda fault: self.faults.append(str(fault.error)))
        self.context.on("request", self._note_request)
        self.context.on("console", self._note_message)
        self.page = self.context.new_page()

    def open(self, fragment=""):
        self.page.goto(self.address + fragment)
        wait_until_loaded(self.page)
        return self.page

    def check(self):
        faults = self.faults
        self.faults = []
        assert not faults, "\n".join(faults)

    def _note_request(self, request):
        target = urlsplit(request.url)
        if target.scheme not in ("blob", "data") and target.netloc != urlsplit(self.address).netloc:
            self.faults.append(f"A request to another host: {request.url}")

    def _note_message(self, message):
        """A request that the page's policy stops is never made, and only the console tells."""
        if "Content Security Policy" in message.text or "Traceback (most" in message.text:
            self.faults.append(message.text)
