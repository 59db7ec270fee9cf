"""`python -m tools.site.serving`: shows `site/` on this computer alone.

It is the plainest of hosts: it compresses nothing, and knows only the oldest types of file.
"""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Event, Thread
from typing import Any, NamedTuple

from tools.site import ROOT

_TYPES = {".html": "text/html", ".js": "text/javascript", ".txt": "text/plain"}


class Sent(NamedTuple):
    path: str
    size: int
    time: float


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, *request: Any, directory: str, log: list[Sent] | None) -> None:
        self._log = log
        super().__init__(*request, directory=directory)

    def send_header(self, keyword: str, value: str) -> None:
        if keyword == "Content-Length" and self._log is not None:
            self._log.append(Sent(self.path, int(value), time.time()))
        super().send_header(keyword, value)

    def guess_type(self, path: Any) -> str:
        return _TYPES.get(Path(path).suffix, "application/octet-stream")

    def handle(self) -> None:
        with suppress(ConnectionError):  # the tab was closed
            super().handle()

    def log_message(self, *_: Any) -> None:
        """Says nothing."""


class _Server(ThreadingHTTPServer):
    request_queue_size = 64  # a browser asks for many files at once


@contextmanager
def serving(folder: Path, port: int = 0, log: list[Sent] | None = None) -> Iterator[str]:
    """Gives the folder's address. Each file that is sent is noted in `log`."""
    with _Server(("127.0.0.1", port), partial(_Handler, directory=str(folder), log=log)) as server:
        Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


if __name__ == "__main__":
    with serving(ROOT / "site", int(sys.argv[1])) as address, suppress(KeyboardInterrupt):
        print(f"Open {address} in a browser. Ctrl+C stops serving it.", flush=True)
        Event().wait()
