"""Why a plan is advised: one to three short sentences, computed from the position."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Final

from advisor.rules.names import player_name
from advisor.rules.pieces import UNANNOUNCED
from advisor.rules.state import State
from advisor.rules.status import over_limit
from search.briefing.reasons import contrast, danger, progress
from search.briefing.reasons.contrast import is_too_close
from search.briefing.reasons.story import Reason, Story, position_after, risk_this_turn
from search.results import Plan, Risk
from search.schedule.timeline import TeamPlan
from search.wording import for_edition

__all__ = ["explain", "is_too_close", "position_after", "risk_this_turn"]

_MOST: Final = 3
_FIRST: Final = "the first plan"


def explain(
    state: State,
    risk: Risk,
    plans: Sequence[Plan],
    team_plan: TeamPlan | None = None,
    tie: str | None = None,
    first: str = _FIRST,
) -> tuple[Plan, ...]:
    """The plans with their reasons. Each later plan is set against the first.

    `risk` is the position's own. `team_plan` follows the first plan, and `tie` is what that plan
    does sooner, if it won a tie.
    """
    stories = [Story.of(state, risk, plan) for plan in plans]
    explained = []
    said: set[str] = set()
    for index, story in enumerate(stories):
        merits = _merits(story, None if index else team_plan)
        if index:
            opening = contrast.against_first(story, stories[0], first)
            news = [merit.text for merit in merits if _is_news(merit, said, opening[0])]
            reasons = [*opening, *news][:_MOST]
        else:
            closing = contrast.against_second(stories, tie) if first == _FIRST else []
            texts = [*_missing_cards(state), *(merit.text for merit in merits)]
            texts = texts or [danger.nothing_to_do(story)]
            reasons = [*texts[: _MOST - len(closing)], *closing]
            said.update(word for merit in merits for word in (merit.text, merit.subject))
        said.update(reasons)
        worded = tuple(for_edition(state, reason) for reason in reasons)
        explained.append(replace(story.plan, reasons=worded))
    return tuple(explained)


def _missing_cards(state: State) -> list[str]:
    """A discard can be chosen only among cards that have been named."""
    seat = over_limit(state)
    if seat is None or UNANNOUNCED not in (player := state.players[seat]).hand:
        return []
    return [
        f"Some of {player_name(player)}'s cards are not announced. Name them with "
        f"`tell {player.role}: CARD ...` to have them weighed, or enter the card that is discarded."
    ]


def _merits(story: Story, team_plan: TeamPlan | None) -> list[Reason]:
    """Most telling first, and one for each subject."""
    if story.wins:
        return [Reason(100, progress.win(story), "wins now")]
    found = [*progress.reasons(story, team_plan), *danger.reasons(story)]
    merits: dict[str, Reason] = {}
    for reason in sorted(found, key=lambda reason: -reason.weight):
        merits.setdefault(reason.subject or reason.text, reason)
    return list(merits.values())


def _is_news(merit: Reason, said: set[str], difference: str) -> bool:
    is_covered = merit.subject in said or merit.subject in difference
    return merit.text not in said and not (merit.subject and is_covered)
