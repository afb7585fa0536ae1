"""The set-up with more boxes than one, and with house rules."""

import pytest

from advisor.notation import canonical
from advisor.rules.entries import NewGame
from tui.display.piece_style import PieceStyle
from tui.entry.answers import walk
from tui.entry.setup import Start, choose_game
from tui.live.settings import Settings
from tui.live.setup import last_options, owned, remember

BASE, ALL = (
    "Pandemic (2013 or later)",
    "Pandemic with On the Brink, In the Lab and State of Emergency",
)


def answering(*keys, settings=Settings()):  # noqa: B008
    last = last_options(settings)
    return walk(choose_game(Start.PRACTICE, last, (), PieceStyle(), owned=owned(settings)), keys)


def offered(question):
    return [choice.plain for choice in question.choices]


def test_the_base_game_takes_three_answers_and_later_offers_only_itself():
    assert answering().prompt == "Which boxes do you own?"
    settings = remember(Settings(), answering(BASE, "5 Epidemics", "2 players"))
    assert offered(answering(settings=settings)) == [BASE, "We own other boxes…"]
    assert answering(BASE, "5 Epidemics", "2 players", settings=settings).team_size == 2
    assert ALL in offered(answering("We own other boxes…", settings=settings))


def test_a_game_with_fewer_boxes_does_not_forget_the_others():
    settings = remember(Settings(), answering(ALL, BASE, "5 Epidemics", "2 players"))
    question = answering(settings=settings)
    assert (question.default.plain, offered(question)[-2]) == (BASE, ALL)


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ((ALL, ALL, "Bio-Terrorist", "Quarantines"), "do not allow Quarantines with the Bio"),
        (("Those expansions with older boxes…", BASE, "In the Lab"), "needs On the Brink."),
    ],
)
def test_a_forbidden_combination_is_refused_with_the_reason(keys, reason):
    again = answering(*keys)
    assert again.prompt == answering(*keys[:-1]).prompt and reason in again.guide[0]


def test_house_rules_are_one_step_and_are_offered_again():
    start = BASE, "5 Epidemics", "House rules…"
    rules = "Players", "1", "Epidemics", "3", "Starting city", "cairo", "Actions a turn", "5"
    setup = answering(*start, *rules, "Done", "1 player")
    line = "game edition=2013 epidemics=3 seats=1 actions=5 start=cairo"
    assert canonical(NewGame(setup.options)) == line and setup.start(seed=1)
    settings = remember(Settings(), setup)
    assert answering(*start, "Yes", "Done", "1 player", settings=settings).options == setup.options
    assert answering(*start[:2], "2 players", settings=settings).options.actions == 4
