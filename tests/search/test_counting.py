import pytest

from advisor.notation import parse
from advisor.rules.pieces import Color, Role
from advisor.rules.player_deck import deck_size
from search.analysis.counting import count, count_color
from search.analysis.cure_warning import warning
from tests.search.tables import after, said, table

SEVEN_BLACK = "set player-discard: algiers baghdad chennai delhi istanbul karachi kolkata"


@pytest.mark.parametrize("discarded", ["", "paris"])
def test_turns_left_follow_the_deck(discarded):
    state = table(
        "medic atlanta",
        "scientist atlanta",
        "researcher atlanta",
        then=[f"set player-discard: {discarded}"],
    )
    turns = deck_size(state) // 2 + 1
    left = count(state).turns_left
    assert list(left.values()) == [len(range(seat, turns, 3)) for seat in range(3)]
    for lines in (["pass"], ["draw lima tokyo"]):
        assert count(after(state, *lines)).turns_left == {**left, Role.MEDIC: left[Role.MEDIC] - 1}


def test_cards_are_counted_wherever_they_are():
    state = table("medic atlanta: cairo", "dispatcher atlanta: moscow", then=[SEVEN_BLACK])
    black = count_color(state, Color.BLACK)
    assert (black.in_hands, black.in_deck, black.recoverable, black.spare) == (2, 3, 0, 0)
    assert said(count(state).notes) == (
        "No black card to spare: 5 can still be had, and the cure needs 5.",
    )


@pytest.mark.parametrize(
    ("seat", "spare"),
    [
        ("scientist atlanta", 1),
        ("field-operative atlanta", 2),
        ("archivist atlanta", 7),
        ("dispatcher atlanta: re-examined-research", 1),
    ],
)
def test_roles_and_events_change_what_is_spare(seat, spare):
    state = table("medic atlanta", seat, then=[SEVEN_BLACK], game="brink=2013")
    assert count_color(state, Color.BLACK).spare == spare


@pytest.mark.parametrize("line", ["direct moscow", "charter lima", "build", "force direct moscow"])
def test_a_warning_comes_before_the_last_needed_card_is_spent(line):
    state = table("medic cairo: cairo moscow paris", "dispatcher atlanta", then=[SEVEN_BLACK])
    card = "Moscow" if "moscow" in line else "Cairo"
    assert str(warning(state, parse(line, state))) == (
        f"Without {card}, black cannot be cured: the team can get 4 black cards, "
        "and the cure needs 5."
    )


def test_a_discard_warns_too_and_only_once():
    hand = "cairo moscow paris essen london madrid milan lima"
    state = table(f"medic atlanta: {hand}", "dispatcher atlanta", then=[SEVEN_BLACK])
    assert "black cannot be cured" in str(warning(state, parse("discard cairo")))
    assert warning(state, parse("discard lima")) is None
    state = after(state, "discard cairo")
    assert warning(state, parse("direct moscow")) is None
    assert str(count(state).notes[0]).startswith("Black cannot be cured")


def test_neither_the_cure_itself_nor_a_refused_line_warns():
    hand = "cairo moscow mumbai riyadh tehran"
    state = table(f"medic atlanta: {hand}", "dispatcher atlanta", then=[SEVEN_BLACK])
    assert warning(state, parse("cure black")) is None
    assert warning(state, parse("direct paris")) is None


def test_an_unseen_event_softens_the_warning():
    state = table("medic cairo: cairo", "dispatcher atlanta", then=[SEVEN_BLACK], game="brink=2013")
    assert "unless Re-examined Research or New Assignment turns up" in str(
        warning(state, parse("build"))
    )


def test_a_win_is_dated_as_in_the_team_plan():
    state = table("medic atlanta", "scientist atlanta")
    assert said(count(state, wins_in=1).notes) == ("A win this turn needs no card from the deck.",)
    assert said(count(state, wins_in=4).notes) == ("A win in 3 turns needs no card from the deck.",)
    drawn = after(state, "draw lima paris")
    assert said(count(drawn, wins_in=1).notes) == ("A win next turn needs no card from the deck.",)
