import pytest

from tests.making import flats


@pytest.fixture
def grid(driver):
    """The four flats. Cells are (row, column), and the candidates start in column 3."""
    return driver.load(flats())
