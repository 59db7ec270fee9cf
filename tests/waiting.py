"""For what another thread or process is about to do."""

import time


def eventually(is_so, every=0.005):
    deadline = time.monotonic() + 60
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(every)
