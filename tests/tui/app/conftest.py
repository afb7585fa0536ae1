import pytest

from tests.tui.app.driver import Driver
from tui.app.screens import table
from tui.live import practice


@pytest.fixture
def launch(monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setattr(practice, "new_seed", lambda: 7)
    monkeypatch.setattr(table, "REACTION_SECONDS", 0)
    drivers = []

    def start(*args, **kwargs):
        drivers.append(Driver(*args, **kwargs))
        return drivers[-1]

    yield start
    for driver in drivers:
        driver.close()
