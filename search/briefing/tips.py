"""Event advice ahead of time. Tables turn their cards first and type later.

So the search is asked now what it would play after each of a few sampled draws.

It tries up to six draws with an Epidemic and six without. A tip needs the event to be played in
half of them and to gain half a point. From 30% of them, it says that the event may be worth it.
"""

import random
import time
from collections.abc import Iterator
from typing import Final

from advisor.rules.board import CITIES
from advisor.rules.brink.virulent import unseen_effects
from advisor.rules.drawing import cards_to_draw
from advisor.rules.entries import Draw, Entry, Epidemic, Play
from advisor.rules.pieces import EPIDEMIC, Challenge, Event
from advisor.rules.player_deck import epidemics_possible, unseen_cards
from advisor.rules.powers import roles_with
from advisor.rules.referee import apply
from advisor.rules.refusal import Refusal
from advisor.rules.state import Awaiting, State, Step
from advisor.rules.status import awaiting
from search.analysis.apply_entries import after, turn_has_passed
from search.analysis.defences import GUARDING, TIMED, defences
from search.briefing.parts import Tip, TipMoment
from search.mcts.advice import PLANS_SHOWN, decide
from search.mcts.tuning import Tuning
from search.results import Budget, Plan
from search.words.plans import Ahead

_FUTURES: Final = 6  # of each kind
_ITERATIONS: Final = 24
_WORTH_A_STOP: Final = 0.005
_OFTEN: Final = 0.5
_SOMETIMES: Final = 0.3

_Call = tuple[TipMoment, Event]


def tips_for(state: State, plan: Plan, seed: int, seconds: float | None) -> tuple[Tip, ...]:
    """For the cards that are turned after `plan`."""
    state = after(state, plan.decisions)
    moment = awaiting(state)
    if moment not in (Awaiting.DRAW, Awaiting.EPIDEMIC) or not defences(state):
        return ()
    deadline = None if seconds is None else time.monotonic() + seconds
    chance = random.Random(seed)
    possible = (
        epidemics_possible(state, cards_to_draw(state)) if moment is Awaiting.DRAW else range(1, 2)
    )
    kinds = [kind for kind in (True, False) if int(kind) in possible]
    futures: dict[bool, list[dict[_Call, Play]]] = {kind: [] for kind in kinds}
    for number in range(_FUTURES):
        if number > 1 and deadline is not None and time.monotonic() > deadline:
            break
        for epidemic in kinds:
            if future := _sampled(state, epidemic, chance):
                futures[epidemic].append(dict(_calls(future, seed)))
    return tuple(_tips(state, futures))


def _sampled(state: State, epidemic: bool, chance: random.Random) -> State | None:
    """The position once the cards are drawn and one Epidemic, if wanted, is resolved."""
    start = state
    if awaiting(state) is Awaiting.DRAW:
        cities = [card for card in unseen_cards(state) if card in CITIES]
        cards = list(state.player_top[: cards_to_draw(state)])
        cards += [EPIDEMIC] * (epidemic and EPIDEMIC not in cards)
        cards[:0] = chance.sample(
            cities, max(min(len(cities), cards_to_draw(state) - len(cards)), 0)
        )
        drawn = _first_accepted(state, [Draw(tuple(cards))])
        if drawn is None:
            return None
        state = drawn
    if epidemic:
        resolved = _first_accepted(state, _epidemics(state, chance))
        if resolved is None:
            return None
        state = resolved
    is_open = not turn_has_passed(start, state) or state.before_intensify is not None
    return state if is_open and state.result is None else None


def _epidemics(state: State, chance: random.Random) -> list[Entry]:
    bottom = [card for layer in state.layers[-1:] for card in layer.cards if card in CITIES]
    if not bottom:
        return []
    city = chance.choice(bottom)
    if Challenge.VIRULENT not in state.options.challenges:
        return [Epidemic(city)]
    effects = unseen_effects(state)
    effect = chance.choice(effects) if effects else None
    return [Epidemic(city, effect, strain) for strain in (None, *state.options.strain_colors)]


def _first_accepted(state: State, entries: list[Entry]) -> State | None:
    for entry in entries:
        try:
            return apply(state, entry).state
        except Refusal:
            continue
    return None


def _calls(future: State, seed: int) -> Iterator[tuple[_Call, Play]]:
    budget = Budget(iterations=_ITERATIONS, seed=seed, threads=1)
    best, *others = decide(future, budget, Tuning(), PLANS_SHOWN).plans
    for index, entry in enumerate(best.entries):
        if not isinstance(entry, Play) or entry.event not in TIMED:
            continue
        without = [plan for plan in others if entry.event not in _events(plan)]
        if without and best.win - without[0].win < _WORTH_A_STOP:
            continue
        if entry.event is Event.RESILIENT_POPULATION:
            # Any other moment is as good for it after the cards are typed in.
            if index == 0 and future.before_intensify:
                yield (TipMoment.BEFORE_INTENSIFY, entry.event), entry
        elif future.turn.step is Step.INFECT and _cannot_wait(entry):
            yield (TipMoment.BEFORE_INFECT, entry.event), entry


def _events(plan: Plan) -> list[Event]:
    return [entry.event for entry in plan.entries if isinstance(entry, Play)]


def _cannot_wait(play: Play) -> bool:
    """An Airlift bears on the infection cards only if it moves a pawn that stops cubes."""
    return play.event is not Event.AIRLIFT or any(play.pawn in roles_with(p) for p in GUARDING)


def _tips(state: State, futures: dict[bool, list[dict[_Call, Play]]]) -> Iterator[Tip]:
    calls = dict.fromkeys(call for kind in futures.values() for future in kind for call in future)
    for call in sorted(calls, key=lambda call: call[0] is TipMoment.BEFORE_INFECT):
        plays = {kind: [f[call] for f in found if call in f] for kind, found in futures.items()}
        shares = {kind: len(plays[kind]) / len(futures[kind]) for kind in plays if plays[kind]}
        kinds = [kind for kind, share in shares.items() if share >= _SOMETIMES]
        if not kinds:
            continue
        epidemic = kinds[0] if len(kinds) < len(futures) else None
        share = min(shares[kind] for kind in kinds)
        chosen = [play for kind in kinds for play in plays[kind]]
        play = max(chosen, key=chosen.count)
        is_settled = chosen.count(play) > _OFTEN * len(chosen) and len(chosen) > 1
        text = Ahead.STOP(
            condition=None if epidemic is None else Ahead.IF(epidemic=epidemic),
            shuffle=call[0] is TipMoment.BEFORE_INTENSIFY,
            event=play.event,
            often=share >= _OFTEN,
            city=play.city if is_settled else None,
        )
        yield Tip(text.on(state), call[0], play, epidemic, share)
