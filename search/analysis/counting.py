"""The counting that decides games: turns left, and the cards that each cure can still get."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Final

from advisor.rules.board import CITIES
from advisor.rules.drawing import CARDS_A_TURN, cards_to_draw
from advisor.rules.pieces import (
    EMERGENCIES,
    STANDARD_COLORS,
    Card,
    City,
    Color,
    Disease,
    Emergency,
    Event,
    Role,
)
from advisor.rules.player_deck import (
    deck_size,
    pile_sizes,
    unseen_cards,
    unseen_emergencies,
    unseen_events,
)
from advisor.rules.powers import Power, any_can, can
from advisor.rules.state import Player, State, Step
from advisor.rules.status import cards_for_cure, held_events
from advisor.words import Fact, Value
from search.words import when
from search.words.team import Count

SAMPLES_FOR_CURE: Final = 3
_CARDS_SAVED_BY_SAMPLES: Final = 2
_OTHER_COLORS: Final = len(STANDARD_COLORS) - 1
_RESCUES: Final = (Event.REEXAMINED_RESEARCH, Event.NEW_ASSIGNMENT, Event.SEQUENCING_BREAKTHROUGH)


@dataclass(frozen=True)
class ColorCount:
    color: Color
    in_hands: int
    in_deck: int  # not seen yet, so an unannounced card in a hand is here too
    recoverable: int  # from the discard pile, by the Archivist or Re-examined Research
    needed: int  # of this colour, by the player who needs fewest

    @property
    def obtainable(self) -> int:
        return self.in_hands + self.in_deck + self.recoverable

    @property
    def spare(self) -> int:
        """How many can be spent before the cure is impossible."""
        return self.obtainable - self.needed

    @property
    def figures(self) -> dict[str, Value]:
        return {"color": self.color, "obtainable": self.obtainable, "needed": self.needed}


@dataclass(frozen=True)
class Counting:
    turns_left: Mapping[Role, int]  # action steps, the one in progress included
    colors: tuple[ColorCount, ...]  # the standard diseases that have no cure yet
    wins_in: int | None = None  # as in `TeamPlan`; only a briefing knows
    notes: tuple[Fact, ...] = ()


def count(state: State, wins_in: int | None = None) -> Counting:
    if state.result is not None or state.turn.step is Step.SETUP:
        return Counting({player.role: 0 for player in state.players}, ())
    seats = [seat_at(state, offset) for offset in turns_to_come(state)]
    turns_left = {player.role: seats.count(seat) for seat, player in enumerate(state.players)}
    colors = tuple(count_color(state, color) for color in uncured(state))
    notes = [_win_note(state, wins_in), *(_card_note(state, color) for color in colors)]
    notes.append(_turn_note(state, turns_left))
    return Counting(turns_left, colors, wins_in, tuple(note for note in notes if note))


def turns_to_come(state: State) -> range:
    """The turns that will have actions, as offsets from the one in progress.

    Until the last Emergency Event has come, Time Runs Out may still take some of them.
    """
    cards = max(deck_size(state) - state.turn.draw_due, 0)
    draws = cards // CARDS_A_TURN
    if Emergency.TIME_RUNS_OUT in state.emergencies:
        may_end = unseen_emergencies(state)[1] or state.turn.emergencies_due
        may_end = may_end or len(EMERGENCIES.intersection(state.player_top))
        draws = max(cards - 1, 0) // CARDS_A_TURN if may_end else cards // (CARDS_A_TURN + 1)
    if state.turn.step is Step.ACTIONS:
        return range(0 if state.turn.actions_left else 1, draws + 1)
    return range(1, draws + 2)


def is_last_draw(state: State) -> bool:
    """Whether the draw of the turn in progress will find too few cards."""
    return state.turn.step is Step.ACTIONS and deck_size(state) < cards_to_draw(state)


def lost_cure(state: State) -> Fact | None:
    """Why the game cannot be won, if a cure lacks cards for good."""
    short = (left for color in uncured(state) if (left := count_color(state, color)).spare < 0)
    whys = (why_impossible(state, left) for left in short)
    return next((Count.LOST(why=why) for why in whys if not why.values["rescues"]), None)


def may_draw_more(state: State) -> bool:
    """Whether Time Runs Out is in force, or can still come."""
    pool, left = unseen_emergencies(state)
    return Emergency.TIME_RUNS_OUT in (*state.emergencies, *state.player_top, *pool * bool(left))


def turn_number(state: State) -> int:
    """Of the turn in progress, counted from 1 by the cards that have left the player deck."""
    drawn = (
        sum(pile_sizes(state.options, len(state.players))) - deck_size(state) - state.extra_cards
    )
    return max(drawn // 2, 0) + (state.turn.step is Step.ACTIONS or drawn < 2)


def seat_at(state: State, offset: int) -> int:
    return (state.turn.seat + offset) % len(state.players)


def uncured(state: State) -> tuple[Color, ...]:
    return tuple(color for color in STANDARD_COLORS if state.diseases[color] is Disease.ACTIVE)


def of_color(cards: tuple[Card, ...] | list[Card], color: Color) -> list[City]:
    """The cards that count toward this cure. Every city card does for purple."""
    cities = [card for card in cards if card in CITIES]
    return [city for city in cities if color in (CITIES[city].color, Color.PURPLE)]


def cards_needed(state: State, role: Role, color: Color, with_samples: bool = False) -> int:
    cards = cards_for_cure(state, Player(role), color)
    return cards - _CARDS_SAVED_BY_SAMPLES if with_samples else cards


def fewest_needed(state: State, role: Role, color: Color) -> int:
    """Of the cure's own colour."""
    cards = cards_needed(state, role, color, with_samples=can(role, Power.SAMPLE))
    if color is not Color.PURPLE and can(
        role, Power.PAIRED_CURE
    ):  # each pair takes room in the hand
        return min(max(2 * cards - state.options.hand_limit, 0), cards)
    if color is not Color.PURPLE and can(role, Power.MIXED_CURE):
        return cards - _OTHER_COLORS
    return cards


def cards_toward(state: State, player: Player, color: Color) -> int:
    """What the hand is worth for this cure, with the other colours that the role can use."""
    own = len(of_color(player.hand, color))
    if color is Color.PURPLE:
        return own
    others = [len(of_color(player.hand, each)) for each in STANDARD_COLORS if each is not color]
    if can(player.role, Power.PAIRED_CURE):
        return own + sum(cards // 2 for cards in others)
    if can(player.role, Power.MIXED_CURE):
        most = cards_for_cure(state, player, color) - _OTHER_COLORS
        most += Event.SEQUENCING_BREAKTHROUGH in state.running  # it spares any one card
        return max(own, min(own, most) + sum(map(bool, others)))
    return own


def cards_aimed_at(state: State, player: Player, color: Color) -> int:
    """The cards for this player's cure. A Field Operative with one sample is after the rest."""
    return cards_needed(state, player.role, color, with_samples=color in player.samples)


def cards_lacking(state: State, player: Player, color: Color) -> int:
    """Below zero if the hand has more than enough."""
    return cards_aimed_at(state, player, color) - cards_toward(state, player, color)


def spare_roles(state: State) -> list[Role]:
    taken = {player.role for player in state.players}
    return [role for role in state.options.roles if role not in taken]


def count_color(state: State, color: Color) -> ColorCount:
    events = held_events(state)
    roles = [player.role for player in state.players]
    if Event.NEW_ASSIGNMENT in events:
        roles += spare_roles(state)
    recoverable = len(of_color(state.player_discard, color))
    if not any_can(roles, Power.ARCHIVE):
        retrievals = any_can(roles, Power.STORE_EVENT) and (
            Event.REEXAMINED_RESEARCH in state.player_discard
            or any(Event.REEXAMINED_RESEARCH in player.hand for player in state.players)
        )
        recoverable = min(recoverable, (Event.REEXAMINED_RESEARCH in events) + retrievals)
    cheaper = Event.SEQUENCING_BREAKTHROUGH
    if cheaper in events or (cheaper in state.player_discard and any_can(roles, Power.STORE_EVENT)):
        priced = replace(state, running={cheaper: 0})
    else:
        priced = state
    return ColorCount(
        color,
        in_hands=sum(len(of_color(player.hand, color)) for player in state.players),
        in_deck=len(of_color(list(unseen_cards(state)), color)),
        recoverable=recoverable,
        needed=min(fewest_needed(priced, role, color) for role in roles),
    )


def _win_note(state: State, wins_in: int | None) -> Fact | None:
    if wins_in is None:
        return None
    offset = wins_in - (state.turn.step is Step.ACTIONS)  # as the team plan counts
    return Count.WIN(when=when(offset))


def _card_note(state: State, left: ColorCount) -> Fact | None:
    if left.spare < 0:
        return Count.LOST(why=why_impossible(state, left))
    return Count.SCARCE(spare=left.spare, **left.figures) if left.spare <= 1 else None


def why_impossible(state: State, left: ColorCount) -> Fact:
    pool, unseen = unseen_events(state)
    return Count.IMPOSSIBLE(rescues=[e for e in _RESCUES if unseen and e in pool], **left.figures)


def _turn_note(state: State, turns_left: Mapping[Role, int]) -> Fact | None:
    total = sum(turns_left.values())
    if not 0 < total <= 2 * len(turns_left):
        return None
    each = [Count.TURNS_OF(who=player, turns=turns_left[player.role]) for player in state.players]
    return Count.TURNS(total=total, each=each)
