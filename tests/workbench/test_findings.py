import threading
import time

from learnscope.workbench.findings import Findings


def test_closing_finishes_the_work_in_hand_and_starts_no_more():
    findings, started, done = Findings(print), threading.Event(), []
    with findings.drawing():
        findings.latest("a", 0, lambda: (started.set(), time.sleep(0.2), done.append("a")))
        findings.latest("b", 0, lambda: done.append("b"))
    assert started.wait(10)
    findings.close()
    assert done == ["a"]
