"""Everything that a tap can begin, and which phones may begin it."""

from collections.abc import Callable
from functools import partial
from typing import Final, NamedTuple

from advisor.rules.refusal import Refusal
from tui.entry import commands
from tui.entry.calling import Caller, Command, Effect, FrontEnd, Repairs, at_once
from tui.entry.history import HistoryEditor
from tui.entry.questions import Dialogue, Question, ask, number
from tui.live.seating import Bystander
from tui.live.setup import GameSetup
from tui.live.visibility import Viewer
from tui.taps import drills, start, terrorist, turn
from tui.taps.context import TapContext, entering, opened
from tui.words.refusals import OnCommands

NOW: Final = "now"
NEW: Final = "new"


def _now(context: TapContext) -> Dialogue[Effect]:
    if context.host.live is None:
        return start.new_game(context)
    if context.phone.post is None:
        return start.take_place(context)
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
    """A review shows every hand, and the best plans."""
    return _placed(context) and not context.view.hands_hidden and bool(context.view.state.players)


def _may_drill(context: TapContext) -> bool:
    return context.host.live is None or _placed(context)


def _placed(context: TapContext) -> bool:
    return context.host.live is not None and context.phone.post is not None


def _team(context: TapContext) -> bool:
    return _placed(context) and context.phone.is_of_team


def _playing(context: TapContext) -> bool:
    return _team(context) and context.view.in_play


def _terrorist(context: TapContext) -> bool:
    return _placed(context) and context.phone.post is Bystander.TERRORIST and context.view.in_play


class Topic(NamedTuple):
    """The first key of a path."""

    begin: Callable[[TapContext], Dialogue[Effect]] | None = None  # None: as the command says
    applies: Callable[[TapContext], object] = _team
    title: str = ""  # with one, it is listed under "More"
    timeless: bool = False  # it means the same whatever has been entered meanwhile
    long: bool = False  # its answers are kept as a draft, whatever happens meanwhile
    then: str = NOW  # the topic that the phone shows afterwards


# Every command of the phones is a topic for the team. These differ in some way.
_COMMANDS: Final = {
    "history": Topic(_history),
    "catch-up": Topic(applies=lambda c: _team(c) and not c.view.hands_hidden),
    "hint": Topic(applies=_placed, timeless=True),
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
    "take-back": Topic(
        terrorist.take_back,
        lambda c: _terrorist(c) and c.live.secret_play.standing().turns[-1].actions,
    ),
    "suggest": Topic(terrorist.suggestion, lambda c: _terrorist(c) and terrorist.can_act(c)),
    "secret": Topic(terrorist.state_secret, _terrorist, "Correct my city and cards"),
    "drill": Topic(drills.drill, _may_drill, "Drills", timeless=True, then="drill"),
    "answer": Topic(drills.show_answer, _may_drill, timeless=True, then="drill"),
    "skip": Topic(drills.skip, _may_drill, timeless=True, then="drill"),
    "help": Topic(
        start.level_of_help,
        lambda c: _team(c) and not c.view.deck_only,
        "Level of help",
        timeless=True,
    ),
    "place": Topic(start.take_place, _placed, "Change my place", timeless=True),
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
