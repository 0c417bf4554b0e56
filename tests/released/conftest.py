import pytest

from tests.released.table import Table


@pytest.fixture
async def table(tmp_path):
    table = await Table.new(tmp_path)
    yield table
    table.db.close()
