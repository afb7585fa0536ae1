"""Everything that a tap can begin, and which phones may begin it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Final

from advisor.rules.state import Step
from tui.entry.questions import Dialogue, Question, ask, number
from tui.live.latest_advice import has_choice
from tui.live.seating import Bystander
from tui.taps import deck_only, drills, repairs, start, terrorist, turn
from tui.taps.context import TapContext, at_once
from tui.taps.menus import Effect

NOW: Final = "now"
NEW: Final = "new"


@dataclass(frozen=True)
class Topic:
    """The first key of a path."""

    begin: Callable[[TapContext], Dialogue[Effect]]
    applies: Callable[[TapContext], object]
    title: str = ""  # with one, it is listed under "More"
    timeless: bool = False  # it means the same whatever has been entered meanwhile
    long: bool = False  # its answers are kept as a draft, whatever happens meanwhile
    then: str = NOW  # the topic that the phone shows afterwards


def _now(context: TapContext) -> Dialogue[Effect]:
    if context.host.live is None:
        return start.new_game(context)
    if context.phone.post is None:
        return start.take_place(context)
    if context.phone.post is Bystander.TERRORIST:
        return terrorist.now(context)
    if (state := deck_only.tracked(context)) and context.phone.is_of_team:
        return deck_only.now(context, state)
    return turn.now(context) if context.phone.is_of_team else ask(Question[Effect](""))


def _select(context: TapContext) -> Dialogue[Effect]:
    place = yield from number("Which plan?", range(len(context.view.advice.shortlist.plans)))
    return (yield from at_once(partial(context.live.select, place)))


def _hint(context: TapContext) -> Dialogue[Effect]:
    return at_once(partial(context.live.hint, context.phone.viewer))


def _think(context: TapContext) -> Dialogue[Effect]:
    return at_once(partial(context.live.think_longer, context.phone.viewer))


def _only_looking(context: TapContext) -> Dialogue[Effect]:
    return ask(Question[Effect](""))


def may_review(context: TapContext) -> bool:
    """A review shows every hand, and the best plans."""
    return _placed(context) and not context.view.hands_hidden and bool(context.view.state.players)


def _may_drill(context: TapContext) -> bool:
    return context.host.live is None or _placed(context)


def _placed(context: TapContext) -> bool:
    return context.host.live is not None and context.phone.post is not None


def _team(context: TapContext) -> bool:
    return _placed(context) and context.phone.is_of_team


def _deck_only(context: TapContext) -> bool:
    return _team(context) and deck_only.tracked(context) is not None


def _with_board(context: TapContext) -> bool:
    return _team(context) and not deck_only.tracked(context)


def _playing(context: TapContext) -> bool:
    return _team(context) and context.view.in_play


def _terrorist(context: TapContext) -> bool:
    return _placed(context) and context.phone.post is Bystander.TERRORIST and context.view.in_play


TOPICS: Final[dict[str, Topic]] = {
    NOW: Topic(_now, lambda _: True),
    "plan": Topic(turn.plan, _playing),
    "city": Topic(turn.city, _playing),
    "select": Topic(_select, lambda c: _team(c) and c.view.shows_advice, timeless=True),
    "hint": Topic(
        _hint, lambda c: _placed(c) and c.view.gives_hints and not c.view.shows_advice, "", True
    ),
    "think": Topic(_think, lambda c: _team(c) and c.view.shows_advice, timeless=True),
    "idea": Topic(
        turn.idea, lambda c: _team(c) and c.view.gives_hints and has_choice(c.view.state)
    ),
    "drop": Topic(
        lambda c: at_once(c.live.drop_idea), lambda c: _team(c) and c.view.advice.shortlist.own
    ),
    "why": Topic(_only_looking, lambda c: _placed(c) and c.view.shows_advice),
    "undo": Topic(repairs.undo, _team),
    "redo": Topic(repairs.redo, lambda c: _team(c) and c.view.can_redo, "Redo"),
    "history": Topic(repairs.history, _team, "Change a past entry"),
    "position": Topic(
        repairs.edit_position,
        lambda c: _team(c) and c.view.state.turn.step is not Step.SETUP,
        "Correct the position",
    ),
    "catch-up": Topic(
        repairs.caught_up,
        lambda c: _playing(c) and not (c.view.practice or c.view.hands_hidden),
        "Catch up with the table",
        long=True,
    ),
    "board": Topic(deck_only.catch_up, _deck_only, "Catch up, for advice", long=True),
    "deck-line": Topic(deck_only.typed, _deck_only, "Type a line"),
    "type": Topic(repairs.typed, _with_board, "Type a line"),
    "take-back": Topic(
        terrorist.take_back,
        lambda c: _terrorist(c) and c.live.secret_play.standing().turns[-1].actions,
    ),
    "suggest": Topic(terrorist.suggestion, lambda c: _terrorist(c) and terrorist.can_act(c)),
    "secret": Topic(terrorist.state_secret, _terrorist, "Correct my city and cards"),
    "review": Topic(_only_looking, may_review, "Review the game"),
    "drill": Topic(drills.drill, _may_drill, "Drills", timeless=True, then="drill"),
    "answer": Topic(drills.show_answer, _may_drill, timeless=True, then="drill"),
    "skip": Topic(drills.skip, _may_drill, timeless=True, then="drill"),
    "help": Topic(start.level_of_help, _with_board, "Level of help", timeless=True),
    "place": Topic(start.take_place, _placed, "Change my place", timeless=True),
    NEW: Topic(start.new_game, lambda c: _team(c) or not _placed(c), "Another game", long=True),
}


def applicable(context: TapContext) -> dict[str, Topic]:
    return {name: topic for name, topic in TOPICS.items() if topic.applies(context)}
