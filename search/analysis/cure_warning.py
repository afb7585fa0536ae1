"""The warning before a move that would cost the team a cure."""

from advisor.rules.entries import (
    Build,
    Cure,
    Discard,
    Entry,
    Move,
    Play,
    Quarantine,
    Treat,
    unforced,
)
from advisor.rules.referee import apply
from advisor.rules.refusal import Refusal
from advisor.rules.state import State
from advisor.words import Fact
from search.analysis.counting import count_color, of_color, uncured, why_impossible
from search.words.team import Count


def warning(state: State, entry: Entry) -> Fact | None:
    """What to say before `entry` is taken, if it would make a cure impossible."""
    decision = unforced(entry)
    if not isinstance(decision, Discard | Move | Build | Cure | Play | Treat | Quarantine):
        return None
    try:
        after = apply(state, entry).state
    except Refusal:
        return None
    for color in uncured(after) if after.result is None else ():
        left = count_color(after, color)
        if left.spare < 0 <= count_color(state, color).spare:
            lost = [card for card in after.player_discard if card not in state.player_discard]
            why = why_impossible(after, left)
            return Count.WOULD_BE_LOST(cards=of_color(lost, color) or lost, why=why).on(state)
    return None
