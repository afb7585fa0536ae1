"""What happens after each plan in the same futures, and where two plans differ beyond the error.

A reason may quote a difference of three standard errors or more. The network plays these futures
alone, and loses more often than the search, so only the shares of its losses' causes are shown.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Final

import numpy as np

from advisor.rules.board import CITIES
from advisor.rules.pieces import Card, Color, Disease
from advisor.rules.state import Result, State
from search.analysis.counting import seat_at, turn_number
from search.kernel.game.position import ResultCode
from search.kernel.jit import Array
from search.kernel.packing import CARDS, COLORS
from search.mcts.playouts import PlayingOn, among
from search.results import FEWEST_FOR_A_CLAIM, Claim, Decisions, LikelyTurn, Measure, Outlook

ROUNDS: Final = 2  # to the horizon
_SURE: Final = 3.0  # standard errors: some twenty figures are tried for each pair of plans
_SURVIVABLE: Final = 7  # outbreaks
_LOSSES: Final = (Result.LOST_OUTBREAKS, Result.LOST_CUBES, Result.LOST_CARDS)
_TURNS: Final = (Measure.CURE_TURN, Measure.WIN_TURN)
_WORTH_SAYING: Final = {
    Measure.OUTBREAKS: 0.12,
    Measure.CITY_OUTBREAK: 0.08,
    Measure.CUBES: 0.8,
    Measure.CURE_TURN: 0.5,
    Measure.WIN_TURN: 0.5,
    Measure.LOSSES: 0.03,
}


class Evidence:
    """One thread at a time may gather, while others read."""

    def __init__(self, state: State, seed: int) -> None:
        self._state, self._seed = state, seed
        self._turn = turn_number(state)
        self._horizon = ROUNDS * len(state.players)
        self._futures: dict[Decisions, PlayingOn] = {}
        self._played: dict[Decisions, Array] = {}

    def shared(self, plans: Sequence[Decisions]) -> int:
        """How many futures all of the plans have met."""
        return min(len(self._played.get(plan, ())) for plan in plans)

    def gather(self, plans: Sequence[Decisions], futures: int, threads: int = 1) -> None:
        """Bring each plan up to so many futures."""
        for plan in plans:
            if plan not in self._futures:
                self._futures[plan] = PlayingOn(self._state, plan, self._seed)
            missing = range(len(self._played.get(plan, ())), futures)
            if missing:
                known = [self._played[plan]] if missing.start else []
                self._played[plan] = np.concatenate([*known, *self._play(plan, missing, threads)])

    def _play(self, plan: Decisions, numbers: range, threads: int) -> list[Array]:
        size = math.ceil(len(numbers) / threads)
        parts = [numbers[start : start + size] for start in range(0, len(numbers), size)]
        with ThreadPoolExecutor(threads) as pool:
            return list(
                pool.map(lambda part: self._futures[plan].played(part, self._horizon), parts)
            )

    def outlook(self, plan: Decisions, futures: int) -> Outlook:
        played = self._played[plan][:futures]
        cures = {
            color: self._figures(played, Measure.CURE_TURN, color) for color in self._uncured()
        }
        won = played[played["result"] == ResultCode.WON]
        lost = Counter(played["result"][played["result"] > ResultCode.WON].tolist())
        return Outlook(
            futures=futures,
            turn=self._turn,
            horizon=self._horizon,
            outbreaks=float(self._figures(played, Measure.OUTBREAKS, None).mean()),
            cubes=_mean(self._figures(played, Measure.CUBES, None)),
            next_cure_turn=_mean(np.fmin.reduce(list(cures.values()))) if cures else None,
            cure_turns={color: mean for color, at in cures.items() if (mean := _mean(at))},
            losses={
                cause: lost[ResultCode[cause.name]] / lost.total()
                for cause in _LOSSES
                if ResultCode[cause.name] in lost
            },
            turns_to_spare=_mean(won["last_deck"] // 2),
            outbreaks_to_spare=_mean(_SURVIVABLE - won["last_outbreaks"]),
            next_turns=tuple(self._likely_turns(played)),
        )

    def differences(self, plan: Decisions, rival: Decisions, futures: int) -> Iterator[Claim]:
        for measure, subject in self._subjects():
            own, other = self.paired(plan, rival, futures, measure, subject)
            if _differ(own, other, _WORTH_SAYING[measure]):
                claim = Claim(measure, float(own.mean()), float(other.mean()), rival, subject)
                if measure is not Measure.LOSSES or self._is_no_swap(plan, claim, futures):
                    yield claim

    def paired(
        self, plan: Decisions, rival: Decisions, futures: int, measure: Measure, subject: str | None
    ) -> tuple[Array, Array]:
        """Each plan's figures, in the futures in which both have one."""
        own, other = (
            self._figures(self._played[each][:futures], measure, subject) for each in (plan, rival)
        )
        both = ~np.isnan(own + other)
        return own[both], other[both]

    def _figures(self, played: Array, measure: Measure, subject: str | None) -> Array:
        """One for each future, or NaN where the future has none."""
        turn, has_one = self._turn if measure in _TURNS else 0, np.True_
        match measure:
            case Measure.OUTBREAKS:
                values = played["outbreaks"] - self._state.outbreaks
            case Measure.CITY_OUTBREAK:
                values = among(played["burst"], subject or "")
            case Measure.CUBES:
                values, has_one = played["cubes"], played["last_turn"] >= self._horizon
            case Measure.CURE_TURN:
                values = played["cure_turn"][:, COLORS.index(subject)]
                has_one = values >= 0
            case Measure.WIN_TURN:
                values, has_one = played["last_turn"], played["result"] == ResultCode.WON
            case _:
                values = played["result"] == ResultCode[Result(subject or "").name]
        return np.where(has_one, values.astype(float) + turn, np.nan)

    def _is_no_swap(self, plan: Decisions, claim: Claim, futures: int) -> bool:
        """Losing less often in one way means nothing if those games are lost in another."""
        own, other = (
            (self._played[each]["result"][:futures] > ResultCode.WON).mean()
            for each in (plan, claim.rival)
        )
        return bool((own - other) / (claim.own - claim.other) > 0.5)

    def _uncured(self) -> list[Color]:
        return [color for color, kind in self._state.diseases.items() if kind is Disease.ACTIVE]

    def _subjects(self) -> Iterator[tuple[Measure, str | None]]:
        yield from ((each, None) for each in (Measure.OUTBREAKS, Measure.CUBES, Measure.WIN_TURN))
        yield from ((Measure.CURE_TURN, color) for color in self._uncured())
        yield from ((Measure.LOSSES, cause) for cause in _LOSSES)
        infected = {city for city, _ in self._state.cubes}
        yield from ((Measure.CITY_OUTBREAK, city) for city in CITIES if city in infected)

    def _likely_turns(self, played: Array) -> Iterator[LikelyTurn]:
        for offset in range(1, min(len(self._state.players) + 1, played["turns"].shape[1])):
            turns = played["turns"][:, offset]
            turns = turns[turns["city"] >= 0]
            if 2 * len(turns) <= len(played):
                return
            city, count = Counter(turns["city"].tolist()).most_common(1)[0]
            there = turns[turns["city"] == city]
            yield LikelyTurn(
                offset,
                self._state.players[seat_at(self._state, offset)].role,
                CARDS[city],
                count / len(turns),
                treated=_usual_cards(there["treated"]),
                received=_usual_cards(np.bitwise_or.reduce(there["received"], axis=1)),
                built=_usual_cards(there["built"]),
                cured=tuple(COLORS[color] for color in _usual(there["cured"])),
            )


def _differ(own: Array, other: Array, least: float) -> bool:
    if len(own) < FEWEST_FOR_A_CLAIM:
        return False
    gaps = own - other
    # Two made-up futures that disagree keep a run of equal ones from looking certain.
    squares = float(((gaps - gaps.mean()) ** 2).sum()) + 2
    error = math.sqrt(squares / (len(gaps) - 1) / len(gaps))
    return bool(abs(gaps.mean()) >= max(_SURE * error, least))


def _mean(values: Array) -> float | None:
    known = values[~np.isnan(values)]
    return float(known.mean()) if len(known) else None


def _usual_cards(masks: Array) -> tuple[Card, ...]:
    return tuple(CARDS[card] for card in _usual(masks))


def _usual(masks: Array) -> list[int]:
    """The members of most of these sets."""
    shares = (masks.astype(np.int64)[:, None] >> np.arange(63) & 1).mean(axis=0)
    return [int(member) for member in np.flatnonzero(shares > 0.5)]
