"""What is known of the two decks, and of the Bio-Terrorist."""

from rich.text import Text
from textual.geometry import Size

from advisor.rules.infection_deck import secret_cards
from advisor.rules.names import counted
from advisor.rules.pieces import Card
from advisor.rules.player_deck import deck_size, piles_left
from advisor.rules.state import Cover, State
from search.wording import percent
from tui.display.lines import flow, heading, wrap
from tui.display.piece_style import PieceStyle, by_color
from tui.live.settings import HelpLevel
from tui.live.view import GameView


def decks(view: GameView, style: PieceStyle, size: Size) -> list[Text]:
    state = view.state
    aside = Text(counted(deck_size(state), "player card"), style.faint)
    lines = [heading("Decks", style, size.width, aside)]
    if view.help is not HelpLevel.RECORD and view.in_play:
        lines += [*wrap(_window(state, style), size.width), *_terrorist(state, style, size.width)]
    stacks = _infection_stacks(view)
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


def _window(state: State, style: PieceStyle) -> Text:
    """When the next Epidemic can come."""
    piles, approximate = piles_left(state)
    safe = 0
    for pile in piles:
        if pile.has_epidemic:
            first, last = safe // 2 + 1, (safe + pile.size + 1) // 2
            when = (
                f"within {counted(last, 'draw')}" if first == 1 else f"in {first} to {last} draws"
            )
            when = "on the next draw" if last == 1 else when
            return Text.assemble(
                "Epidemic ",
                (when, style.warning if first == 1 else style.good),
                " or so" * approximate,
            )
        safe += pile.size
    return Text("No Epidemic is left", style.good)


def _infection_stacks(view: GameView) -> list[tuple[str, tuple[Card, ...]]]:
    """The known layers from the top, and then the discard pile. Single cards run together."""
    state = view.state
    stacks: list[tuple[str, tuple[Card, ...]]] = []
    ordered = False
    for layer in () if view.peek_hidden else state.layers[:-1]:
        single = len(layer.cards) == 1 and not layer.secret
        if single and ordered:
            stacks[-1] = (
                f"{'Then' if stacks[1:] else 'Top'}, in order:",
                stacks[-1][1] + layer.cards,
            )
        else:
            held = f", {layer.secret} with the terrorist" if layer.secret else ""
            stacks.append((f"{'Then' if stacks else 'Top'}{held}:", by_color(layer.cards)))
        ordered = single
    return [*stacks, ("Discards:", by_color(state.infection_discard))]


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
        "Strain:": tuple(sorted(state.strain_effects)),
    }
    return [
        line
        for name, cards in stacks.items()
        if cards
        for line in flow([Text(name, style.faint), *map(style.card, cards)], width, hang=2)
    ]
