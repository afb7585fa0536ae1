"""Before the first turn: a game, a place at the table, and the level of help."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Final

from rich.text import Text

from advisor.record import Game
from advisor.rules.pieces import Challenge
from advisor.rules.refusal import Refusal
from tui.entry import deck_only
from tui.entry.calling import Effect, at_once
from tui.entry.help_level import choose_help
from tui.entry.picks import role_choice
from tui.entry.questions import Choice, Dialogue, confirm, menu
from tui.entry.setup import Start, choose_game, lay_out
from tui.live import saves
from tui.live.past_games import group_before
from tui.live.seating import Bystander, Post
from tui.live.setup import last_names, last_options, owned, remember
from tui.taps.context import TapContext, opened
from tui.words.refusals import OnPhones

_STARTS: Final = {
    Start.NEW: "set up the box, and follow it here",
    Start.JOIN: "describe the table as it is now",
    Start.DECK: "enter only the infection cards, and see the odds",
    Start.PRACTICE: "the advisor deals, so no box is needed",
}


def new_game(context: TapContext) -> Dialogue[Effect]:
    host, style = context.host, context.style
    going_on = host.live is not None and host.live.state.result is None
    if going_on and context.seating.locked:
        raise Refusal(OnPhones.LOCKED_GAME())
    guide = ["The game on the table stays saved on the laptop."] if going_on else []
    starts = [Choice(start, start.value, note=note) for start, note in _STARTS.items()]
    start = yield from menu("What do you play?", starts, guide=guide)
    last, names = last_options(host.settings), last_names(host.settings)
    if start is Start.DECK:
        return (yield from opened(context, (yield from deck_only.set_up())))
    level = group_before(None, host.settings).level()
    opening = yield from choose_game(
        start,
        last,
        names,
        style,
        level,
        owned=owned(host.settings),
        asks_help=host.settings.asks_help,
    )
    closed = host.settings.hide_hands or not (
        yield from confirm(
            "How do you hold your cards?",
            "Open: everybody sees every hand",
            "Closed: each sees only their own",
        )
    )
    hunted = Challenge.BIOTERRORIST in opening.options.challenges and start is not Start.PRACTICE
    opening = replace(opening, closed=closed, watched=closed and hunted)
    if start is not Start.PRACTICE:
        opening = yield from lay_out(start, opening, style, closed)

    def begin() -> None:
        host.adopt(remember(host.settings, opening))
        host.open_game(saves.in_library(Game()), opening)

    return begin


def take_place(context: TapContext) -> Dialogue[Effect]:
    post = yield from menu("Who are you?", list(_places(context)))
    return (yield from at_once(partial(context.seating.sit, context.phone, post)))


def _places(context: TapContext) -> Iterator[Choice[Post]]:
    state, style = context.view.state, context.style
    places: list[Choice[Post]] = [
        Choice(seat, role_choice(player.role, style, player.name).label)
        for seat, player in enumerate(state.players)
    ]
    if state.terrorist and not context.view.practice:
        label = Text.assemble(style.terrorist_pawn, " Bio-Terrorist")
        places.append(Choice(Bystander.TERRORIST, label))
    for place in places:
        mine, taken = place.value == context.phone.post, context.seating.is_taken(place.value)
        yield replace(place, note="you" if mine else "taken" if taken else "")
    yield Choice(Bystander.TABLE, "The whole table", note="one screen that enters for everybody")
    yield Choice(Bystander.WATCHER, "Just watching")


def level_of_help(context: TapContext) -> Dialogue[Effect]:
    host = context.host
    level = yield from choose_help(host.settings.help)
    return lambda: host.adopt(replace(host.settings, help=level))
