"""A deck-only game by taps."""

from dataclasses import replace

from advisor.record import Game
from advisor.rules.deck_only.state import DeckState
from advisor.rules.refusal import Refusal
from tui.entry import deck_only as asking
from tui.entry.questions import Dialogue, Question, ask
from tui.live import saves
from tui.live.setup import GameSetup
from tui.taps.context import TapContext, at_once, entering
from tui.taps.menus import Aside, Effect


def tracked(context: TapContext) -> DeckState | None:
    state = context.view.state if context.host.live else None
    return state if isinstance(state, DeckState) else None


def now(context: TapContext, state: DeckState) -> Dialogue[Effect]:
    style, in_set_up = context.style, not state.turn_number
    question = asking.card_question(state, style)
    asides = [Aside(choice.value, choice.label) for choice in asking.other_choices(state, style)]
    epidemic = asking.epidemic_choice(state, style)
    choices = [*question.choices, *asides, *[replace(epidemic, minor=True)] * in_set_up]
    default = None if in_set_up else epidemic
    option = yield from ask(replace(question, choices=choices, default=default, read=None))
    return (yield from entering(context, (yield from asking.entries_of(option))))


def typed(context: TapContext) -> Dialogue[Effect]:
    read = asking.card_question(_state(context), context.style).read
    guide = ["Any line that the app takes, such as: deck add lima 2"]
    option = yield from ask(Question("Type a line", read=read, guide=guide))
    return (yield from entering(context, (yield from asking.entries_of(option))))


def new_game(context: TapContext) -> Dialogue[Effect]:
    return (yield from _open(context, (yield from asking.set_up())))


def catch_up(context: TapContext) -> Dialogue[Effect]:
    state, settings = _state(context), context.host.settings
    return (yield from _open(context, (yield from asking.catch_up(state, settings, context.style))))


def _state(context: TapContext) -> DeckState:
    if (state := tracked(context)) is None:
        raise Refusal("This game has a board.")
    return state


def _open(context: TapContext, opening: GameSetup) -> Dialogue[Effect]:
    return at_once(lambda: context.host.open_game(saves.in_library(Game()), opening))
