"""Any line of the notation, shown in full before it is taken, and the ways to go on with it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from advisor.notation import Go, NotationError, parse, parse_steps
from advisor.notation.completion import complete
from advisor.notation.tokens import fold
from advisor.notation.vocabulary import SMALL_WORDS
from advisor.routes import as_moves
from advisor.rules.entries import Entry, NewGame
from advisor.rules.referee import apply
from advisor.rules.refusal import Refusal
from advisor.rules.state import State
from tui.display.phrases import phrase, phrases
from tui.display.piece_style import PieceStyle
from tui.entry.intents import Entries, Option
from tui.entry.questions import Choice, Reading
from tui.entry.travel import show_routes, travel
from tui.words.refusals import OnCommands

T = TypeVar("T")


def refused(error: Exception, style: PieceStyle, read: Callable[[str], Reading[T]]) -> Reading[T]:
    """The reason, and what `read` makes of the line that the error offers."""
    line = error.offer if isinstance(error, NotationError) else None
    meant = (c for c in (read(line).choices if line else ()) if c.fill is None)
    offer = next(meant, None)
    return Reading((), style.say(error), offer and replace(offer, terms=(line or "",)))


def within_the_game(entry: Entry) -> Entry:
    if isinstance(entry, NewGame):
        raise Refusal(OnCommands.SECOND_GAME())
    return entry


def read_entry(state: State | None, style: PieceStyle, text: str) -> Reading[Entry]:
    fills = _fills(state, style, text)
    try:
        entry = parse(text, state, style.language)
    except NotationError as error:
        return replace(refused(error, style, partial(read_entry, state, style)), choices=fills)
    return Reading([Choice(entry, phrase(entry, style), route=(entry,)), *fills])


def read_line(state: State, style: PieceStyle, text: str) -> Reading[Option]:
    """At the table, `go` can ask which way, and `route` is read like it."""
    verb, _, rest = text.strip().partition(" ")
    asks_route = verb.casefold() == "route" and bool(rest)
    line = f"go {rest}" if asks_route else text
    fills = _fills(state, style, line, verb if asks_route else "")
    try:
        steps = _steps(state, style, line)
    except (NotationError, Refusal) as error:
        reading = refused(error, style, partial(read_line, state, style))
        return replace(reading, choices=fills, offer=None if asks_route else reading.offer)
    choice: Choice[Option]
    match steps:
        case (Go(city, _, pawn),) if asks_route:
            ways = partial(show_routes, state, city, pawn, style)
            choice = Choice(ways, f"the ways to {style.name(city)}")
        case _ if asks_route:
            return Reading(fills, "Say where to, as in: route CITY pawn=ROLE")
        case (Go() as go,):
            choice = Choice(partial(travel, state, go, style), phrase(go, style))
        case _:
            choice = Choice(steps, phrases(steps, style), route=steps)
    return Reading([choice, *fills])


def _fills(state: State | None, style: PieceStyle, text: str, go: str = "") -> list[Choice[Any]]:
    """The ways to go on with the line, with `go` in the place of that verb. They have no value."""
    completion = complete(text, state, style.language)
    names = [fold(player.name or "") for player in (state.board.players if state else ())]
    if completion.start and fold(text[completion.start :]) in (*SMALL_WORDS, *filter(None, names)):
        return []  # `mia no` must not become New York
    lines = ((text[: completion.start] + each.word, each) for each in completion.candidates)
    return [
        Choice(None, each.label, possible=each.possible, fill=f"{go}{line[2 * bool(go) :]} ")
        for line, each in lines
        if line != text.strip()
    ]


def _steps(state: State, style: PieceStyle, text: str) -> Entries:
    """One entry as it was read, for the referee to judge; or several, which it has passed."""
    read: list[Entry] = []
    steps: list[Entry] = []
    played = 0

    def position() -> State:
        nonlocal state, played
        for entry in read[played:]:
            for move in as_moves(state, entry):
                state, resolved, _ = apply(state, move)
                steps.append(resolved)
            played += 1
        return state

    for entry in parse_steps(text, position, style.language):
        read.append(within_the_game(entry))
    if len(read) > 1:
        position()
    return tuple(steps if len(read) > 1 else read)
