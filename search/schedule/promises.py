"""What the last team plan promised: its next turn, and its win."""

from contextlib import suppress

from advisor.rules.board import CITIES
from advisor.rules.entries import Cure, Entry
from advisor.rules.refusal import Refusal
from advisor.rules.state import Awaiting, State
from advisor.rules.status import awaiting
from advisor.words import Fact
from search.analysis.apply_entries import after
from search.analysis.counting import turn_number, uncured
from search.schedule.timeline import TeamPlan
from search.words.team import Setback


def promised_turn(state: State, previous: TeamPlan | None) -> tuple[Entry, ...]:
    """What the last team plan needs of this turn, if that can be played from here."""
    if previous is None or awaiting(state) is not Awaiting.ACTION:
        return ()
    offset = turn_number(state) - previous.turn
    if 0 < offset < len(previous.turns) and previous.turns[offset].role is state.active.role:
        with suppress(Refusal):
            after(state, previous.turns[offset].entries)
            return previous.turns[offset].entries
    return ()


def setback(before: State, state: State, previous: TeamPlan | None, plan: TeamPlan) -> Fact | None:
    """Why the win that `previous` promised is later, or gone. `state` follows `plan.after`."""
    if previous is None or previous.winning_turn is None or previous.turn > plan.turn:
        return None
    offset = previous.winning_turn - plan.turn
    if offset < 0 or (plan.winning_turn or previous.winning_turn + 1) <= previous.winning_turn:
        return None
    cause = _cause(before, state, previous, plan.turn - previous.turn)
    cause = cause or (Setback.NO_TIME() if plan.timed_out else Setback.UNKNOWN())
    return Setback.OFF(offset=offset, cause=cause)


def _cause(before: State, state: State, previous: TeamPlan, passed: int) -> Fact | None:
    cures = [e for turn in previous.turns[passed:] for e in turn.entries if isinstance(e, Cure)]
    paid = [card for cure in cures if cure.color in uncured(state) for card in cure.cards or ()]
    for moment, words in ((before, Setback.CARDS_GONE), (state, Setback.CARDS_SPENT)):
        held = {card for player in moment.players for card in player.hand}
        if gone := [card for card in paid if card in CITIES and card not in held]:
            return words(cards=gone)
    players = {player.role: player for player in before.players}
    for turn in reversed(previous.turns[:passed][-len(players) :]):
        player = players.get(turn.role)
        if player and turn.city and player.city != turn.city:
            return Setback.ELSEWHERE(who=player, city=player.city, planned=turn.city)
    if passed < len(previous.turns) and state is not before and previous.turns[passed].text:
        return Setback.PUT_OFF(who=before.active)
    if any(color == "purple" for _, color in state.cubes) and not uncured(state):
        return Setback.PURPLE()
    return None
