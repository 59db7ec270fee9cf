"""The page loads, or says why it cannot."""


def test_the_page_opens_on_the_playing_sketch(visit):
    page = visit()
    first = page.evaluate("learnscope.report()")["steps"]
    page.wait_for_timeout(1500)
    assert page.evaluate("learnscope.report()")["steps"] > first
