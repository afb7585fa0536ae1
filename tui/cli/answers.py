"""The questions that both the commands and the console answer, as JSON and as text.

The search loads Numba, so it is imported only by the answers that need it.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from advisor.documents import Document, deck_risk_document, position_document
from advisor.notation import Go
from advisor.record import Game
from advisor.routes import routes
from advisor.rules.deck_only.state import DeckState, board_in_play
from advisor.rules.entries import Entry
from advisor.rules.state import AnyState, State
from search import briefing
from search.api import documents
from search.briefing import Briefing
from search.levels.estimate import TableLevel
from search.results import Budget
from search.review.episodes import own_turns
from search.schedule.timeline import TeamPlan
from tui.cli.output import announce_compile, print_json, say
from tui.cli.plain import advice as plain
from tui.cli.plain import deck_only
from tui.cli.plain.position import position_text


@dataclass(frozen=True)
class Response:
    document: Document
    text: str

    def print(self, as_json: bool) -> None:
        if as_json:
            print_json(self.document)
        elif self.text:
            say(self.text)


def show(state: AnyState) -> Response:
    return Response(position_document(state), position_text(state))


def risk(state: State) -> Response:
    announce_compile()
    from search.analysis.risk import risk

    turn, coming_round = risk(state), risk(state, turns=len(state.players))
    document = documents.risk(turn) | {"round": documents.risk(coming_round)}
    return Response(document, plain.risk_text(state, turn, coming_round))


def deck_risk(state: DeckState, cards: int | None) -> Response:
    return Response(deck_risk_document(state, cards), deck_only.risk_text(state, cards))


def brief(
    game: Game, budget: Budget, previous: TeamPlan | None, team_plan: bool, level: TableLevel
) -> Briefing:
    state, own = board_in_play(game.state), own_turns(game.steps)
    announce_compile()
    return briefing.brief(state, budget, previous, level=level, own_turns=own, team_plan=team_plan)


def advice(found: Briefing, own: bool) -> Response:
    return Response(documents.briefing(found), plain.briefing_text(found, own))


def idea(
    state: State, entries: Sequence[Entry], budget: Budget, level: TableLevel, own: bool
) -> Response:
    announce_compile()
    verdict = briefing.judge(state, tuple(entries), budget, level)
    return Response(documents.verdict(verdict), plain.verdict_text(verdict, own))


def route(state: State, go: Go) -> Response:
    found = routes(state, go.city, go.pawn)
    text = "\n".join(str(way.text) for way in found) or "There is no way there."
    return Response({"routes": [documents.route(way) for way in found]}, text)


def count(state: State) -> Response:
    from search.analysis.counting import count

    counting = count(state)
    return Response(documents.counting(counting), plain.counting_text(counting))
