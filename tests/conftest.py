import os

import pytest
from hypothesis import HealthCheck, settings

from advisor.record.library import HOME_VARIABLE
from tui.live.settings import Settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
os.environ["WAKEPY_FAKE_SUCCESS"] = "yes"  # no test changes how the computer sleeps


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test sees or touches the user's saved games."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv(HOME_VARIABLE, str(folder))
    return folder


@pytest.fixture(autouse=True)
def help_is_chosen(request, monkeypatch):
    """Only a test that takes `new_group` is asked how much help it wants."""
    if "new_group" not in request.fixturenames:
        monkeypatch.setattr("tui.live.settings.NEW_GROUP", Settings())


@pytest.fixture
def new_group():
    """See `help_is_chosen`."""
