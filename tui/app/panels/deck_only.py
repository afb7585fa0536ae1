"""The panels of a deck-only game."""

from collections.abc import Iterable
from itertools import zip_longest
from typing import Final

from rich.text import Text

from advisor.rules.deck_only.odds import DeckRisk
from advisor.rules.deck_only.state import DeckState
from advisor.rules.names import counted
from advisor.rules.pieces import Card
from tui.display import deck_only as wording
from tui.display.lines import flow, heading, spread, wrap
from tui.display.piece_style import PieceStyle, picks

_COLUMN: Final = 6
_FIGURES: Final = 4 * _COLUMN


def status(state: DeckState, style: PieceStyle) -> Text:
    stage, *facts = wording.standing(state)
    return Text.assemble(" ", (stage, style.accent), *(f"   {fact}" for fact in facts))


def odds(state: DeckState, risk: DeckRisk, style: PieceStyle, width: int) -> list[Text]:
    def row(names: list[Text], chances: Iterable[float | None]) -> list[Text]:
        figures = Text.assemble(
            *((wording.figure(p).rjust(_COLUMN), style.alarm(p or 0)) for p in chances)
        )
        lines = zip_longest(names, [figures], fillvalue=Text())
        return [spread(name, right, width) for name, right in lines]

    spans = (counted(risk.step.cards, "card"), counted(risk.round.turns, "turn"))
    top = "".join(span.rjust(2 * _COLUMN) for span in spans)
    columns = "".join(title.rjust(_COLUMN) for title in ("no", "yes") * 2)
    lines = [
        spread(Text("Chance to be drawn", style.strong), Text(top, style.strong), width),
        spread(Text(), Text(f"With an Epidemic?{columns}", style.faint), width),
    ]
    if state.flagged:
        lines += row([Text("Any flagged outbreak", style.danger)], wording.outbreaks(risk))
    for cards, figures in wording.rows(state, risk):
        labels = [_label(state, card, style) for card in cards]
        lines.append(Text("╌" * width, style.line))
        lines += row(flow(labels, max(width - _FIGURES - 1, 8)), figures)
    return lines


def layers(state: DeckState, risk: DeckRisk, style: PieceStyle, width: int) -> list[Text]:
    lines = [heading("Risk", style, width)]
    for sentence in (
        wording.epidemic_sentence(state, risk),
        wording.outbreak_sentence(state, risk),
    ):
        lines += wrap(sentence, width)
    if state.flagged:
        lines += wrap(Text(wording.LEFT_OUT, style.faint), width)
    lines.append(heading("The deck, from the top", style, width))
    for pile in wording.piles(state):
        lines += wrap(Text(pile.title, style.strong), width)
        if len(pile.cards) <= wording.LONGEST_LISTED:
            labels = (_label(state, card, style, copies) for card, copies in pile.cards)
            lines += flow(labels, width, indent=1)
    return lines


def _label(state: DeckState, card: Card, style: PieceStyle, copies: int = 1) -> Text:
    label = wording.city_label(state, card, style, copies)
    label.stylize(picks(card))
    return label
