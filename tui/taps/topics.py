"""Everything that a tap can begin, and which phones may begin it."""

from collections.abc import Callable
from functools import partial
from typing import Final, NamedTuple

from advisor.rules.infection_deck import secret_cards
from advisor.rules.pieces import UNANNOUNCED
from advisor.rules.refusal import Refusal
from tui.entry import commands
from tui.entry.calling import Caller, Command, Effect, FrontEnd, Repairs, at_once
from tui.entry.history import HistoryEditor
from tui.entry.questions import Dialogue, Question, ask, number
from tui.live.seating import Bystander
from tui.live.setup import GameSetup
from tui.live.visibility import Viewer
from tui.taps import drills, places, reviews, start, terrorist, turn, undoing
from tui.taps.context import TapContext, entering, opened
from tui.words.refusals import OnCommands

NOW: Final = "now"
NEW: Final = "new"
NEXT: Final = "next"
SECRET: Final = "secret"


def _now(context: TapContext) -> Dialogue[Effect]:
    if context.host.live is None:
        return start.new_game(context)
    if context.phone.post is None:
        return places.take_place(context)
    if context.view.sealed:
        return places.confirm_end(context)
    if context.phone.post is Bystander.TERRORIST:
        return terrorist.now(context)
    return turn.now(context) if context.phone.is_of_team else ask(Question[Effect](""))


def _reader(context: TapContext) -> tuple[Viewer, str]:
    return context.phone.viewer, context.phone.key


def _select(context: TapContext) -> Dialogue[Effect]:
    place = yield from number("Which plan?", range(len(context.view.advice.shortlist.plans)))
    return (yield from at_once(partial(context.live.select, place, *_reader(context))))


def _history(context: TapContext) -> Dialogue[Effect]:
    live, style, viewer = context.live, context.style, context.phone.viewer
    is_mine = not context.closed_to_me
    return HistoryEditor(live, style, viewer, turn.question_at, context.check, is_mine).browse()


def _only_looking(context: TapContext) -> Dialogue[Effect]:
    return ask(Question[Effect](""))


def may_review(context: TapContext) -> bool:
    """A review shows every hand and the best plans, and at the end the secret log."""
    if not (_placed(context) and context.view.state.players):
        return False
    return not (context.view.hands_hidden or context.view.sealed)


def _may_drill(context: TapContext) -> bool:
    return context.host.live is None or _placed(context)


def _placed(context: TapContext) -> bool:
    return context.host.live is not None and context.phone.post is not None


def _team(context: TapContext) -> bool:
    return _placed(context) and context.phone.is_of_team


def _playing(context: TapContext) -> bool:
    return _team(context) and context.view.in_play


def _terrorist(context: TapContext) -> bool:
    return _placed(context) and context.phone.post is Bystander.TERRORIST


def _hunting(context: TapContext) -> bool:
    return _terrorist(context) and context.view.in_play


def may_speak(context: TapContext) -> bool:
    return _team(context) and not context.view.deck_only


def _is_speaker(context: TapContext) -> bool:
    return context.seating.speaker is context.phone


def _has_ended(context: TapContext) -> bool:
    return _team(context) and context.view.state.result is not None and not context.view.sealed


def own_question(context: TapContext) -> object:
    """What the phone is naming in secret, if anything. Nobody else's entries bear on that."""
    if _terrorist(context) and terrorist.must_state_secret(context):
        return SECRET, secret_cards(context.view.state)
    players = context.view.state.players if _team(context) and context.view.hands_hidden else ()
    hands = [player.hand for seat, player in enumerate(players) if seat == context.seat]
    return next((hand for hand in hands if UNANNOUNCED in hand and context.view.in_play), None)


class Topic(NamedTuple):
    """The first key of a path."""

    begin: Callable[[TapContext], Dialogue[Effect]] | None = None  # None: as the command says
    applies: Callable[[TapContext], object] = _team
    title: str = ""  # with one, it is listed under "More"
    timeless: bool = False  # it means the same whatever has been entered meanwhile
    fleeting: bool = False  # even its first question is about the screen that was tapped
    long: bool = False  # its answers are kept as a draft, whatever happens meanwhile
    aside: bool = False  # it has no question, and leaves the phone at the one that it shows
    then: str = NOW  # the topic that the phone shows afterwards


# Every command of the phones is a topic for the team. These differ in some way.
_COMMANDS: Final = {
    "undo": Topic(undoing.undo, fleeting=True),
    "redo": Topic(undoing.redo, fleeting=True),
    "history": Topic(_history),
    "catch-up": Topic(applies=lambda c: _team(c) and not c.view.hands_hidden),
    "hint": Topic(timeless=True),
    "advice": Topic(timeless=True),
    "think": Topic(timeless=True),
    "why": Topic(_only_looking, _placed),
    "review": Topic(_only_looking, may_review),
}
_OF_THE_PHONES: Final = {
    NOW: Topic(_now, lambda _: True),
    "plan": Topic(turn.plan, _playing),
    "city": Topic(turn.city, _playing),
    "select": Topic(_select, lambda c: _team(c) and c.view.shows_advice, timeless=True),
    "drop": Topic(
        lambda c: at_once(partial(c.live.drop_idea, *_reader(c))),
        lambda c: _team(c) and c.view.advice.shortlist.own,
    ),
    "take-back": Topic(terrorist.take_back, lambda c: _terrorist(c) and terrorist.can_take_back(c)),
    "suggest": Topic(terrorist.suggestion, lambda c: _hunting(c) and terrorist.can_act(c)),
    SECRET: Topic(terrorist.state_secret, _hunting, "Correct my city and cards", timeless=True),
    "drill": Topic(drills.drill, _may_drill, "Drills", timeless=True, then="drill"),
    "clue": Topic(drills.hint, _may_drill, timeless=True, then="drill"),
    "look": Topic(reviews.look, may_review, timeless=True, then="review"),
    "answer": Topic(drills.show_answer, _may_drill, timeless=True, then="drill"),
    "skip": Topic(drills.skip, _may_drill, timeless=True, then="drill"),
    "help": Topic(
        start.level_of_help,
        lambda c: _team(c) and not c.view.deck_only,
        "Level of help",
        timeless=True,
    ),
    "speak": Topic(
        lambda c: at_once(partial(c.seating.choose_speaker, c.phone)),
        lambda c: may_speak(c) and not _is_speaker(c),
        "Speak the cubes aloud",
        timeless=True,
    ),
    "hush": Topic(
        lambda c: at_once(partial(c.seating.choose_speaker, None)),
        lambda c: _placed(c) and _is_speaker(c),
        "Stop speaking",
        timeless=True,
    ),
    "place": Topic(places.take_place, _placed, "Change my place", timeless=True),
    "hand-over": Topic(
        places.hand_over,
        lambda c: _placed(c) and places.may_hand_over(c),
        "Move to another phone",
        timeless=True,
    ),
    "withdraw": Topic(
        places.withdraw_code, lambda c: _placed(c) and places.own_code(c), timeless=True, aside=True
    ),
    "noted": Topic(places.acknowledge, lambda c: c.phone.told, timeless=True, aside=True),
    NEXT: Topic(start.next_game, _has_ended, long=True),
    NEW: Topic(start.new_game, lambda c: _team(c) or not _placed(c), "Another game", long=True),
}


def topic_of(name: str) -> Topic:
    long = any(command.long for command in commands.COMMANDS if command.word == name)
    return _OF_THE_PHONES.get(name) or _COMMANDS.get(name, Topic())._replace(long=long)


def applicable(context: TapContext) -> dict[str, str]:
    """The topics that this phone may begin now, with their titles."""
    offered = commands.applicable(_caller(context)).values() if _placed(context) else ()
    titles = {c.word: c.title if c.button is None else c.button for c in offered}
    titles |= {name: topic.title for name, topic in _OF_THE_PHONES.items()}
    return {name: title for name, title in titles.items() if topic_of(name).applies(context)}


def begin(context: TapContext, name: str) -> Dialogue[Effect]:
    topic = topic_of(name)
    if topic.applies(context):
        if name in _OF_THE_PHONES and topic.begin:
            return topic.begin(context)
        if command := commands.applicable(_caller(context)).get(name):
            return topic.begin(context) if topic.begin else _run(command, context)
    raise Refusal(OnCommands.NOT_OFFERED())


def _caller(context: TapContext) -> Caller:
    live, view, (viewer, desk) = context.live, context.view, _reader(context)
    return Caller(FrontEnd.PHONES, live, view, context.style, viewer, turn.question_at, desk=desk)


def _run(command: Command, context: TapContext) -> Dialogue[Effect]:
    match outcome := (yield from command.begin(_caller(context))):
        case tuple():
            return (yield from entering(context, outcome))
        case Repairs(entries, marks):
            return (yield from entering(context, entries, marks))
        case GameSetup():
            return (yield from opened(context, outcome))
    return outcome
