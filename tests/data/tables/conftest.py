import pytest

from learnscope.data.tables.reader import read_table
from learnscope.data.tables.selection import select
from learnscope.data.tables.settings import TableSettings


@pytest.fixture(scope="session")
def save(tmp_path_factory):
    """Writes text or bytes to a file, exactly as given."""
    folder = tmp_path_factory.mktemp("tables")

    def save(content, name="table.csv"):
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return folder / name

    return save


@pytest.fixture(scope="session")
def read(save):
    return lambda content, **settings: read_table(save(content), TableSettings(**settings))


@pytest.fixture(scope="session")
def load(read):
    return lambda content, **settings: select(read(content, **settings), TableSettings(**settings))
