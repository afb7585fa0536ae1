"""A deck-only game in sentences."""

from collections.abc import Iterable
from itertools import groupby

from advisor.rules.deck_only import odds
from advisor.rules.deck_only.odds import Horizon, Odds
from advisor.rules.deck_only.state import DeckState, name_in
from advisor.rules.names import counted
from advisor.rules.pieces import Card
from advisor.words import percent
from tui.display import deck_only as wording


def prompt(state: DeckState) -> str:
    return f"Next: {wording.due(state)}."


def position_text(state: DeckState) -> str:
    lines = [f"{wording.describe(state.options)}.", ". ".join(wording.standing(state)) + "."]
    for pile in wording.piles(state):
        cards = (name_in(state, card) + f" x{n}" * (n > 1) for card, n in pile.cards)
        lines.append(f"{pile.title}: {', '.join(cards)}." if pile.cards else f"{pile.title}.")
    if state.flagged:
        lines.append(f"Flagged as holding three cubes: {_names(state, sorted(state.flagged))}.")
    return "\n".join([*lines, prompt(state)])


def risk_text(state: DeckState, cards: int | None) -> str:
    if cards is not None:
        title = f"The next {counted(cards, 'card')}, if no Epidemic comes"
        lines = _chances(state, title, odds.next_cards(state, cards))
    else:
        risk = odds.risk(state)
        lines = [wording.epidemic_sentence(state, risk), wording.outbreak_sentence(state, risk)]
        step = "Rest of this step" if state.turned else "Next step"
        step = step if state.turn_number else "Rest of the set-up"
        lines += _horizon(state, step, counted(risk.step.cards, "card"), risk.step)
        lines += _horizon(state, "Next round", counted(risk.round.turns, "turn"), risk.round)
    return "\n".join([*lines, *[wording.LEFT_OUT] * bool(state.flagged)])


def _horizon(state: DeckState, name: str, span: str, horizon: Horizon) -> list[str]:
    if horizon.struck is None:
        return _chances(state, f"{name}, {span}", horizon.calm)
    calm = _chances(state, f"{name}, {span}, without an Epidemic", horizon.calm)
    return calm + _chances(state, f"{name}, {wording.WITH_EPIDEMIC}", horizon.struck)


def _chances(state: DeckState, title: str, chances: Odds) -> list[str]:
    drawn = chances.drawn
    likely = sorted(filter(drawn.get, drawn), key=lambda card: -drawn[card])
    lines = [f"{title}:"]
    for figure, cards in groupby(likely, lambda card: percent(drawn[card])):
        lines.append(f"  {figure}: {_names(state, cards)}.")
    if not likely:
        lines.append("  No card is turned.")
    if state.flagged:
        lines.append(f"  Outbreak in a flagged city: {percent(chances.outbreak)}.")
    return lines


def _names(state: DeckState, cards: Iterable[Card]) -> str:
    return ", ".join(name_in(state, card) for card in cards)
