"""A review as JSON."""

from collections.abc import Sequence
from dataclasses import asdict

from advisor.documents import Document
from advisor.record import GameStep
from search.api.documents import lines
from search.review import summary
from search.review.episodes import entries_of, position
from search.review.findings import Judgement, Moment, Priced, Review
from search.review.habits import habits


def document(steps: Sequence[GameStep], review: Review, by_player: bool) -> Document:
    state = steps[-1].state
    found: Document = {
        "result": state.result,
        "turns": steps[-1].turn,
        "win": review.end,
        "ledger": summary.ledger(review)._asdict(),
        **_accuracy(review.moments),
        "turning_points": summary.turning_points(review),
        "habits": [asdict(habit) for habit in habits(steps)],
        "moments": [_moment(steps, moment) for moment in review.moments],
    }
    if by_player:
        found["players"] = [
            {"role": player.role, "name": player.name, **_accuracy(summary.of_seat(review, seat))}
            for seat, player in enumerate(state.players)
        ]
    return found


def _accuracy(moments: Sequence[Moment]) -> Document:
    return {"accuracy": summary.accuracy(moments), "grades": summary.tally(moments)}


def _moment(steps: Sequence[GameStep], moment: Moment) -> Document:
    episode = moment.episode
    return {
        "kind": episode.kind,
        "turn": episode.turn,
        "role": position(steps, episode.start).players[episode.seat].role,
        "entry": episode.start + 1,
        "lines": lines(entries_of(steps, episode)),
        "advised": episode.advised,
        "swing": moment.swing,
        "win": moment.win,
        "landmarks": summary.landmarks(steps, moment),
        **(_judgement(moment.judgement) if moment.judgement else {"grade": None}),
    }


def _judgement(judgement: Judgement) -> Document:
    return {
        "grade": judgement.grade,
        "loss": judgement.loss,
        "margin": judgement.margin,
        "best": _priced(judgement.best),
        "obvious": judgement.obvious and _priced(judgement.obvious),
        "reasons": list(judgement.reasons),
    }


def _priced(plan: Priced) -> Document:
    return {"lines": list(plan.lines), "win": plan.win}
