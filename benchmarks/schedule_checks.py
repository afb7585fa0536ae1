"""Two checks of the team plan that do not use its model: a replay, and an exhaustive search."""

from collections.abc import Hashable
from dataclasses import replace

from advisor.rules.entries import Cure, Entry, Pass, Play, Retrieve, ReturnSample, Sample, Treat
from advisor.rules.legal import legal_entries
from advisor.rules.pieces import Color, Event, Role, StrainEffect
from advisor.rules.referee import apply
from advisor.rules.repairs import SetTurn
from advisor.rules.state import Result, State
from advisor.rules.status import afflicts, over_limit, seat_of
from advisor.rules.turns import fresh_turn
from search.counting import fewest_needed, held_events, of_color, seat_at, turns_to_come, uncured
from search.schedule.timeline import TeamPlan

_AGAINST_INFECTION = (
    Event.FORECAST,
    Event.ONE_QUIET_NIGHT,
    Event.RESILIENT_POPULATION,
    Event.COMMERCIAL_TRAVEL_BAN,
)
_AGAINST_CUBES = (Event.MOBILE_HOSPITAL, Event.RAPID_VACCINE_DEPLOYMENT, Event.REMOTE_TREATMENT)
_WORTH = {Event.BORROWED_TIME: 2, Event.REEXAMINED_RESEARCH: 1, Event.NEW_ASSIGNMENT: 8}
"""The most actions that an event can save on cards and cures."""


def next_turn(state: State, seat: int) -> State:
    """The turn of `seat`, after draws and infections that change nothing."""
    return apply(replace(state, forecast=None), SetTurn(state.players[seat].role)).state


def replay_plan(state: State, plan: TeamPlan) -> None:
    """Raises unless the referee takes every step, and the plan's cures and win come true."""
    first_seat, last_turn = state.turn.seat, turns_to_come(state).stop - 1
    cures = []
    turns = [(0, plan.after), *((turn.offset, turn.entries) for turn in plan.turns)]
    for offset, entries in turns:
        if offset:
            state = next_turn(state, (first_seat + offset) % len(state.players))
        for entry in entries:
            if isinstance(entry, Cure):
                cures.append((entry.color, state.active.role, offset))
            state = replace(apply(state, entry).state, quiet_night=False)
        state = replace(state, forecast=None)
    if cures != [(cure.color, cure.role, cure.offset) for cure in plan.cures]:
        raise AssertionError(f"the plan promises {plan.cures}, and its steps give {cures}")
    if (state.result is Result.WON) != (plan.wins_in is not None) or turns[-1][0] > last_turn:
        raise AssertionError("the plan is wrong about the end of the game")


class TooLarge(Exception):
    """The exhaustive search has used up its positions."""


class Exhaustive:
    """Every legal decision of every turn, cut only where too few actions are left to win."""

    def __init__(self, positions: int) -> None:
        self._positions = positions
        self._failed: set[Hashable] = set()

    def soonest_win(self, state: State, most: int) -> tuple[int | None, int]:
        """The turns that the soonest win takes, if any, and how many turns were searched whole."""
        state = replace(state, terrorist=None)
        for turns in range(1, min(most, turns_to_come(state).stop) + 1):
            self._failed.clear()
            try:
                if self._wins(state, turns):
                    return turns, turns
            except TooLarge:
                return None, turns - 1
        return None, most

    def _wins(self, state: State, turns: int) -> bool:
        if state.result:
            return state.result is Result.WON
        key = _key(state, turns)
        if key in self._failed or not _has_enough_actions(state, turns):
            return False
        self._failed.add(key)
        for entry in legal_entries(state):
            if _can_matter(state, entry):
                self._positions -= 1
                if self._positions < 0:
                    raise TooLarge
                if self._wins(apply(state, entry).state, turns):
                    return True
        if turns == 1 or over_limit(state) is not None:
            return False
        return self._wins(next_turn(state, seat_at(state, 1)), turns - 1)


def _matters(state: State, color: Color) -> bool:
    """Whether cubes of this colour can stand between the team and a win from the cards in hand."""
    can_sample = color in uncured(state) and _is_possible(state, Role.FIELD_OPERATIVE)
    blocks = afflicts(state, StrainEffect.GOVERNMENT_INTERFERENCE, color)
    return color is Color.PURPLE or can_sample or blocks


def _is_possible(state: State, role: Role) -> bool:
    return seat_of(state, role) is not None or _may_play(state, Event.NEW_ASSIGNMENT)


def _may_play(state: State, event: Event) -> bool:
    has_planner = seat_of(state, Role.CONTINGENCY_PLANNER) is not None
    return event in held_events(state) or (has_planner and event in state.player_discard)


def _can_matter(state: State, entry: Entry) -> bool:
    if isinstance(entry, Treat | Sample):
        return entry.color is not None and _matters(state, entry.color)
    if isinstance(entry, Play) and entry.event in _AGAINST_CUBES:
        return any(_matters(state, color) for _, color in state.cubes)
    card = entry.event if isinstance(entry, Play) else getattr(entry, "card", None)
    is_about_infection = isinstance(entry, Play | Retrieve) and card in _AGAINST_INFECTION
    return not is_about_infection and not isinstance(entry, Pass | ReturnSample)


def _key(state: State, turns: int) -> Hashable:
    cubes = frozenset(item for item in state.cubes.items() if _matters(state, item[0][1]))
    turn = replace(state.turn, may_look=False)
    return turns, turn, state.players, state.stations, state.player_discard, cubes


def _has_enough_actions(state: State, turns: int) -> bool:
    """Each cure takes an action of its curer, and so does each card that has to reach them."""
    actions = [0] * len(state.players)
    for offset in range(turns):
        seat = seat_at(state, offset)
        actions[seat] += fresh_turn(state, seat).actions_left if offset else state.turn.actions_left
    plays = 1 + turns * (seat_of(state, Role.CONTINGENCY_PLANNER) is not None)
    extra = plays * sum(gain for event, gain in _WORTH.items() if _may_play(state, event))
    if seat_of(state, Role.EPIDEMIOLOGIST) is not None:
        extra += turns
    curers = {seat_at(state, offset) for offset in range(turns)}
    needed = 0
    for color in uncured(state):
        needed += 1 + min(
            max(0, fewest_needed(state, player.role, color) - len(of_color(player.hand, color)))
            for seat, player in enumerate(state.players)
            if seat in curers
        )
    if turns == 1 and uncured(state) and not _may_play(state, Event.GOVERNMENT_GRANT):
        is_placed = state.active.city in state.stations or _may_play(state, Event.AIRLIFT)
        needed += not is_placed
    return needed <= sum(actions) + extra
