import orjson
import pytest

from tests.tui.cli.running import run

pytestmark = pytest.mark.slow

SIGNATURE = "5fc069264120"
"""Only a change to play may change this, and it needs a match in its commit."""


def signature(*arguments):
    return orjson.loads(run("bench", "--seconds", "0.01", "--json", *arguments).out)["signature"]


def test_the_search_plays_as_it_did():
    assert signature() == SIGNATURE


def test_the_signature_follows_the_game():
    assert signature("--game", "epidemics=6", "--threads", "1") != SIGNATURE
