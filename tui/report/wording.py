"""A review in words, as the app, the command and the page all put it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Final, NamedTuple

from rich.text import Text

from advisor.notation import parse
from advisor.record import GameStep
from advisor.rules.entries import Entry
from advisor.rules.names import counted, listing
from advisor.rules.notes import NoteKind
from advisor.rules.state import State
from search.review import summary
from search.review.episodes import entries_of, position
from search.review.findings import DECISIONS, FLAGGED, LUCK, Grade, Kind, Moment, Review
from search.review.habits import habits
from search.review.summary import Landmark
from search.wording import percent
from tui.display.phrases import phrases
from tui.display.piece_style import PieceStyle
from tui.display.results import RESULTS
from tui.display.scene import Scene
from tui.live.recent import placed

GRADE_SIGNS: Final = {
    Grade.EXCELLENT: "!",
    Grade.INACCURACY: "?!",
    Grade.MISTAKE: "?",
    Grade.BLUNDER: "??",
}
LANDMARK_SIGNS: Final = {Landmark.EPIDEMIC: "E", Landmark.OUTBREAK: "×", Landmark.CURE: "+"}
LANDMARK_NAMES: Final = {
    Landmark.EPIDEMIC: "Epidemic",
    Landmark.OUTBREAK: "outbreak",
    Landmark.CURE: "cure",
}

_KINDS: Final = {
    Kind.ACTIONS: "actions",
    Kind.DISCARD: "discard",
    Kind.EVENT: "event",
    Kind.HELD: "event held",
    Kind.ORDER: "Forecast order",
    Kind.UNTYPED: "actions not entered",
    Kind.CONCESSION: "conceded",
    Kind.DRAW: "draw",
    Kind.INFECTION: "infection",
    Kind.LOOK: "cards seen",
    Kind.REPAIR: "repair",
    Kind.TERRORIST: "Bio-Terrorist",
}
_PLURALS: Final = {Grade.INACCURACY: "inaccuracies", Grade.EXCELLENT: "excellent moves"}
_TOLD: Final = (NoteKind.OUTBREAK, NoteKind.RESULT)
_MOST_LINES: Final = 12  # a catch-up can have dozens
_LUCKY: Final = 0.02


class Share(NamedTuple):
    """A row of the ledger, in whole points."""

    label: str
    points: int
    is_level: bool = False  # a chance, and not a change in it

    @property
    def figure(self) -> str:
        return f"{self.points}%" if self.is_level else signed(self.points / 100)


def signed(change: float) -> str:
    points = round(change * 100)
    return f"{points:+}".replace("-", "−") if points else "0"


def points(change: float) -> str:
    return counted(round(abs(change) * 100), "point")


@dataclass(frozen=True)
class Report:
    steps: Sequence[GameStep]
    review: Review
    style: PieceStyle

    @property
    def state(self) -> State:
        return self.steps[-1].state

    @property
    def headline(self) -> str:
        last = self.steps[-1]
        if last.state.result:
            return f"{RESULTS[last.state.result].capitalize()} in turn {last.turn}"
        return f"Unfinished in turn {last.next_turn}, at {percent(self.review.end)} to win"

    @property
    def team(self) -> list[str]:
        style = self.style
        return [
            f"{player.name} ({style.name(player.role)})" if player.name else style.name(player.role)
            for player in self.state.players
        ]

    @cached_property
    def shares(self) -> list[Share]:
        """They add up as shown: the rounding goes with what is unexplained."""
        ledger, end = summary.ledger(self.review), round(self.review.end * 100)
        kinds = {moment.episode.kind for moment in self.review.moments}
        changes = {"Choices": ledger.choices, "Luck": ledger.luck}
        if kinds & {Kind.REPAIR, Kind.UNTYPED}:
            changes["Repairs"] = ledger.repairs
        if self.state.terrorist:
            changes["Bio-Terrorist"] = ledger.terrorist
        rows = [Share("Starting chance", round(ledger.start * 100), True)]
        rows += [Share(label, round(change * 100)) for label, change in changes.items()]
        rows.append(Share("Unexplained", end - sum(row.points for row in rows)))
        return [*rows, Share("Result" if self.state.result else "Chance now", end, True)]

    @cached_property
    def habits(self) -> list[str]:
        return [self.style.say(habit.text) for habit in habits(self.steps)]

    @cached_property
    def landmarks(self) -> list[dict[Landmark, int]]:
        return [summary.landmarks(self.steps, moment) for moment in self.review.moments]

    @property
    def notable(self) -> list[Moment]:
        """The decisions that were flagged or praised."""
        return [moment for moment in self.review.moments if sign_of(moment)]

    def accuracies(self, by_player: bool) -> list[tuple[str, str]]:
        rows = [("Team", _accuracy(self.review.moments))]
        if by_player:
            rows += [
                (self.style.who(player), _accuracy(summary.of_seat(self.review, seat)))
                for seat, player in enumerate(self.state.players)
            ]
        return rows

    def title(self, moment: Moment) -> str:
        episode = moment.episode
        player = position(self.steps, episode.start).players[episode.seat]
        who = "" if episode.kind is Kind.TERRORIST else f"{self.style.who(player)}, "
        advised = " (from the advice)" * episode.advised
        return f"Turn {episode.turn}: {who}{_KINDS[episode.kind]}{advised}"

    def happened(self, moment: Moment) -> Text:
        if moment.episode.kind is Kind.UNTYPED:
            return Text("nothing was entered before the draw")
        return self.worded(entries_of(self.steps, moment.episode))

    def plan(self, lines: Iterable[str]) -> Text:
        return self.worded([parse(line) for line in lines])

    def worded(self, entries: Sequence[Entry]) -> Text:
        text = phrases(entries[:_MOST_LINES], self.style) or Text("play no event")
        more = len(entries) - _MOST_LINES
        return text.append(f" and {more} more") if more > 0 else text

    def reasons(self, moment: Moment) -> list[str]:
        return list(map(self.style.say, moment.judgement.reasons if moment.judgement else ()))

    def consequences(self, moment: Moment) -> list[str]:
        steps = self.steps[moment.episode.start : moment.episode.end]
        return [self.style.say(n.text) for step in steps for n in step.notes if n.kind in _TOLD]

    def scene(self, moment: Moment, better: bool = False) -> Scene:
        """A decision is shown before it is taken, with its route. Cards are shown once turned."""
        episode = moment.episode
        if episode.kind not in DECISIONS:
            fresh = placed(self.steps[episode.start : episode.end])
            return Scene(position(self.steps, episode.end), placed=fresh)
        route = entries_of(self.steps, episode)
        if better and moment.judgement:
            route = tuple(map(parse, moment.judgement.best.lines))
        return Scene(position(self.steps, episode.start), route=route)


def sign_of(moment: Moment) -> str:
    return GRADE_SIGNS.get(moment.judgement.grade, "") if moment.judgement else ""


def verdict(moment: Moment) -> str:
    judgement, kind = moment.judgement, moment.episode.kind
    if kind in LUCK:
        if abs(moment.swing) < _LUCKY:
            return "About as good as the average of what could have come."
        luck, side = ("Good", "above") if moment.swing > 0 else ("Bad", "below")
        return f"{luck} luck: {points(moment.swing)} {side} the average of what could have come."
    if judgement is None:
        if not round(moment.swing * 100):
            return "Not graded."
        return f"Not graded. It {'gave' if moment.swing > 0 else 'cost'} {points(moment.swing)}."
    own, best = percent(judgement.played.win), percent(judgement.best.win)
    if judgement.obvious:
        obvious = percent(judgement.obvious.win)
        return f"Excellent: {own} to win, where the obvious plan had {obvious}."
    if judgement.grade is Grade.UNCLEAR:
        return f"Too close to call: {own} to win against {best}, within the advisor's own error."
    if judgement.flagged:
        grade = judgement.grade.capitalize()
        return f"{grade}: {own} to win, against {best} at best."
    return f"Good: {own} to win" + (f", against {best} at best." if own != best else ".")


def _accuracy(moments: Sequence[Moment]) -> str:
    accuracy, tally = summary.accuracy(moments), summary.tally(moments)
    if accuracy is None:
        return "no turn to grade"
    counts = [
        _counted(tally[grade], grade) for grade in (*FLAGGED[::-1], Grade.EXCELLENT) if tally[grade]
    ]
    advised = {
        m.episode.turn for m in moments if m.episode.advised and m.episode.kind is Kind.ACTIONS
    }
    text = f"{accuracy:.0%}, with {listing(counts or ['nothing flagged'])}"
    return f"{text}; {counted(len(advised), 'turn')} from the advice" if advised else text


def _counted(count: int, grade: Grade) -> str:
    if count == 1:
        return "1 excellent move" if grade is Grade.EXCELLENT else f"1 {grade}"
    return f"{count} {_PLURALS.get(grade, f'{grade}s')}"
