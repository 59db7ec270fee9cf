import queue
import threading
import time
from functools import partial

from learnscope.workbench.background import Background


def test_closing_finishes_the_work_in_hand_and_starts_no_more():
    background, started, done = Background(print), threading.Event(), []
    with background.drawing():
        background.latest("a", 0, lambda: (started.set(), time.sleep(0.2), done.append("a")))
        background.latest("b", 0, lambda: done.append("b"))
    assert started.wait(10)
    background.close()
    assert done == ["a"]


def test_every_topic_gets_its_turn_when_only_one_job_fits_between_frames():
    background = Background(print)
    started = queue.SimpleQueue()
    may_end = threading.Semaphore(0)

    def work(topic):
        started.put(topic)
        may_end.acquire(timeout=10)

    turns = []
    for frame in range(6):
        with background.drawing():
            for topic in "abc":
                background.latest(topic, frame, partial(work, topic))
        if frame:
            may_end.release()
        turns.append(started.get(timeout=10))
    may_end.release(10)
    background.close()
    assert turns == list("abcabc")
