import pytest

import cornet


@pytest.fixture
def engine():
    made = cornet.Engine()
    yield made
    assert made.once("X is 6 * 7") == {"X": 42}
