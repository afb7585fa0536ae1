"""Asking for a city, a card, a player or a colour."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from rich.text import Text

from advisor.rules.board import CITIES
from advisor.rules.entries import Entry
from advisor.rules.pieces import EPIDEMIC, MUTATION, UNANNOUNCED, Card, City, Color, Role
from advisor.rules.state import InfectionDeck, Player, State
from tui.display.piece_style import PieceStyle
from tui.entry.questions import Choice, Dialogue, Question, ask

E = TypeVar("E", bound=Entry)


def card_choice(card: Card, style: PieceStyle) -> Choice[Card]:
    if card == UNANNOUNCED:
        return Choice(card, "? not announced", (card,))
    if card in (EPIDEMIC, MUTATION):
        return Choice(card, Text.assemble((style.name(card), style.danger)), (card,))
    return Choice(card, style.card(card, clickable=False), (card,))


def card_choices(
    style: PieceStyle, possible: Iterable[Card], others: Iterable[Card] = (), why_not: str = ""
) -> list[Choice[Card]]:
    """The possible cards, then the others: a table can always turn up a surprise."""
    first = dict.fromkeys(possible)
    return [card_choice(card, style) for card in first] + [
        replace(card_choice(card, style), possible=False, note=why_not)
        for card in others
        if card not in first
    ]


def by_name(cards: Iterable[Card], style: PieceStyle) -> list[Card]:
    return sorted(cards, key=style.name)


def pick_city(
    prompt: str, style: PieceStyle, likely: Iterable[City] = CITIES, default: City | None = None
) -> Dialogue[City]:
    choices = card_choices(style, likely, CITIES)
    return ask(Question(prompt, choices, card_choice(default, style) if default else None))


def pick_card(prompt: str, style: PieceStyle, cards: Iterable[Card]) -> Dialogue[Card]:
    return ask(Question(prompt, card_choices(style, cards)))


def role_choice(role: Role, style: PieceStyle, name: str | None = None) -> Choice[Role]:
    name = name or dict(style.players).get(role)
    label = Text.assemble(style.pawn(role), " ", style.term(role), f" ({name})" if name else "")
    return Choice(role, label, (role, name) if name else (role,))


def pick_player(
    prompt: str, style: PieceStyle, players: Sequence[Player], default: Role | None = None
) -> Dialogue[Role]:
    if len(players) == 1:
        return players[0].role
    choices = [role_choice(player.role, style, player.name) for player in players]
    first = next((choice for choice in choices if choice.value is default), None)
    return (yield from ask(Question(prompt, choices, first)))


def color_choice(color: Color, style: PieceStyle) -> Choice[Color]:
    return Choice(color, Text.assemble(style.cubes(color), (color, style.disease(color))), (color,))


def pick_color(prompt: str, style: PieceStyle, colors: Iterable[Color]) -> Dialogue[Color]:
    return ask(Question(prompt, [color_choice(color, style) for color in colors]))


def pick_many(
    prompt: str, style: PieceStyle, among: Collection[Card], start: Iterable[Card] = ()
) -> Dialogue[tuple[Card, ...]]:
    """A list to edit: naming a card adds it, or takes it off if it is there. `?` can repeat."""
    held = list(start)
    while True:
        choices: list[Choice[Card | None]] = [
            replace(card_choice(card, style), note="take off", ticked=True) for card in held
        ]
        choices += [card_choice(card, style) for card in by_name(among, style) if card not in held]
        if held:
            choices.append(Choice("", "clear the list", ("clear",), minor=True))
        if UNANNOUNCED in held:
            choices.insert(0, replace(card_choice(UNANNOUNCED, style), value="??", note="one more"))
        so_far = Text(" ").join(style.card(card) for card in held) or Text("nothing")
        guide = [Text.assemble((f"Listed ({len(held)}): ", style.faint), so_far)]
        question = Question(prompt, choices, Choice(None, "done"), guide=guide, several=True)
        card = yield from ask(replace(question, quiet=True))
        if card is None:
            return tuple(held)
        if not card:
            held = []
        elif card in held:
            held.remove(card)
        else:
            held.append(UNANNOUNCED if card == "??" else card)


def turnable(state: InfectionDeck, taken: Sequence[Card] = (), bottom: bool = False) -> list[Card]:
    """The infection cards that can come next, after those `taken` in the same entry."""
    waiting = list(taken)
    for layer in reversed(state.layers) if bottom else state.layers:
        cards = list(layer.cards)
        for card in list(waiting):
            if card in cards and len(cards) > layer.secret:
                cards.remove(card)
                waiting.remove(card)
        if len(cards) > layer.secret:
            return cards
    return list(state.infection_discard)  # an empty deck is made anew from its discards


def infection_choices(
    state: State, style: PieceStyle, taken: Sequence[Card] = (), bottom: bool = False
) -> list[Choice[Card]]:
    possible = by_name(turnable(state, taken, bottom), style)
    anywhere = {card for layer in state.layers for card in layer.cards} | {*state.infection_discard}
    others = by_name(anywhere | set(CITIES), style)
    return card_choices(style, possible, others, f"not at the {'bottom' if bottom else 'top'}")


def narrowed(entries: Sequence[E], style: PieceStyle, **prompts: str) -> Dialogue[E]:
    """Asks for each of these fields in turn, where the entries that are left differ in it."""
    for field, prompt in prompts.items():
        values = list(dict.fromkeys(getattr(entry, field) for entry in entries))
        if len(values) > 1:
            choices = [_choice_of(value, style) for value in values]
            nobody = next((choice for choice in choices if choice.value is None), None)
            value = yield from ask(Question(prompt, choices, nobody))
            entries = [entry for entry in entries if getattr(entry, field) == value]
    return entries[0]


def _choice_of(value: str | None, style: PieceStyle) -> Choice[str | None]:
    if isinstance(value, Role):
        return role_choice(value, style)
    if isinstance(value, Color):
        return color_choice(value, style)
    return card_choice(value, style) if value else Choice(None, "none")
