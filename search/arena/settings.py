"""What the arena is asked to play, from the words and files that a person gives."""

import math
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import Any, get_type_hints

import orjson

from advisor.dealer import Dealer, FixedDeal
from advisor.notation import NotationError, parse
from advisor.record.encodings import to_text
from advisor.rules import player_deck
from advisor.rules.board import CITIES
from advisor.rules.entries import NewGame
from advisor.rules.options import Options
from advisor.rules.pieces import EPIDEMIC, MUTATION, Card, Event, MutationEvent, Role
from advisor.rules.refusal import Refusal
from search.analysis.apply_entries import opening
from search.arena.games import Contestant, Deal
from search.kernel.lookahead.killers import MAX_KILLERS
from search.kernel.lookahead.planner import MAX_PLANS, MAX_WIDTH
from search.kernel.lookahead.tree import MAX_VISITS
from search.kernel.workspace import weights
from search.mcts.tuning import Tuning
from search.results import Budget

_RANGES = {
    "seconds": (0.001, 3600),
    "iterations": (0, 10**7),
    "root_width": (1, MAX_WIDTH),
    "plans": (1, MAX_PLANS),
    "visits": (1, MAX_VISITS),
    "width": (1, MAX_WIDTH),
    "wide_width": (0, MAX_WIDTH),
    "killer_lines": (0, MAX_KILLERS),
    "luck_samples": (1, 1024),
}
_KINDS = {"seconds": float, "iterations": int} | get_type_hints(Tuning)


class SettingError(ValueError):
    pass


def options_from(words: str) -> Options:
    """`words` is what follows `game` in the notation."""
    try:
        entry = parse(f"game {words}")
    except NotationError as error:
        raise SettingError(str(error)) from error
    assert isinstance(entry, NewGame)
    return entry.options


def team_from(roles: str) -> tuple[Role, ...]:
    try:
        return tuple(Role(role.strip().lower()) for role in roles.split(","))
    except ValueError as error:
        raise SettingError(f"{error}. The roles are {', '.join(Role)}.") from error


def changed(contestant: Contestant, settings: str) -> Contestant:
    """`settings` is like `iterations=50,visits=1,weights=other.npz`."""
    budget, tuning = contestant.budget, contestant.tuning
    for setting in filter(None, settings.split(",")):
        name, _, text = setting.strip().partition("=")
        name = name.replace("-", "_")
        if name == "weights":
            tuning = replace(tuning, weights=Path(text))
            weights(tuning.weights)
        elif name == "seconds":
            budget = Budget(seconds=_number(name, text))
        elif name == "iterations":
            budget = Budget(iterations=int(_number(name, text)))
        else:
            tuning = replace(tuning, **{name: _number(name, text)})  # type: ignore[arg-type]
    return Contestant(budget, tuning)


def _number(name: str, text: str) -> float:
    if name not in _KINDS:
        raise SettingError(f"{name!r} is no setting. There are {', '.join(_KINDS)}.")
    low, high = _RANGES.get(name, (0, 1000))
    try:
        value: float = _KINDS[name](text)
    except ValueError:
        value = math.nan
    if not low <= value <= high:
        raise SettingError(f"{name} is a number from {low} to {high}, not {text!r}.")
    return value


def fixed_deals(path: Path, options: Options) -> list[FixedDeal]:
    """A JSON file: {"deals": [{"roles": [], "hands": [[]], "deck": [], "infections": []}]}"""
    try:
        document = orjson.loads(to_text(path.read_bytes(), path))
    except (OSError, ValueError) as error:
        raise SettingError(f"{path}: cannot be read as deals ({error}).") from error
    rows = document.get("deals") if isinstance(document, dict) else None
    if not rows or not isinstance(rows, list):
        raise SettingError(f'{path}: it holds no list of "deals".')
    deals = []
    for number, row in enumerate(rows, 1):
        try:
            deals.append(_fixed_deal(row))
            check(Deal(options, tuple(deals[-1].roles), 0, deals[-1]))
        except SettingError as error:
            raise SettingError(f"{path}: deal {number}: {error}") from error
    return deals


def _fixed_deal(row: Any) -> FixedDeal:
    for key in ("roles", "hands", "deck", "infections"):
        if not isinstance(row, dict) or not isinstance(row.get(key), list):
            raise SettingError(f'The list "{key}" is missing.')
    team, hands = team_from(",".join(map(str, row["roles"]))), row["hands"]
    if len(hands) != len(team) or not all(isinstance(hand, list) for hand in hands):
        raise SettingError('"hands" needs a list of cards for each role.')
    dealt = [card for cards in (*hands, row["deck"]) for card in cards if card != EPIDEMIC]
    _check_cards("the hands and the deck", dealt, [*CITIES, *Event, *MutationEvent], CITIES)
    infections = [card for card in row["infections"] if card != MUTATION]
    _check_cards("the infections", infections, CITIES, CITIES)
    return FixedDeal(team, hands, row["deck"], row["infections"])


def _check_cards(
    place: str, cards: list[Any], allowed: Collection[Card], needed: Collection[Card]
) -> None:
    for card in cards:
        if not isinstance(card, str) or card not in allowed:
            raise SettingError(f"{card!r}, in {place}, is not a card of this game.")
        if cards.count(card) > 1:
            raise SettingError(f"{card} is in {place} more than once.")
    if missing := [card for card in needed if card not in cards]:
        raise SettingError(f"Missing from {place}: {', '.join(missing)}.")


def check(deal: Deal) -> None:
    """Raises `SettingError` unless the deal is a game by the rules."""
    try:
        state = opening(Dealer(deal.seed, deal.fixed).setup(deal.options, deal.team))
    except (Refusal, TypeError, ValueError, KeyError) as error:
        raise SettingError(str(error)) from error
    if deal.fixed is None:
        return
    deck, unseen = list(deal.fixed.deck), player_deck.unseen_cards(state)
    events, count = player_deck.unseen_events(state)
    cards = [card for card in deck if card != EPIDEMIC]
    _check_cards("the deck", cards, [*unseen, *events], [*unseen, *events * (count == len(events))])
    if len(cards) != len(unseen) + count:
        raise SettingError(f"The deck needs {count} events, not {len(cards) - len(unseen)}.")
    if (epidemics := deck.count(EPIDEMIC)) != deal.options.epidemics:
        raise SettingError(f"The deck needs {deal.options.epidemics} Epidemics, not {epidemics}.")
    start = 0
    for pile in player_deck.piles_left(state)[0]:
        if deck[start : start + pile.size].count(EPIDEMIC) != 1:
            raise SettingError(f"Cards {start + 1} to {start + pile.size} need one Epidemic.")
        start += pile.size
