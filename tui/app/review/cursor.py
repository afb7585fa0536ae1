"""Where the players are in a review, and what they have asked to see."""

from advisor.notation import parse
from advisor.rules.refusal import Refusal
from search.review.episodes import beginning, position
from search.review.findings import DECISIONS, Judgement, Moment
from tui.display.scene import Scene
from tui.live.recent import placed
from tui.report.wording import Report
from tui.words.refusals import OnStudy


class ReviewCursor:
    def __init__(self, report: Report) -> None:
        self.report = report
        self.stepping = False  # otherwise the summary is up
        self.by_player = False
        self.figures_first = False  # otherwise the summary opens with the story
        self.at = 0
        self.shown = beginning(report.steps)  # how many steps the map has taken
        self.with_answer = False  # hidden until asked for, or a retry would be no test
        self.attempt: Judgement | None = None
        self._moments = report.review.moments

    @property
    def moment(self) -> Moment:
        return self._moments[self.at]

    @property
    def is_inside(self) -> bool:
        """Whether the map has been taken entry by entry from the moment's own picture."""
        return self.shown != _pictured(self.moment)

    @property
    def scene(self) -> Scene:
        steps = self.report.steps
        if self.is_inside:
            return Scene(position(steps, self.shown), placed=placed([steps[self.shown - 1]]))
        if self.attempt and not self.with_answer:
            route = tuple(map(parse, self.attempt.played.lines))
            return Scene(position(steps, self.shown), route=route)
        return self.report.scene(self.moment, self.with_answer)

    def go_to(self, place: int) -> None:
        if not self._moments:
            raise Refusal(OnStudy.NOTHING_PLAYED())
        self.at = min(max(place, 0), len(self._moments) - 1)
        self.shown = _pictured(self.moment)
        self.stepping, self.with_answer, self.attempt = True, False, None

    def move(self, moments: int) -> None:
        self.go_to(self.at + moments * self.stepping)

    def nudge(self, entries: int) -> None:
        steps = self.report.steps
        shown = min(max(self.shown + entries, beginning(steps)), len(steps))
        self.go_to(sum(moment.episode.start < shown for moment in self._moments) - 1)
        self.shown = shown

    def turn_page(self) -> None:
        if self.stepping:
            self.stepping = False
        else:
            self.go_to(self.at)

    def next_mistake(self) -> None:
        if (place := self.report.next_mistake(self.at if self.stepping else -1)) is None:
            raise Refusal(OnStudy.NONE_FLAGGED())
        self.go_to(place)

    def turning_point(self, number: int) -> None:
        for place in self.report.turning_points[number - 1 : number]:
            self.go_to(place)

    def toggle_players(self) -> None:
        self.by_player, self.stepping, self.figures_first = not self.by_player, False, True

    def toggle_figures(self) -> None:
        self.figures_first, self.stepping = not self.figures_first, False

    def show_answer(self) -> None:
        if self.stepping:
            self.with_answer, self.shown = not self.with_answer, _pictured(self.moment)

    def begin_retry(self) -> Judgement:
        if not (self.stepping and self.moment.judgement):
            raise Refusal(OnStudy.NO_DECISION())
        self.go_to(self.at)
        return self.moment.judgement


def _pictured(moment: Moment) -> int:
    episode = moment.episode
    return episode.start if episode.kind in DECISIONS else episode.end
