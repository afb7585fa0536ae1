import gc
import os
from pathlib import Path
from tempfile import mkdtemp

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


def pytest_collection_finish():
    """With Numba, Textual and OR-Tools loaded, full collections took a tenth of the time."""
    gc.freeze()
    gc.set_threshold(700, 10, 100)


@pytest.fixture(scope="session")
def homes(tmp_path_factory):
    """Apart from pytest's numbered folders, all of which it lists to make the next."""
    return tmp_path_factory.mktemp("homes")


@pytest.fixture(autouse=True)
def home(homes, monkeypatch):
    """No test sees or touches the user's saved games."""
    folder = Path(mkdtemp(dir=homes))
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


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    """No test can cut the power. Those about saving put a function of their own here."""
    monkeypatch.setattr(os, "fsync", lambda handle: None)
