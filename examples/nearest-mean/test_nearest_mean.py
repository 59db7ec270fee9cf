import pytest

from learnscope.testing import checks_for


@pytest.mark.parametrize("check", checks_for("nearest-mean"), ids=str)
def test_the_contract(check):
    check()
