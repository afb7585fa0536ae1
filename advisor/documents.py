"""A position as the JSON document of `show`, and what one seat may see of it."""

from dataclasses import replace
from typing import TypeAlias

from advisor.notation import canonical
from advisor.rules import player_deck, status
from advisor.rules.deck_only import odds
from advisor.rules.deck_only.state import DeckState
from advisor.rules.entries import NewGame
from advisor.rules.pieces import UNANNOUNCED, Challenge, Color
from advisor.rules.state import AnyState, Player, State, Step, Terrorist
from advisor.rules.status import awaited

Document: TypeAlias = dict[str, object]


def as_seen_by(state: State, seat: int | None) -> State:
    """The position with a `?` for each card in the other hands. Without a seat, in all of them."""
    players = tuple(
        player if at == seat else replace(player, hand=(UNANNOUNCED,) * len(player.hand))
        for at, player in enumerate(state.players)
    )
    earlier = state.before_intensify and as_seen_by(state.before_intensify, seat)
    return replace(state, players=players, before_intensify=earlier)


def position_document(state: AnyState) -> Document:
    return _deck_position(state.deck_only) if state.deck_only else _full_position(state.board)


def _full_position(state: State) -> Document:
    begun = state.turn.step is not Step.SETUP
    over_limit = status.over_limit(state)
    piles, approximate = player_deck.piles_left(state) if begun else ((), False)
    return {
        "awaiting": status.awaiting(state),
        "result": state.result,
        "turn": state.active.role if begun else None,
        "actions_left": state.turn.actions_left,
        "outbreaks": state.outbreaks,
        "epidemics": state.epidemics,
        "infection_rate": status.infection_rate(state),
        "player_deck": player_deck.deck_size(state),
        "diseases": dict(state.diseases),
        "cubes": _cubes(state),
        "stations": sorted(state.stations),
        "players": [_player(player) for player in state.players],
        "player_discard": sorted(state.player_discard),
        "infection_discard": sorted(state.infection_discard),
        "infection_layers": [sorted(layer.cards) for layer in state.layers],
        "game": canonical(NewGame(state.options)),
        "discarding": None if over_limit is None else state.players[over_limit].role,
        "supply": {color: status.supply(state, color) for color in state.diseases},
        "piles": [{"cards": pile.size, "epidemic": pile.has_epidemic} for pile in piles],
        "piles_approximate": approximate,
        "player_removed": sorted(state.player_removed),
        "infection_removed": sorted(state.infection_removed),
        "quiet_night": state.quiet_night,
        "travel_ban": None if state.ban_seat is None else state.players[state.ban_seat].role,
        "strain": state.strain,
        "strain_effects": sorted(state.strain_effects),
        "terrorist": state.terrorist and _terrorist(state, state.terrorist),
        "terrorist_result": status.terrorist_result(state),
        **_expansions(state),
    }


def _expansions(state: State) -> Document:
    """Each key is there only in a game that can have it."""
    options, document = state.options, Document()
    if options.expansions:
        document["running"] = {e: state.players[at].role for e, at in sorted(state.running.items())}
        document["looking"] = state.looking
        document["player_top"] = list(state.player_top)
        document["struck"] = state.struck
    if Challenge.QUARANTINES in options.challenges:
        document["quarantines"] = dict(sorted(state.quarantines.items()))
    if options.emergency_count:
        document["emergencies"] = sorted(state.emergencies)
        document["emergencies_left"] = player_deck.unseen_emergencies(state)[1]
        document["patient_zero"] = state.patient_zero
    return document


def _deck_position(state: DeckState) -> Document:
    piles, approximate = odds.piles_left(state) or ((), False)
    return {
        "mode": "deck-only",
        "awaiting": awaited(state),
        "result": None,
        "game": canonical(NewGame(state.options)),
        "turn_number": state.turn_number,
        "cards_due": state.cards_due,
        "epidemics": state.epidemics,
        "infection_rate": state.rate,
        "player_deck": odds.player_cards_left(state),
        "piles": [{"cards": pile.size, "epidemic": pile.has_epidemic} for pile in piles],
        "piles_approximate": approximate,
        "infection_layers": [sorted(layer.cards) for layer in state.layers],
        "infection_discard": sorted(state.infection_discard),
        "infection_removed": sorted(state.infection_removed),
        "flagged": sorted(state.flagged),
        "deck_name": state.deck_name or None,
        "rates": list(state.track.rates),
        "rate_space": state.marker + 1,
        "uncounted": sorted(state.uncounted),
        "start_discarded": sorted(state.starters),
        "own_cities": {card: city._asdict() for card, city in sorted(state.own_cities.items())},
    }


def deck_risk_document(state: DeckState, cards: int | None = None) -> Document:
    """The `risk` of a deck-only game. With `cards`, over that many if no Epidemic comes."""
    if cards is not None:
        return {"cards": cards, "exact": True, **_odds(odds.next_cards(state, cards))}
    risk = odds.risk(state)
    whole = {"exact": not risk.approximate, "next_draw_epidemic": risk.next_draw}
    return {**_horizon(risk.step), **whole, "round": _horizon(risk.round)}


def _horizon(horizon: odds.Horizon) -> Document:
    return {
        "cards": horizon.cards,
        "epidemic": horizon.epidemic,
        **_odds(horizon.overall or horizon.calm),
        "without_epidemic": _odds(horizon.calm),
        "with_epidemic": horizon.struck and _odds(horizon.struck),
    }


def _odds(chances: odds.Odds) -> Document:
    cities = {card: {"drawn": chance} for card, chance in chances.drawn.items()}
    return {"outbreak": chances.outbreak, "cities": cities}


def _cubes(state: State) -> Document:
    cubes: dict[str, dict[Color, int]] = {}
    for (city, color), count in sorted(state.cubes.items()):
        cubes.setdefault(city, {})[color] = count
    return dict(cubes)


def _player(player: Player) -> Document:
    """The last three keys are there only when they hold something."""
    extras = {"name": player.name, "stored": player.stored, "samples": sorted(player.samples)}
    seat = {"role": player.role, "city": player.city, "hand": sorted(player.hand)}
    return {**seat, **{key: value for key, value in extras.items() if value}}


def _terrorist(state: State, terrorist: Terrorist) -> Document:
    return {
        "cover": terrorist.cover,
        "city": terrorist.city,
        "whereabouts": dict(sorted(terrorist.whereabouts.items())),
        "secret_cards": [layer.secret for layer in state.layers],
    }
