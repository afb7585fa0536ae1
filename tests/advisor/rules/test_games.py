"""Whole recorded games, and the index of rules."""

import re
from pathlib import Path

import pytest

from advisor.record import load
from advisor.rules.audit import audit
from tests.tables import FIXTURES, ROOT

RULE_ID = re.compile(r"\b(?:B\d+\.\d+|(?:BT|VS|[AFMOPQX])\d+|(?:VS|[REM])-[a-z]+)\b")


def ids_in(paths):
    return {found for path in paths for found in RULE_ID.findall(path.read_text("utf-8"))}


@pytest.mark.parametrize("path", sorted((FIXTURES / "games").glob("*.txt")), ids=lambda p: p.stem)
def test_a_recorded_game_replays_to_its_result(path):
    game = load(path)
    for step in game.steps:
        audit(step.state)
        assert not step.conflict
        assert not any(note.kind == "warning" for note in step.notes)
    assert f"# Result: {game.state.result}\n" in path.read_text("utf-8")
    if game.state.terrorist:
        assert "kept the rules" in game.steps[-1].notes[-1].text


def test_each_rule_of_the_manual_has_a_test_and_each_cited_rule_is_in_the_manual():
    manual = ids_in([ROOT / "docs" / "rules.md", Path(__file__).with_name("README.md")])
    assert ids_in(Path(__file__).parent.glob("test_*.py")) == manual
    assert ids_in((ROOT / "advisor" / "rules").rglob("*.py")) <= manual
