"""The Bio-Terrorist of practice games: it tries every way to play the rest of its turn, and weighs
the end of each by what the team can answer.

It sees the board, its own city and hand, and the layers that the Epidemics have made. It sees
neither the team's cards, nor an order of infection cards that only the team has looked at.

It values purple cubes that are out of reach or whose card is due, a short supply, outbreaks and
wrecked stations, against the risk of capture. It tries only the flights to safety or to a target.
"""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from math import prod
from typing import Final, NamedTuple

from advisor.rules import cubes
from advisor.rules.board import CITIES, graph
from advisor.rules.entries import Deed, SecretAction, Sign
from advisor.rules.options import Options
from advisor.rules.pieces import CUBES, FATAL_OUTBREAKS, Challenge, City, Color, Disease, Role
from advisor.rules.state import Cover, Layer, Player, State, Terrorist
from advisor.rules.status import HAND_LIMIT, is_cured, shield
from advisor.rules.table import Table
from advisor.rules.terrorist import secret as truth
from advisor.rules.terrorist.secret import Secret

# Every weight is in purple cubes that the team cannot get at.
_WIN: Final = 1000.0
_OUTBREAK: Final = 1.2  # and more for each that there has been
_STATION: Final = 2.5
_CARD: Final = 0.5  # in the hand
_FURTHER_CARD: Final = 0.06  # the share by which each card lowers the worth of all of them
_FOUND: Final = 0.8  # how much of its danger a city keeps if the team is not sure of it
_SPOTTED: Final = 0.9  # the chance of capture for ending the turn with a pawn
_PILE: Final = 0.35  # for each cube that lies on another, and so brings an outbreak nearer
_CAPTURE: Final = 2.5  # besides the cards that it costs
_NEXT_TURN: Final = 0.4  # the share of a gain that counts while the team can still prevent it
_SHORT_SUPPLY: Final = 0.06  # what each cube on the board adds to the worth of the next
_REMOVABLE: Final = 0.6  # the share of a cube's worth that is lost if the team is sure to treat it
_REACH: Final = (0.7, 0.6, 0.45, 0.3, 0.1, 0.05)
"""By the moves that it takes, the chance that the next player comes to a city and acts there."""
_HUNT: Final = (0.9, 0.8, 0.7, 0.55, 0.2, 0.1)  # likewise, that they capture the terrorist there
_SOON: Final = 7  # infection cards; one that names a purple city adds a purple cube (P2)
_RESHUFFLED: Final = 0.2  # the chance that a discarded card is among them
_LATER: Final = 0.7  # the same chance, for each later seat, as a share of the one before
_REFUGES: Final = 2  # the safest cities, to which a charter is tried
_FLIGHTS: Final = (Deed.DIRECT, Deed.CHARTER)


class _Known(NamedTuple):
    """All that the choice depends on, besides the secret."""

    team: tuple[tuple[Role, City], ...]  # from the player who is next
    purple: tuple[tuple[City, int], ...]
    disease: Disease
    stations: frozenset[City]
    outbreaks: int
    captured: bool
    can_draw: bool
    due: tuple[tuple[City, float], ...]  # the chance that its infection card comes soon


def choose(state: State, secret: Secret, legal: Sequence[SecretAction]) -> SecretAction:
    """The first action of the best turn. Of equal ones, it takes the first that is listed."""
    assert state.terrorist is not None
    after = state.turn.seat + 1
    known = _Known(
        tuple((p.role, p.city) for p in (*state.players[after:], *state.players[:after])),
        tuple(sorted((city, n) for (city, c), n in state.cubes.items() if c is Color.PURPLE)),
        state.diseases[Color.PURPLE],
        state.stations,
        state.outbreaks,
        state.terrorist.cover is Cover.CAPTURED,
        SecretAction(Deed.DRAW) in legal,
        tuple(sorted(_due(state, secret).items())),
    )
    worth = _worths(known, secret)
    return max(legal, key=lambda action: worth.get(action, -_WIN))


def _due(state: State, secret: Secret) -> dict[City, float]:
    """Cards in a known order count as part of the layer below, as they did before the look."""
    due, soon, cards = dict.fromkeys(state.infection_discard, _RESHUFFLED), _SOON, list[City]()
    for layer in state.layers:
        cards += [card for card in layer.cards if card not in secret.hand]
        if cards and (len(layer.cards) > 1 or layer is state.layers[-1]):
            due |= dict.fromkeys(cards, min(1, soon / len(cards)))
            soon, cards = max(0, soon - len(cards)), []
    return due


@lru_cache(maxsize=1024)  # an undo relives the game
def _worths(known: _Known, secret: Secret) -> Mapping[SecretAction, float]:
    state = State(
        Options(challenges=frozenset({Challenge.BIOTERRORIST})),
        players=tuple(Player(role, city=city) for role, city in known.team),
        cubes={(city, Color.PURPLE): count for city, count in known.purple},
        stations=known.stations,
        diseases=dict.fromkeys(Color, Disease.ACTIVE) | {Color.PURPLE: known.disease},
        outbreaks=known.outbreaks,
        layers=(Layer(tuple(CITIES)),) if known.can_draw else (),
        terrorist=Terrorist(Cover.CAPTURED if known.captured else Cover.HIDDEN),
    )
    search = _Search(state, dict(known.due))
    board = _Board(state, search)
    return {
        action: round(search.after(board, secret, action), 6)
        + 1e-7 * (action.deed is Deed.DRAW)  # a card that is drawn first can still be used
        for action in search.actions(board, secret)
    }


@cache
def _drives() -> Mapping[City, Mapping[City, int]]:
    import networkx as nx

    return dict(nx.all_pairs_shortest_path_length(graph()))


@lru_cache(maxsize=256)
def _moves(pawn: City, stations: frozenset[City]) -> dict[City, int]:
    """To each city, by drives and shuttle flights, as far as the tables go."""
    drives = _drives()[pawn]
    to_station = min((drives[station] for station in stations), default=len(_REACH))
    far = len(_REACH) - 1
    moves = {}
    for city, near in _drives().items():
        by_shuttle = (to_station + 1 + near[station] for station in stations)
        moves[city] = min(drives[city], far, *by_shuttle)
    return moves


class _Board:
    """The public position at some point of the turn, and what it is worth."""

    def __init__(self, state: State, search: "_Search") -> None:
        self.state = state
        self.purple = {city: count for (city, _), count in state.cubes.items()}
        self.supply = CUBES[Color.PURPLE] - sum(self.purple.values())
        self._search = search
        self._after: dict[tuple[Sign, City | None], _Board] = {}
        self._gains: dict[City, float] = {}
        self.worth = _WIN if state.result else self._weigh()

    def _weigh(self) -> float:
        state, left_alone = self.state, self._search.left_alone
        kept = 0.0
        for city, count in self.purple.items():
            # One action clears the city once purple is cured; until then it takes one a cube.
            at_risk = count if is_cured(state, Color.PURPLE) else 1 + (count - 1) * 0.8
            kept += count - _REMOVABLE * at_risk * (1 - left_alone[city])
            grows = self._search.due.get(city, 0) * (1 + (count == cubes.FULL))
            kept += (_PILE * (count - 1) + grows) * left_alone[city]
        outbreaks = _OUTBREAK * state.outbreaks * (1 + state.outbreaks / FATAL_OUTBREAKS)
        stations = -_STATION * len(state.stations) - 1.0 * bool(state.stations)
        return kept * (1 + _SHORT_SUPPLY * kept) + outbreaks + stations

    def after(self, sign: Sign, city: City | None) -> "_Board":
        if (sign, city) not in self._after:
            table = Table(self.state)
            if sign is Sign.SABOTAGE:
                table.change(stations=self.state.stations - {city})
            elif sign is Sign.ESCAPE:
                table.change_terrorist(cover=Cover.HIDDEN)
            elif city:
                cubes.add(table, city, Color.PURPLE, 1)
            self._after[sign, city] = _Board(table.state, self._search)
        return self._after[sign, city]

    def outbreak_gain(self, city: City) -> float:
        """What an outbreak there would add next turn, if the team leaves the city alone."""
        if self.purple.get(city) != cubes.FULL:
            return 0.0
        if city not in self._gains:
            gain = min(self.after(Sign.REMOTE, city).worth - self.worth, 10)
            self._gains[city] = max(gain - 1, 0) * self._search.left_alone[city]
        return self._gains[city]


class _Search:
    def __init__(self, state: State, due: Mapping[City, float]) -> None:
        self.due = due
        moves = [_moves(player.city, state.stations) for player in state.players]
        self.left_alone = {
            city: prod(1 - _REACH[to[city]] * _LATER**seat for seat, to in enumerate(moves))
            for city in CITIES
        }
        # Only the next player moves before the terrorist does again.
        self._hunted = {city: _HUNT[count] for city, count in moves[0].items()}
        self._pawns = {player.city for player in state.players}
        self._open = {city for city in CITIES if not shield(state, city, Color.PURPLE)}
        self._charters = [
            *sorted(CITIES, key=lambda city: -self.left_alone[city])[:_REFUGES],
            *sorted(state.stations),
            *(city for (city, _), count in state.cubes.items() if count == cubes.FULL),
        ]
        self._best: dict[tuple[object, ...], float] = {}

    def actions(self, board: _Board, secret: Secret) -> list[SecretAction]:
        """The legal actions, with one flight a turn at most: to safety, or to a target."""
        legal = truth.legal_actions(board.state, secret, self._charters)
        ends: tuple[City, ...] = ()
        if secret.hand and Deed.DIRECT not in secret.turn and Deed.CHARTER not in secret.turn:
            ends = (*self._charters, *sorted(secret.hand, key=self.left_alone.__getitem__)[-2:])
        return [action for action in legal if action.deed not in _FLIGHTS or action.city in ends]

    def after(self, board: _Board, secret: Secret, action: SecretAction) -> float:
        """The worth of the best turn that goes on with this action."""
        if action.deed is Deed.PASS:
            return self._end(board, secret)
        if action.deed in (Deed.DRAW, Deed.DRIVE):  # a drawn card is not known yet
            secret = Secret(action.city or secret.city, secret.hand, (*secret.turn, action.deed))
            return self._on(board, secret)
        secret, signs = truth.perform(board.state, secret, action)
        for sign in signs:
            if sign.sign in (Sign.INFECT, Sign.REMOTE, Sign.SABOTAGE, Sign.ESCAPE):
                board = board.after(sign.sign, sign.city)
        return self._on(board, secret)

    def _on(self, board: _Board, secret: Secret) -> float:
        if board.state.result:
            return _WIN - len(secret.turn)
        key = (board, secret.city, secret.hand, _shows_city(secret), *sorted(secret.turn))
        if key not in self._best:
            worths = [self.after(board, secret, action) for action in self.actions(board, secret)]
            if Deed.DRIVE not in secret.turn or not worths:  # the free drive may be left
                worths.append(self._end(board, secret))
            self._best[key] = max(worths)
        return self._best[key]

    def _end(self, board: _Board, secret: Secret) -> float:
        state, city = board.state, secret.city
        held = min(len(secret.hand) + secret.turn.count(Deed.DRAW), HAND_LIMIT)
        hand = _CARD * held * (1 - _FURTHER_CARD * (held - 1))
        if state.terrorist and state.terrorist.cover is Cover.CAPTURED:
            return board.worth + hand - 2 * _CAPTURE
        caught = self._hunted[city] * (1.0 if _shows_city(secret) else _FOUND)
        caught = _SPOTTED if city in self._pawns else caught
        local = max(self._chance_in(board, secret, place) for place in (city, *CITIES[city].links))
        remote = max(map(board.outbreak_gain, secret.hand), default=0)
        # With the supply this low, two cubes in one turn end the game.
        chances = _NEXT_TURN * (local + remote) + 2.0 * (board.supply <= 1 and held > 0)
        return board.worth + (1 - caught) * (hand + chances) - caught * _CAPTURE

    def _chance_in(self, board: _Board, secret: Secret, city: City) -> float:
        """What the next turn can do in a city that the free drive reaches."""
        if city in self._pawns:
            return 0.0
        cube = self.left_alone[city] * (1 + self.due.get(city, 0))
        gain = cube + board.outbreak_gain(city) if city in self._open else 0.0
        color = CITIES[city].color
        if city in board.state.stations and any(CITIES[c].color is color for c in secret.hand):
            gain += _STATION
        return gain


def _shows_city(secret: Secret) -> bool:
    """Whether the team would know where a turn that ends now has ended."""
    return bool(secret.turn) and secret.turn[-1] in (Deed.INFECT, Deed.SABOTAGE, Deed.ESCAPE)
