"""The players: where they stand, what they hold, and how near that is to each cure."""

from rich.text import Text
from textual.geometry import Size

from advisor.rules.names import counted
from advisor.rules.pieces import Card
from advisor.rules.state import Player, State
from advisor.rules.status import hand_limit
from tui.display.facts import (
    nearest_cures,
)
from tui.display.lines import flow, heading, spread
from tui.display.piece_style import PieceStyle, by_color, picks, shorten
from tui.live.view import GameView

_NAME_ROOMS = (99, 8, 6, 4)  # cards' names get shorter until every hand fits


def hands(view: GameView, style: PieceStyle, size: Size) -> list[Text]:
    state = view.state
    aside = Text("hidden · ^K shows", style.faint) if view.hands_hidden else None
    title = heading("Hands", style, size.width, aside)
    for room in _NAME_ROOMS:
        blocks = [_player(view, style, player, size.width, room) for player in state.players]
        if sum(map(len, blocks)) < size.height:
            gap = [Text()] * (sum(map(len, blocks)) + len(blocks) <= size.height)
            return [title, *(line for block in blocks for line in (*block, *gap))][: size.height]
    for room in _NAME_ROOMS if not view.hands_hidden else ():
        lines = [line for p in state.players for line in _compact(style, p, size.width, room)]
        if len(lines) < size.height:
            return [title, *lines]
    return [title, *(_one_line(view, style, player, size.width) for player in state.players)]


def legible_height(view: GameView, style: PieceStyle, width: int) -> int:
    """With less, the cards' names are clipped to a few letters."""
    return 1 + sum(len(_compact(style, p, width, _NAME_ROOMS[-1])) for p in view.state.players)


def _player(view: GameView, style: PieceStyle, player: Player, width: int, room: int) -> list[Text]:
    state = view.state
    name = _name(state, player, style).append(f" {style.name(player.city)}", style.faint)
    if view.hands_hidden:
        return [spread(name, Text(counted(len(player.hand), "card")), width)]
    cards = _holdings(style, player, room)
    if len(player.hand) >= hand_limit(state, player):
        cards.append(Text("full", style.warning))
    return [spread(name, nearest_cures(state, player, style), width), *flow(cards, width, indent=2)]


def _holdings(style: PieceStyle, player: Player, room: int) -> list[Text]:
    cards = [style.card(card, room=room) for card in by_color(player.hand)]
    if player.stored:
        cards.append(Text.assemble(("stored:", style.faint), style.card(player.stored, room=room)))
    if player.samples:
        cards.append(Text.assemble(("samples:", style.faint), *map(style.cubes, player.samples)))
    return cards


def _compact(style: PieceStyle, player: Player, width: int, room: int) -> list[Text]:
    return flow([style.pawn(player.role), *_holdings(style, player, room)], width, hang=2)


def _one_line(view: GameView, style: PieceStyle, player: Player, width: int) -> Text:
    if view.hands_hidden:
        return _player(view, style, player, width, 0)[0]
    room = (width - 2) // max(len(player.hand), 1) - 1
    cards = [
        style.card(card, room=room - 1) if room > 4 else _clipped(card, max(room, 1), style)
        for card in by_color(player.hand)
    ]
    return Text.assemble(style.pawn(player.role), " ", Text(" " * (room > 4)).join(cards))


def _clipped(card: Card, letters: int, style: PieceStyle) -> Text:
    return style.card(card)[: letters + 1]


def _name(state: State, player: Player, style: PieceStyle) -> Text:
    ink = style.accent if player is state.active else style.strong
    name = shorten(style.who(player), 16)
    return Text.assemble(style.pawn(player.role), " ", (name, ink + picks(player.role)))
