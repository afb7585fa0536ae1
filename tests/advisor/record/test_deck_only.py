"""A deck-only game: its lines, its rules, and its files."""

from pathlib import Path

import pytest

from advisor.documents import position_document
from advisor.notation import NotationError, canonical, parse
from advisor.record import export, from_lines, load, resume
from advisor.rules.refusal import Refusal

EXAMPLE = Path(__file__).parents[3] / "fixtures" / "deck-only.txt"


def tracked(*lines):
    return from_lines(["game mode=deck-only setup=0", *lines])


def shown(game, key):
    return position_document(game.state)[key]


def test_an_epidemic_puts_the_discards_with_their_copies_on_top():
    game = tracked("deck add lima 2", "infect lima lima paris", "epidemic lima")
    top, bottom = shown(game, "infection_layers")
    assert top == ["lima", "lima", "lima", "paris"]
    assert len(bottom) == 46


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        ("Lima, new york and LA", ["infect lima new-york los-angeles"]),
        ("new haven", ["infect new-haven"]),
        ("infected 2: Peking São Paulo", ["infect beijing sao-paulo"]),
        ("epidemic in Lima, then infect lima", ["epidemic lima", "infect lima"]),
        ("epi lim", ["epidemic lima"]),
        ("quiet night", ["play one-quiet-night"]),
        ("play forecast lima paris", ["order lima paris"]),
        ("deck add Lima x3", ["deck add lima 3"]),
        ("deck add Area 51 2 colour=red to=discard", ['deck add "Area 51" 2 color=red to=discard']),
        ("deck remove new haven from=bottom", ["deck remove new-haven from=bottom"]),
    ],
)
def test_lines_as_people_type_them(typed, lines):
    game = tracked("deck add New Haven color=blue")
    assert [step.line for step in game.enter(typed)] == lines


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("deck add Gotham 2", "add its colour"),
        ("deck add lima 0", "from 1 to 300"),
        ("deck add lima -1", "not a whole number"),
        ("deck add lima 253", "at most 300 cards"),
        (f"deck add {'x' * 41} color=red", "at most 40 characters"),
        ("deck add 12 1 color=red", "at least one letter"),
        ("deck add Gotham color=red; deck add Gotham color=blue", "already a red city"),
        ("deck add Gotham counts=maybe", "yes or no"),
        ("deck add Storm 13 counts=no", "at most 12 cards that do not count"),
        ("deck rates 2,0", "rate from 1 to 9"),
        ("set rate 5", "has no 5"),
        ("game mode=deck-only reshuffle=twice", "advance or stay"),
        ("deck remove lima 2", "only 1 Lima card"),
        ("epidemic lima paris", "one word too many"),
        ("drive chicago", "needs the board"),
        ("force", "must be followed"),
        ("game mode=deck-only epidemics=0", "is no game"),
        ("infect 3: lima paris", "count does not fit"),
        ("game mode=board", "The one mode"),
        ("game mode=deck-only players=9", "from 2 to 6"),
        ("game mode=deck-only brink=2013", "is not mode="),
    ],
)
def test_a_bad_line_is_refused_with_its_cause(typed, reason):
    with pytest.raises((Refusal, NotationError), match=reason):
        tracked().enter(typed)


@pytest.mark.parametrize(
    ("before", "reason"),
    [
        (["infect lima"], "in the infection discard pile"),
        (["infect paris", "epidemic cairo"], "elsewhere in the deck. That card should be Cairo or"),
        (["deck remove lima"], "This deck has no Lima card"),
    ],
)
def test_a_card_that_cannot_be_on_top_is_refused_and_can_be_forced(before, reason):
    game = tracked(*before)
    with pytest.raises(Refusal, match=reason) as refusal:
        game.enter("infect lima")
    assert refusal.value.can_force
    game.enter("force infect lima")
    assert shown(game, "infection_discard").count("lima") == 1
    assert game.state.contents.total() == 48


def test_a_forecast_may_reach_into_the_second_layer():
    game = tracked("infect lima", "epidemic paris", "forecast cairo lima tokyo paris")
    assert shown(game, "infection_layers")[:4] == [["cairo"], ["lima"], ["tokyo"], ["paris"]]
    with pytest.raises(Refusal, match="cannot be the top"):
        game.enter("forecast essen cairo")


def test_resilient_population_falls_before_the_shuffle_only_straight_after_the_epidemic():
    game = tracked("infect lima cairo", "epidemic paris", "flag paris", "resilient lima")
    assert shown(game, "infection_layers")[0] == ["cairo", "paris"]
    assert shown(game, "infection_removed") == ["lima"]
    with pytest.raises(Refusal, match="not in the infection discard pile"):
        game.enter("resilient cairo")


def test_removing_takes_the_lowest_copy_unless_told_where():
    game = tracked("deck add lima 2", "infect lima", "deck remove lima", "deck remove lima")
    assert shown(game, "infection_discard") == ["lima"]
    game.undo()
    game.enter("deck remove lima from=discard")
    assert shown(game, "infection_discard") == []


@pytest.mark.parametrize("name", ['a"b\\c', "[b]#1: x=y, z", "<i>Ñu", "St John's", "東京", "The"])
def test_a_name_stays_text_through_saving_and_export(name, tmp_path):
    quoted = '"' + name.replace("\\", "\\\\").replace('"', '\\"') + '"'
    with resume(tmp_path / "g.jsonl") as game:
        game.enter("game mode=deck-only", f"deck add {quoted} 2 color=red", f"infect {quoted}")
    assert [city["name"] for city in shown(game, "own_cities").values()] == [name]
    assert load(tmp_path / "g.jsonl").state == game.state
    assert from_lines(export(game).splitlines()).state == game.state


def test_a_saved_game_resumes_with_its_undo(tmp_path):
    played = load(EXAMPLE)
    played.save_as(path := tmp_path / "g.jsonl")
    played.change(4, "infect lima tokyo gyor paris cairo essen miami delhi seoul")
    played.close()
    with resume(path) as game:
        assert (game.state, game.notices) == (played.state, [])
        game.undo()
        assert game.state == load(EXAMPLE).state


def test_a_file_is_format_2_from_its_first_deck_only_line(tmp_path):
    path = tmp_path / "g.jsonl"
    with resume(path) as game:
        game.enter("game epidemics=4")
        assert path.read_bytes().startswith(b'{"format":"pandemic-advisor","version":1}')
        game.enter("game mode=deck-only")
    assert path.read_bytes().startswith(b'{"format":"pandemic-advisor","version":2}')
    with resume(path) as game:
        game.undo()
        assert shown(game, "game") == "game edition=2013 epidemics=4"
    assert not list(tmp_path.glob("*.original-*"))


def test_an_edit_cannot_change_the_kind_of_game():
    game = tracked("infect lima")
    with pytest.raises(Refusal, match="cannot turn"):
        game.change(0, "game")
    game.change(0, "game mode=deck-only players=3 epidemics=6")
    assert shown(game, "player_deck") == 50


@pytest.mark.parametrize("line", ["game mode=deck-only players=2 setup=0", "deck add lima 2"])
def test_the_lines_read_back_without_a_game(line):
    assert canonical(parse(line)) == line
