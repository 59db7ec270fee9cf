"""The built site, served from a sub-path, in Chromium. `make test-page` runs this folder."""

import pytest
from page.visiting import Visitor
from tools.site.build import SITE, build
from tools.site.chromium import chromium
from tools.site.serving import serving


@pytest.fixture(scope="session")
def site():
    build()
    return SITE


@pytest.fixture(scope="session")
def address(site, tmp_path_factory):
    root = tmp_path_factory.mktemp("host")
    (root / "our class").symlink_to(site)
    with serving(root) as host:
        yield f"{host}our%20class/"


@pytest.fixture(scope="session")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def _regular(browser, address):
    visitor = Visitor(browser, address)
    visitor.open()
    yield visitor
    visitor.context.close()


@pytest.fixture
def page(_regular):
    """One loaded page for all tests, as the last test left it."""
    yield _regular.page
    _regular.check()


@pytest.fixture
def visitor(browser, address):
    """Makes visitors, each with storage of its own. Options are those of `browser.new_context`."""
    made = []

    def make(at=address, **options):
        made.append(Visitor(browser, at, **options))
        return made[-1]

    yield make
    for each in made:
        each.context.close()
    for each in made:
        each.check()


@pytest.fixture
def visit(visitor):
    """Loads a fresh page, as in `visit("#what=moons", color_scheme="dark")`."""
    return lambda fragment="", **options: visitor(**options).open(fragment)
