"""Risk, advice and a review for other programs. Each result's `document()` is its command's JSON.

Importing this is cheap. The first question loads the search, and compiles it if need be.
"""

from dataclasses import dataclass

from advisor.documents import Document, deck_risk_document
from advisor.record import Game, GameStep
from advisor.rules.deck_only.state import board_in_play
from search.api import documents, review_document
from search.briefing import Briefing, brief
from search.levels.estimate import TableLevel
from search.results import Budget, Plan, Risk
from search.review.episodes import own_turns
from search.review.findings import Effort, Review
from search.review.own_scale import Group
from search.startup.warm_up import is_compiled, warm_up

__all__ = [
    "AdviceResult",
    "DeckRiskResult",
    "ReviewResult",
    "RiskResult",
    "advise",
    "review",
    "risk",
]


@dataclass(frozen=True)
class AdviceResult:
    briefing: Briefing

    @property
    def plans(self) -> tuple[Plan, ...]:
        """Best first. There are none once the game is over."""
        return self.briefing.advice.plans

    def document(self) -> Document:
        return documents.as_json(documents.briefing(self.briefing))


@dataclass(frozen=True)
class RiskResult:
    turn: Risk  # to the end of this turn's infect step
    round: Risk  # over one turn for each player

    def document(self) -> Document:
        return documents.as_json(documents.risk(self.turn) | {"round": documents.risk(self.round)})


@dataclass(frozen=True)
class DeckRiskResult:
    """The risk of a deck-only game."""

    _document: Document

    def document(self) -> Document:
        return documents.as_json(self._document)


@dataclass(frozen=True)
class ReviewResult:
    steps: tuple[GameStep, ...]
    review: Review
    group: Group

    def document(self, by_player: bool = False) -> Document:
        found = review_document.document(self.steps, self.review, by_player, self.group)
        return documents.as_json(found)


def advise(
    game: Game,
    *,
    seconds: float | None = None,
    iterations: int | None = None,
    seed: int = 0,
    threads: int | None = None,
    team_plan: bool = True,
    level: str | None = None,
) -> AdviceResult:
    """The best plans for what is being decided. It thinks for two seconds on every core by default.

    Each plan's `team_win` is at `level`, or else at the casual level. So are the stakes.
    Raises `Refusal` before the set-up is complete, and `ValueError` for an option out of range.
    """
    budget = Budget(seconds, iterations, seed, threads).checked()
    state, group = board_in_play(game.state), _group(level)
    if not is_compiled():
        warm_up()
    level_of_table, own = group.level(), own_turns(game.steps)
    return AdviceResult(
        brief(state, budget, level=level_of_table, own_turns=own, team_plan=team_plan)
    )


def risk(game: Game, *, cards: int | None = None) -> RiskResult | DeckRiskResult:
    """What the cards can do if nobody acts or plays an event.

    In a deck-only game, `cards` asks about the next so many cards, if no Epidemic comes.
    """
    if game.deck_only:
        return DeckRiskResult(deck_risk_document(game.deck_only, cards))
    if cards is not None:
        raise ValueError("cards= is for a deck-only game.")
    from search.analysis.risk import risk

    state = board_in_play(game.state)
    return RiskResult(risk(state), risk(state, turns=len(state.players)))


def review(game: Game, *, level: str | None = None) -> ReviewResult:
    """Grades every decision so far. Unlike the command, it keeps no file beside the game.

    The table's own chances are at `level`, or else at the level that the game shows.
    """
    board_in_play(game.state)
    steps, group = tuple(game.steps), _group(level)
    from search.review.analysis import analyse

    *_, found = analyse(steps, Effort())
    assert isinstance(found, Review)
    return ReviewResult(steps, found, group)


def _group(level: str | None) -> Group:
    return Group(fixed=None if level is None else TableLevel.named(level).name)
