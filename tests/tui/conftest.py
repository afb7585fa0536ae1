import pytest

from tests.search.review.games import LIGHT
from tui.worker import review_jobs


@pytest.fixture(autouse=True)
def light_effort(monkeypatch):
    monkeypatch.setattr(review_jobs, "EFFORT", LIGHT)
