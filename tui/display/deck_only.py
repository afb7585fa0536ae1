"""What every front end says about a deck-only game."""

from collections import Counter
from collections.abc import Iterable
from typing import Final, NamedTuple, TypeAlias

from rich.text import Text

from advisor.notation.names import local_name
from advisor.rules.board import CITIES
from advisor.rules.deck_only import odds
from advisor.rules.deck_only.odds import DeckRisk, Odds
from advisor.rules.deck_only.state import DeckOptions, DeckState
from advisor.rules.names import counted
from advisor.rules.pieces import Card
from advisor.words import percent
from tui.display.piece_style import SHAPES, PieceStyle
from tui.display.recap import recap_parts
from tui.display.story import narrated
from tui.live.view import GameView

LEFT_OUT: Final = (
    "The outbreak figure counts only the flagged cities, drawn or hit by an Epidemic. It leaves "
    "out cities that reach three cubes meanwhile (an Epidemic's too), chains, treating, "
    "eradicated diseases and roles that prevent cubes."
)
NO_FLAGS: Final = "Flag the cities that hold three cubes, to see the chance of an outbreak."
WITH_EPIDEMIC: Final = "with one Epidemic, in the next draw"
LONGEST_LISTED: Final = 24  # a larger group of cities is the rest of the deck

Chances: TypeAlias = tuple[float | None, ...]


class Pile(NamedTuple):
    title: str
    cards: tuple[tuple[Card, int], ...]  # each with its copies


def describe(options: DeckOptions) -> str:
    players = [counted(options.players, "player")] * bool(options.players)
    epidemics = [counted(options.epidemics, "Epidemic")] * bool(options.epidemics)
    return ", ".join(["Infection deck only", *players, *epidemics])


def city_name(state: DeckState, card: Card, language: str = "en") -> str:
    own = state.own_cities.get(card)
    return own.name if own and card not in CITIES else local_name(card, language)


def stage(state: DeckState) -> str:
    return f"Turn {state.turn_number}" if state.turn_number else "Set-up"


def due(state: DeckState) -> str:
    """What the table enters next."""
    if not state.turn_number:
        return f"set-up card {state.turned + 1} of {state.options.setup}"
    card = f"infection card {state.turned + 1} of {state.turned + state.cards_due}"
    return card if state.past_draw else f"{card}, or an Epidemic"


def standing(state: DeckState) -> list[str]:
    """Short facts for a status line."""
    total = f" of {state.options.epidemics}" * bool(state.options.epidemics)
    facts = [stage(state), f"Rate {state.rate}", f"Epidemics {state.epidemics}{total}"]
    if (cards := odds.player_cards_left(state)) is not None:
        facts.append(f"Player deck {cards}")
    name = state.deck_name or "Deck"
    return [*facts, f"{name}: {counted(state.contents.total(), 'card')}"]


def piles(state: DeckState) -> list[Pile]:
    """The layers, top first, and then the cards outside the deck. Known cards stand together."""

    def pile(title: str, cards: Iterable[Card]) -> Pile:
        copies = Counter(cards)
        return Pile(f"{title}, {counted(copies.total(), 'card')}", tuple(copies.items()))

    found: list[Pile] = []
    known: list[Card] = []
    depth = 0
    for layer in (*state.layers, None):
        if layer and len(layer.cards) == 1:
            known += layer.cards
            continue
        for cards, ordered in ((known, True), (layer.cards if layer else (), False)):
            if cards:
                span = f"Cards {depth + 1} to {depth + len(cards)}"
                title = f"{span}, in {'this' if ordered else 'any'} order"
                copies = [(card, 1) for card in cards] if ordered else Counter(cards).items()
                found.append(Pile(title if len(cards) > 1 else f"Card {depth + 1}", tuple(copies)))
                depth += len(cards)
        known = []
    found.append(pile("Discard pile", state.infection_discard))
    if state.infection_removed:
        found.append(pile("Out of this game", state.infection_removed))
    return found


def epidemic_sentence(state: DeckState, risk: DeckRisk) -> str:
    options = state.options
    if not (options.players and options.epidemics):
        return "The chance of an Epidemic needs the number of players and of Epidemics."
    if state.epidemics >= options.epidemics:
        return "No Epidemic is left."
    if risk.next_draw is None or risk.round.epidemic is None:
        return "By the count of turns, the player deck has run out. `set turn N` corrects it."
    about = "about " * risk.approximate
    text = f"Epidemic: {about}{percent(risk.next_draw)} in the next draw, "
    text += f"{about}{percent(risk.round.epidemic)} in the round."
    doubt = " The Epidemics so far do not fit the count of turns: `set turn N` corrects it."
    return text + doubt * risk.approximate


def outbreak_sentence(state: DeckState, risk: DeckRisk) -> str:
    if not state.flagged:
        return NO_FLAGS
    step, whole = (horizon.overall or horizon.calm for horizon in (risk.step, risk.round))
    given = ", allowing for Epidemics" if risk.round.overall else ", if no Epidemic comes"
    given *= risk.round.struck is not None
    return (
        f"Outbreak in a flagged city: {percent(step.outbreak)} in the step, "
        f"{percent(whole.outbreak)} in the round{given}."
    )


def _columns(risk: DeckRisk) -> tuple[Odds | None, ...]:
    """The step without and with an Epidemic, and then the round."""
    return risk.step.calm, risk.step.struck, risk.round.calm, risk.round.struck


def outbreaks(risk: DeckRisk) -> Chances:
    return tuple(column.outbreak if column else None for column in _columns(risk))


def rows(state: DeckState, risk: DeckRisk) -> list[tuple[list[Card], Chances]]:
    """The cities that are still in the game, the likeliest first. Equal odds share a row."""
    groups: dict[Chances, list[Card]] = {}
    in_play = state.contents - Counter(state.infection_removed)
    for card in sorted(in_play, key=lambda card: (card not in state.flagged, card)):
        chances = tuple(column.drawn[card] if column else None for column in _columns(risk))
        groups.setdefault(chances, []).append(card)

    def urgency(chances: Chances) -> tuple[bool, list[float]]:
        # The cards at the bottom come last, after the discards that an Epidemic would bring back.
        many = len(groups[chances]) > LONGEST_LISTED
        return many, [-(chances[column] or 0) for column in (0, 2, 1, 3)]

    return [(groups[chances], chances) for chances in sorted(groups, key=urgency)]


def city_label(state: DeckState, card: Card, style: PieceStyle, copies: int = 1) -> Text:
    color = state.color_of(card)
    name = SHAPES[color] + city_name(state, card, style.language) + f" ×{copies}" * (copies > 1)
    return Text.assemble(
        (name, style.disease(color)), (" !!!" * (card in state.flagged), style.danger)
    )


def news(view: GameView, style: PieceStyle) -> list[Text]:
    """What the last change did, and what needs attention."""
    notes = [note for step in view.steps[-max(min(view.added, 2), 1) :] for note in step.notes]
    lines = [narrated(note, style) for note in notes]
    if view.recap:
        lines = recap_parts(view.recap, view.position, style)
    if view.deck_only and not view.deck_only.contents:
        lines = [Text("The deck is empty. Edit it to add its cards.", style.warning)]
    if count := len(view.conflicts):
        fit = "An earlier entry no longer fits" if count == 1 else f"{count} entries no longer fit"
        lines.insert(0, Text(f"{fit}: see the history.", style.danger))
    return lines


def figure(chance: float | None) -> str:
    """For a narrow column. Only what is certain is 0% or 100%."""
    return "–" if chance is None else percent(chance, short=True)
