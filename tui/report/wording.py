"""A review's story, with its plans in colour and its scenes for the map."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from rich.text import Text

from advisor.notation import parse
from advisor.rules.entries import Entry
from search.review import summary
from search.review.episodes import entries_of, position
from search.review.findings import DECISIONS, Kind, Moment
from search.review.story import Story
from search.review.summary import Landmark
from tui.display.phrases import phrases
from tui.display.piece_style import PieceStyle
from tui.display.scene import Scene
from tui.live.recent import placed
from tui.live.terrorist import SecretTurn

LANDMARK_SIGNS: Final = {Landmark.EPIDEMIC: "E", Landmark.OUTBREAK: "×", Landmark.CURE: "+"}
LANDMARK_NAMES: Final = {
    Landmark.EPIDEMIC: "Epidemic",
    Landmark.OUTBREAK: "outbreak",
    Landmark.CURE: "cure",
}
_MOST_LINES: Final = 12  # a catch-up can have dozens


def worded(entries: Sequence[Entry], style: PieceStyle) -> Text:
    text = phrases(entries[:_MOST_LINES], style) or Text("play no event")
    more = len(entries) - _MOST_LINES
    return text.append(f" and {more} more") if more > 0 else text


def worded_lines(lines: Iterable[str], style: PieceStyle) -> Text:
    return worded([parse(line) for line in lines], style)


class ShownPlan(NamedTuple):
    label: str
    text: Text


@dataclass(frozen=True)
class Report(Story):
    style: PieceStyle = field(default_factory=PieceStyle)
    secret: Sequence[SecretTurn] = ()  # the log of a Bio-Terrorist who played on a phone

    def happened(self, moment: Moment) -> Text:
        if moment.episode.kind is Kind.UNTYPED:
            return Text("nothing was entered before the draw")
        return worded(entries_of(self.steps, moment.episode), self.style)

    def played(self, moment: Moment) -> ShownPlan:
        label = "Played" if moment.episode.kind in DECISIONS else "Entered"
        return ShownPlan(label, self.happened(moment))

    def other(self, moment: Moment) -> ShownPlan | None:
        """The plan to compare with: a better one, or the best without an excellent one's idea."""
        judgement = moment.judgement
        if judgement and judgement.obvious:
            return ShownPlan("Without the idea", self.plan(judgement.obvious.lines))
        if not (judgement and summary.points(moment)):
            return None
        label = "Better" if judgement.flagged else "The advisor's"
        return ShownPlan(label, self.plan(judgement.best.lines))

    def plan(self, lines: Iterable[str]) -> Text:
        return worded_lines(lines, self.style)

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
