import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ["QT_QPA_PLATFORM"] = os.environ.get("WEIGHUP_TEST_PLATFORM", "offscreen")

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

pytest_plugins = ["tests.driving"]


def pytest_addoption(parser):
    parser.addoption("--thorough", action="store_true", help="run the random tests many more times")


@pytest.fixture
def repeats(request):
    """`repeats(few, many)` is the range to loop over."""
    return lambda few, many: range(many if request.config.getoption("--thorough") else few)
