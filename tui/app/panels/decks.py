"""What is known of the two decks, and of the Bio-Terrorist."""

from rich.text import Text
from textual.geometry import Size

from advisor.rules.infection_deck import secret_cards
from advisor.rules.names import counted
from advisor.rules.pieces import Card
from advisor.rules.player_deck import deck_size
from advisor.rules.state import Cover, State
from advisor.words import percent
from tui.display.facts import (
    epidemic_window,
    in_force,
    infection_stacks,
)
from tui.display.lines import flow, heading, wrap
from tui.display.piece_style import PieceStyle, by_color
from tui.live.settings import HelpLevel
from tui.live.view import GameView


def decks(view: GameView, style: PieceStyle, size: Size) -> list[Text]:
    state = view.state
    aside = Text(counted(deck_size(state), "player card"), style.faint)
    lines = [heading("Decks", style, size.width, aside)]
    if view.help is not HelpLevel.RECORD and view.in_play:
        lines += [
            *wrap(epidemic_window(state, style), size.width),
            *_terrorist(state, style, size.width),
        ]
    if state.player_top:
        known = [Text("Next player cards:", style.faint), *map(style.card, state.player_top)]
        lines += flow(known, size.width, hang=2)
    stacks = [(f"{name}:", cards) for name, cards in infection_stacks(view)]
    spelt = [
        line
        for name, cards in stacks
        for line in flow([Text(name, style.faint), *map(style.card, cards)], size.width, hang=2)
    ]
    if len(lines) + len(spelt) <= size.height or size.height > 12:
        return [*lines, *spelt, *_the_rest(state, style, size.width)]
    named = [
        line
        for name, cards in stacks[:1]
        for line in flow(
            [Text(name, style.faint), *(style.card(c, room=6) for c in cards)], size.width
        )
    ]
    if len(lines) + len(named) < size.height:
        lines, stacks = [*lines, *named], stacks[1:]
    signs = [
        Text.assemble((f"{name} ", style.faint), _signs(cards, style)) for name, cards in stacks
    ]
    return [*lines, *flow(signs, size.width)]


def _signs(cards: tuple[Card, ...], style: PieceStyle) -> Text:
    return Text.assemble(*(style.card(card)[:1] for card in cards)) or Text("none")


def _terrorist(state: State, style: PieceStyle, width: int) -> list[Text]:
    terrorist = state.terrorist
    if terrorist is None or terrorist.cover is Cover.OUT:
        return []
    parts = [Text.assemble(style.terrorist_pawn, f" {counted(secret_cards(state), 'card')},")]
    likely = sorted(terrorist.whereabouts.items(), key=lambda item: (-item[1], item[0]))[:3]
    if terrorist.cover is not Cover.HIDDEN:
        parts.append(Text(f"{terrorist.cover} in {style.name(terrorist.city or '')}"))
    elif likely and likely[0][1] >= 0.06:
        parts += [Text.assemble(style.card(city), f" {percent(chance)}") for city, chance in likely]
    else:
        parts.append(Text("could be anywhere"))
    return flow(parts, width, hang=2)


def _the_rest(state: State, style: PieceStyle, width: int) -> list[Text]:
    stacks = {
        "Out of the game:": (*state.infection_removed, *state.player_removed),
        "Player discards:": by_color(state.player_discard),
        "In force:": tuple(in_force(state)),
        "Strain:": tuple(sorted(state.strain_effects)),
    }
    return [
        line
        for name, cards in stacks.items()
        if cards
        for line in flow([Text(name, style.faint), *map(style.card, cards)], width, hang=2)
    ]
