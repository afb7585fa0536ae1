import pytest

from tests.tui.app.driver import Driver


@pytest.fixture
def launch(monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    drivers = []

    def start(*args, **kwargs):
        drivers.append(Driver(*args, **kwargs))
        return drivers[-1]

    yield start
    for driver in drivers:
        driver.close()
