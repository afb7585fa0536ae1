from dataclasses import replace

import pytest

from advisor.record import export, library
from advisor.rules.pieces import Color
from advisor.words import Words
from search.review import store
from tests.search.review.games import reviewed, thrown_away


@pytest.fixture
def kept(tmp_path):
    game, path = thrown_away(), tmp_path / "game.txt"
    path.write_text(export(game))
    review = reviewed(game)
    store.keep(review, game, path)
    return game, path, review


def test_a_review_is_kept_beside_its_game(kept):
    game, path, review = kept
    assert store.fetch(game, path) == review
    assert sorted(each.name for each in path.parent.iterdir()) == ["game.txt", "game.txt.review"]


def test_it_is_redone_when_the_game_changes(kept):
    game, path, review = kept
    game.undo()
    assert store.fetch(game, path) is None
    game.redo()
    assert store.fetch(game, path) == review


def test_it_is_redone_when_the_engine_changes_but_still_counts_in_the_record(kept, monkeypatch):
    game, path, review = kept
    monkeypatch.setattr(store, "engine_fingerprint", lambda: "another")
    assert store.fetch(game, path) is None
    assert store.last_review(path) == review


def test_a_sentence_that_has_been_reworded_since_is_said_as_it_was(kept, monkeypatch):
    game, path, review = kept
    former = Words("Earlier", {"WORDS": "{Who} should have kept {color} {cards}."}).WORDS
    reason = former(who=game.state.players[1], color=Color.BLUE, cards=["essen", "new-york"])
    moment = next(moment for moment in review.moments if moment.judgement)
    moment = replace(moment, judgement=replace(moment.judgement, reasons=(reason,)))
    store.keep(replace(review, moments=(moment,)), game, path)
    monkeypatch.setattr(Words, "__subclasses__", list)
    (found,) = store.last_review(path).moments[0].judgement.reasons
    assert str(found) == "The Medic should have kept blue Essen and New York."


@pytest.mark.parametrize("name", ["weights.npz", "kernel/tree.py"])
def test_the_engine_is_its_weights_and_its_code(tmp_path, monkeypatch, name):
    monkeypatch.setattr(store.search, "__path__", [str(tmp_path)])
    (tmp_path / "kernel").mkdir()
    fingerprints = set()
    for contents in (b"old", b"new"):
        (tmp_path / name).write_bytes(contents)
        fingerprints.add(store.engine_fingerprint.__wrapped__())
    assert len(fingerprints) == 2


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-40],
        lambda data: data.replace(b"miami", b"nowhere"),
        lambda data: b"[]\n[]\n",
        lambda data: b"\xff\xfe\n\x00",
    ],
)
def test_a_damaged_one_is_redone(kept, damage):
    game, path, _ = kept
    place = library.review_path(path)
    place.write_bytes(damage(place.read_bytes()))
    assert store.fetch(game, path) is None


def test_with_no_room_beside_the_game_it_is_kept_in_the_library(kept):
    game, path, review = kept
    library.review_path(path).unlink()
    library.review_path(path).mkdir()
    store.keep(review, game, path)
    assert store.fetch(game, path) == store.fetch(game, None) == review
    assert len(list(path.parent.iterdir())) == 2
