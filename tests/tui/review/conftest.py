import pytest

from tests.search.review.games import LIGHT
from tui.review import jobs


@pytest.fixture(autouse=True)
def light_effort(monkeypatch):
    monkeypatch.setattr(jobs, "EFFORT", LIGHT)
