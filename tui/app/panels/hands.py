"""The players: where they stand, what they hold, and how near that is to each cure."""

from rich.text import Text
from textual.geometry import Size

from advisor.rules.names import counted
from advisor.rules.pieces import Card, Color, Disease
from advisor.rules.state import Player, State
from advisor.rules.status import cards_for_cure, hand_limit
from search.analysis.counting import of_color
from tui.app.piece_style import SHAPES, Look, by_color, picks, shorten
from tui.app.text_panel import flow, heading, spread
from tui.live.game import Sitting

_NAME_ROOMS = (99, 8, 6, 4)  # cards' names get shorter until every hand fits


def hands(sitting: Sitting, size: Size) -> list[Text]:
    state, look = sitting.state, sitting.look
    aside = Text("hidden · ^K shows", look.faint) if sitting.hands_hidden else None
    title = heading("Hands", look, size.width, aside)
    for room in _NAME_ROOMS:
        blocks = [_player(sitting, player, size.width, room) for player in state.players]
        if sum(map(len, blocks)) < size.height:
            gap = [Text()] * (sum(map(len, blocks)) + len(blocks) <= size.height)
            return [title, *(line for block in blocks for line in (*block, *gap))][: size.height]
    return [title, *(_one_line(sitting, player, size.width) for player in state.players)]


def _player(sitting: Sitting, player: Player, width: int, room: int) -> list[Text]:
    state, look = sitting.state, sitting.look
    name = _name(state, player, look).append(f" {look.name(player.city)}", look.faint)
    if sitting.hands_hidden:
        return [spread(name, Text(counted(len(player.hand), "card")), width)]
    cards = [look.card(card, room=room) for card in by_color(player.hand)]
    if player.stored:
        cards.append(Text.assemble(("stored:", look.faint), look.card(player.stored, room=room)))
    if player.samples:
        cards.append(Text.assemble(("samples:", look.faint), *map(look.cubes, player.samples)))
    if len(player.hand) >= hand_limit(player):
        cards.append(Text("full", look.warning))
    return [spread(name, _progress(state, player, look), width), *flow(cards, width, indent=2)]


def _one_line(sitting: Sitting, player: Player, width: int) -> Text:
    look = sitting.look
    if sitting.hands_hidden:
        return _player(sitting, player, width, 0)[0]
    room = (width - 2) // max(len(player.hand), 1) - 1
    cards = [
        look.card(card, room=room - 1) if room > 4 else _clipped(card, max(room, 1), look)
        for card in by_color(player.hand)
    ]
    return Text.assemble(look.pawn(player.role), " ", Text(" " * (room > 4)).join(cards))


def _clipped(card: Card, letters: int, look: Look) -> Text:
    return look.card(card)[: letters + 1]


def _name(state: State, player: Player, look: Look) -> Text:
    style = look.accent if player is state.active else look.strong
    name = shorten(look.who(player), 16)
    return Text.assemble(look.pawn(player.role), " ", (name, style + picks(player.role)))


def _progress(state: State, player: Player, look: Look) -> Text:
    """The two cures that the hand is nearest to."""
    parts = []
    for color in (c for c, stage in state.diseases.items() if stage is Disease.ACTIVE):
        held, needed = len(of_color(player.hand, color)), cards_for_cure(state, player, color)
        infected = any((card, color) in state.cubes for card in player.hand)
        if held and (color is not Color.PURPLE or infected):
            style = look.disease(color) if held < needed else look.chosen
            parts.append((needed - held, Text(f"{SHAPES[color]}{held}/{needed}", style)))
    return Text(" ").join(text for _, text in sorted(parts, key=lambda part: part[0])[:2])
