"""A review as JSON."""

from collections.abc import Sequence

from advisor.documents import Document
from advisor.record import GameStep
from search.api.documents import lines
from search.levels.estimate import TableLevel
from search.review import summary
from search.review.commentary import LESSONS
from search.review.episodes import entries_of, position
from search.review.findings import Judgement, Moment, Priced, Review
from search.review.habits import habits
from search.review.narrative import narrative
from search.review.own_scale import Group, OwnScale


def document(steps: Sequence[GameStep], review: Review, by_player: bool, group: Group) -> Document:
    state, own = steps[-1].board, OwnScale(review, group)
    found: Document = {
        "result": state.result,
        "turns": steps[-1].turn,
        "story": [*map(str, narrative(steps, review))],
        "win": review.end,
        "ledger": summary.ledger(review)._asdict(),
        **_accuracy(review.moments),
        "turning_points": summary.turning_points(review),
        "habits": [{"name": h.name, "count": h.count, "text": str(h.text)} for h in habits(steps)],
        "level": own.shown and _level(own.shown),
        "team_level": own.usual.name,
        "team_win": own.review.end,
        "team_ledger": summary.ledger(own.review)._asdict(),
        "team_turning_points": summary.turning_points(review),
        "lessons": [
            {
                "kind": kind,
                "title": str(LESSONS[kind].title),
                "points": points,
                "cost": points / 100,
                "team_cost": -sum(own.change(review.moments[place]) for place in places),
                "moments": list(places),
            }
            for kind, points, places in summary.lessons(review)
        ],
        "moments": [
            _moment(steps, moment)
            | {"team_swing": at_level.swing, "team_win": at_level.win}
            | ({"team_change": own.change(moment)} if moment.judgement else {})
            for moment, at_level in zip(review.moments, own.review.moments, strict=True)
        ],
    }
    if by_player:
        found["players"] = [
            {"role": player.role, "name": player.name, **_accuracy(summary.of_seat(review, seat))}
            for seat, player in enumerate(state.players)
        ]
    return found


def _level(level: TableLevel) -> Document:
    return {"name": level.name, "low": level.low, "high": level.high, "turns": level.turns}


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
        "points": summary.points(moment),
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
        "reasons": [*map(str, judgement.reasons)],
        "lesson": judgement.fault
        and {"kind": judgement.fault.lesson, "text": str(judgement.fault.text)},
    }


def _priced(plan: Priced) -> Document:
    return {"lines": list(plan.lines), "win": plan.win}
