"""`go` and `route`."""

from collections.abc import Sequence
from dataclasses import replace

from rich.text import Text

from advisor import routes
from advisor.notation import Go
from advisor.rules.entries import Move
from advisor.rules.names import counted
from advisor.rules.pieces import City, Role
from advisor.rules.referee import apply
from advisor.rules.refusal import Refusal
from advisor.rules.state import Awaiting, State
from advisor.rules.status import awaiting
from tui.display.phrases import phrases
from tui.display.piece_style import PieceStyle
from tui.entry.intents import Entries
from tui.entry.picks import pick_city, pick_player
from tui.entry.questions import Choice, Dialogue, menu


def travel(state: State, go: Go, style: PieceStyle) -> Dialogue[Entries]:
    """Walks there. If that would spend a card, or the walks differ, the players choose."""
    try:
        return routes.go(state, go.city, go.via, go.pawn)
    except routes.WhichRoute as doubt:
        choices = _route_choices(sorted(doubt.options, key=lambda way: way.actions), state, style)
        return (yield from menu(f"Which way to {style.name(go.city)}?", choices))
    except Refusal:
        if go.via or awaiting(state) is not Awaiting.ACTION:
            raise
        return (yield from show_routes(state, go.city, go.pawn, style))


def ask_route(state: State, style: PieceStyle) -> Dialogue[Entries]:
    city = yield from pick_city("The ways to which city?", style)
    return (yield from route_for_whom(state, city, style))


def route_for_whom(state: State, city: City, style: PieceStyle) -> Dialogue[Entries]:
    away = [player for player in state.players if player.city != city] or [state.active]
    pawn = yield from pick_player("For which pawn?", style, away, state.active.role)
    return (yield from show_routes(state, city, pawn, style))


def show_routes(
    state: State, city: City, pawn: Role | None, style: PieceStyle
) -> Dialogue[Entries]:
    """Lists the ways. One that can be finished now is entered if it is chosen."""
    choices = _route_choices(routes.routes(state, city, pawn), state, style)
    leave: Choice[Entries] = Choice((), "Stay", route=choices[0].route if choices else ())
    prompt = (
        f"The ways to {style.name(city)}" if choices else f"No way to {style.name(city)} is open"
    )
    return (yield from menu(prompt, [leave, *choices]))


def _route_choices(
    ways: Sequence[routes.Route], state: State, style: PieceStyle
) -> list[Choice[Entries]]:
    acting = awaiting(state) is Awaiting.ACTION
    choices = []
    for way in ways:
        theirs = acting and way.mover is state.active.role
        now = not way.actions or (theirs and way.actions <= state.turn.actions_left)
        cost = Text(" ").join(style.card(card, clickable=False) for card in way.cards) or "no card"
        label = Text.assemble(counted(way.actions, "action"), ", ", cost, ": ")
        label.append(phrases(way.moves, style))
        choices.append(
            Choice(
                way.moves if now else (),
                label,
                note=_remark(way, state) if now else "not this turn",
                possible=now,
                route=_with_pawn(way),
            )
        )
    return choices


def _remark(way: routes.Route, state: State) -> str:
    after = state
    for move in way.moves:
        after = apply(after, move).state
    cleared = sum(state.cubes.values()) - sum(after.cubes.values())
    return f"removes {counted(cleared, 'cube')}" if cleared else ""


def _with_pawn(way: routes.Route) -> Entries:
    """The moves with their pawn named, so that the map starts them in the right city."""
    return tuple(
        replace(move, pawn=move.pawn or way.mover) if isinstance(move, Move) else move
        for move in way.moves
    )
