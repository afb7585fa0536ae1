"""A game's luck, as a sum whose mean is zero. Taking it out makes a match far less noisy."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Final

from advisor.dealer import Dealer
from advisor.rules.entries import Draw, EmergencyCard, Entry, Epidemic, Infect, Mutate, See
from advisor.rules.referee import apply
from advisor.rules.state import Layer, State, Step
from advisor.rules.status import awaiting
from search.analysis.apply_entries import DECIDING, opening
from search.analysis.evaluation import at_decision, mean_score, score_of
from search.kernel.lookahead.root import is_decision
from search.kernel.packing import pack

_SAMPLES: Final = 64
_SEEDS: Final = 1 << 51  # far from those of the deals and of the search
_CARDS: Final = (Draw, EmergencyCard, Epidemic, Infect, Mutate, See)


def luck_of(entries: Sequence[Entry], seed: int, weights: Path | None = None) -> float:
    """What each run of cards was worth beyond the mean of what could have come.

    The game must be one that the dealer shuffled with this seed.
    """
    return luck_after([0], entries, seed, weights)[0]


def luck_after(
    places: Sequence[int], entries: Sequence[Entry], seed: int, weights: Path | None = None
) -> tuple[float, ...]:
    """That of the entries from each of these places on."""
    lucks, first = {}, min(places, default=len(entries))
    for number, (place, start, end) in enumerate(_runs_of_cards(entries, Dealer(seed))):
        if place < first:
            continue
        sampling = _SAMPLES, _SEEDS + (seed << 10) + number, weights
        position = at_decision(end)
        is_due = not is_decision(position)
        worth = mean_score(end, position, *sampling) if is_due else score_of(position, weights)
        lucks[place] = worth - mean_score(start, pack(start), *sampling)
    return tuple(sum(luck for at, luck in lucks.items() if at >= place) for place in places)


def _runs_of_cards(entries: Sequence[Entry], dealer: Dealer) -> Iterator[tuple[int, State, State]]:
    """Each with its last card's place.

    A run ends where a sampled future would, or before anybody chooses anything.
    """
    state = after = opening(entries[:1])
    start = None
    for place, entry in enumerate(entries[1:], 1):
        before, state = after, apply(state, entry).state
        after = _with_hand_apart(state, dealer)
        is_card = isinstance(entry, _CARDS) and awaiting(before) not in DECIDING
        if start and not is_card:
            yield place - 1, start, before
        start = (start or before) if is_card else None
        if start and is_decision(at_decision(after)):
            yield place, start, after
            start = None


def _with_hand_apart(state: State, dealer: Dealer) -> State:
    """The Bio-Terrorist chooses which cards to keep, so a guess at them would bias the mean."""
    if state.turn.step is Step.SETUP or not (hand := dealer.terrorist_hand(state)):
        return state
    deck = (tuple(card for card in layer.cards if card not in hand) for layer in state.layers)
    layers = (*map(Layer, filter(None, deck)), Layer(hand, secret=len(hand)))
    paused = state.before_intensify and _with_hand_apart(state.before_intensify, dealer)
    return replace(state, layers=layers, before_intensify=paused)
