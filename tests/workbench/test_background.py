import threading
import time

from learnscope.workbench.background import Background


def test_closing_finishes_the_work_in_hand_and_starts_no_more():
    background, started, done = Background(print), threading.Event(), []
    with background.drawing():
        background.latest("a", 0, lambda: (started.set(), time.sleep(0.2), done.append("a")))
        background.latest("b", 0, lambda: done.append("b"))
    assert started.wait(10)
    background.close()
    assert done == ["a"]
