"""Before the first turn: a game, a place at the table, and the level of help."""

from dataclasses import replace
from typing import Final

from advisor.record import Game
from advisor.rules.entries import Seat
from advisor.rules.pieces import Challenge
from advisor.rules.refusal import Refusal
from tui.entry import deck_only
from tui.entry.calling import Effect
from tui.entry.help_level import choose_help
from tui.entry.questions import Choice, Dialogue, confirm, menu
from tui.entry.setup import Start, choose_game, lay_out
from tui.live import saves
from tui.live.past_games import group_before
from tui.live.seating import Carry
from tui.live.setup import GameSetup, last_names, last_options, owned, remember
from tui.live.visibility import WATCHED, plays_closed
from tui.taps.context import TapContext, opened
from tui.words.refusals import OnPhones

_STARTS: Final = {
    Start.NEW: "set up the box, and follow it here",
    Start.JOIN: "describe the table as it is now",
    Start.DECK: "enter only the infection cards, and see the odds",
    Start.PRACTICE: "the advisor deals, so no box is needed",
}


def new_game(context: TapContext) -> Dialogue[Effect]:
    host, style = context.host, context.style.at(None)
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


def next_game(context: TapContext) -> Dialogue[Effect]:
    """The same players, boxes and rules. Every phone keeps its place."""
    host, live = context.host, context.live
    state, meta = live.state, live.game.meta
    seats = tuple(Seat(player.role, (), player.name) for player in state.players)
    opening = GameSetup(
        replace(state.options, piles=None),
        len(seats),
        watched=WATCHED in meta,
        closed=plays_closed(live.game, host.settings),
        seats=seats if any(seat.name for seat in seats) or not live.practice else (),
        level=group_before(None, host.settings).level(),
    )
    if not live.practice:
        opening = yield from lay_out(Start.NEW, opening, context.style, opening.closed)

    def begin() -> None:
        game = saves.in_library(Game())
        context.seating.move_to(game.path, Carry.SEATS)
        host.open_game(game, opening)

    return begin


def level_of_help(context: TapContext) -> Dialogue[Effect]:
    host = context.host
    level = yield from choose_help(host.settings.help)
    return lambda: host.adopt(replace(host.settings, help=level))
