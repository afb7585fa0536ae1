"""What the arena is asked to play, from the words and files that a person gives."""

import math
from dataclasses import replace
from pathlib import Path
from typing import get_type_hints

import orjson

from advisor.dealer import Dealer, FixedDeal
from advisor.notation import NotationError, parse
from advisor.rules import player_deck
from advisor.rules.entries import NewGame
from advisor.rules.options import Options
from advisor.rules.pieces import EPIDEMIC, Role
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
_FORMER_NAMES = {
    "scouting": "wide_width",
    "recall": "killer_lines",
    "spread": "luck_samples",
    "doubt": "prior_weight",
    "curiosity": "exploration_constant",
    "trust": "root_prior_weight",
}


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
        name = _FORMER_NAMES.get(name, name).replace("-", "_")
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


def fixed_deals(path: Path) -> list[FixedDeal]:
    """A JSON file: {"deals": [{"roles": [], "hands": [[]], "deck": [], "infections": []}]}"""
    try:
        rows = orjson.loads(path.read_text("utf-8-sig"))["deals"]
        deals = [
            FixedDeal(
                team_from(",".join(row["roles"])), row["hands"], row["deck"], row["infections"]
            )
            for row in rows
        ]
    except KeyError as error:
        raise SettingError(f"{path}: the key {error} is missing.") from error
    except (OSError, TypeError, ValueError) as error:
        raise SettingError(f"{path}: cannot be read as deals ({error}).") from error
    if not deals:
        raise SettingError(f"{path}: it holds no deals.")
    return deals


def check(deal: Deal) -> None:
    """Raises `SettingError` unless the deal is a game by the rules."""
    try:
        state = opening(Dealer(deal.seed, deal.fixed).setup(deal.options, deal.team))
        if deal.fixed is None:
            return
        events, _ = player_deck.unseen_events(state)
        cards = sorted(card for card in deal.fixed.deck if card != EPIDEMIC and card not in events)
        sizes_fit = len(deal.fixed.deck) == player_deck.deck_size(state)
        infections = sorted([*state.infection_discard, *state.layers[-1].cards])
        if cards != sorted(player_deck.unseen_cards(state)) or not sizes_fit:
            raise Refusal("A fixed deck does not hold the cards of this game.")
        if not set(infections) - {"mutation"} <= set(deal.fixed.infections):
            raise Refusal("A fixed infection deck does not hold all 48 cities.")
        deck = list(deal.fixed.deck)
        for pile in player_deck.piles_left(state)[0]:
            if deck[: pile.size].count(EPIDEMIC) != 1:
                raise Refusal("A fixed deck needs one Epidemic in each pile.")
            del deck[: pile.size]
    except (Refusal, TypeError, ValueError, KeyError) as error:
        raise SettingError(str(error)) from error
