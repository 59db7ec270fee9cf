"""`python -m tools.site.serving`: shows `site/` on this computer alone.

It is the plainest of hosts: it compresses nothing, and knows only the oldest types of file.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Event, Thread
from typing import Any

from tools.site import ROOT

_TYPES = {".html": "text/html", ".js": "text/javascript", ".txt": "text/plain"}


class Handler(SimpleHTTPRequestHandler):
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
def serving(folder: Path, port: int = 0, handler: type[Handler] = Handler) -> Iterator[str]:
    """Gives the folder's address."""
    with _Server(("127.0.0.1", port), partial(handler, directory=str(folder))) as server:
        Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


if __name__ == "__main__":
    with serving(ROOT / "site", int(sys.argv[1])) as address, suppress(KeyboardInterrupt):
        print(f"Open {address} in a browser. Ctrl+C stops serving it.", flush=True)
        Event().wait()
