"""The console's questions to the advisor, which searches only when it is asked."""

from dataclasses import replace
from typing import Final

from advisor.notation import NotationError, canonical
from advisor.notation.tokens import split
from advisor.rules.deck_only.state import board_in_play
from advisor.rules.names import listing
from advisor.rules.refusal import Refusal
from search.analysis.counting import Counting
from search.api import documents
from search.briefing import Briefing
from search.levels.estimate import TableLevel
from search.levels.model import Level
from search.results import Budget
from tui.cli import answers
from tui.cli.answers import Response
from tui.cli.console_options import read_budget
from tui.cli.plain.advice import why_text
from tui.live.game import LiveGame
from tui.live.settings import HelpLevel, SettingsFile
from tui.live.visibility import Audience, Viewer
from tui.words.refusals import OnConsole

_AT_A_GLANCE: Final = Budget(iterations=200)


class ConsoleAdvice:
    def __init__(self, live: LiveGame, viewer: Viewer) -> None:
        self._live, self._viewer = live, viewer

    def advise(self, rest: str) -> Response:
        found, own = self._search("advise", rest)
        self._live.show_plans(self._viewer)
        hidden = self._live.view(self._viewer).hands_hidden
        return answers.advice(replace(found, counting=Counting({}, ())) if hidden else found, own)

    def hint(self, rest: str) -> Response:
        """One more each time, whatever the level of help."""
        live, desk = self._live, self._live.desk(self._viewer)
        if live.advice.briefing is None or split(rest):
            given = desk.hints
            self._search("hint", rest, team_plan=False)
            desk = live.desk(self._viewer)
            desk.hints = given
        desk.hints += 1
        headline, hints = live.coaching(self._viewer).hints_so_far()
        is_last = desk.hints > len(hints)
        said = [f"{headline}."] * bool(headline) + [*map(str, hints)]
        said += [str(OnConsole.NO_MORE_HINTS())] * is_last
        return Response({"hints": [*map(str, hints)], "more": not is_last}, "\n".join(said))

    def why(self) -> Response:
        found = self._live.advice.briefing
        if not (found and found.advice.plans and self._live.desk(self._viewer).asked):
            raise Refusal(OnConsole.NOT_ADVISED())
        return Response({"plans": documents.briefing(found)["plans"]}, why_text(found))

    def idea(self, rest: str) -> Response:
        budget, _, level, lines = read_budget(rest)  # an idea never has a team plan
        state = board_in_play(self._live.game.state)
        entries = self._live.preview(*filter(split, lines.split(";")), viewer=self._viewer)
        if not entries:
            raise NotationError("Say what you would do, as in: idea drive chicago; treat")
        return answers.idea(state, entries, budget, self._level(level), self._is_own(level))

    def set_help(self, rest: str) -> Response:
        """People's choice is remembered. A program's lasts as long as the console does."""
        if (name := rest.strip().lower()) not in tuple(HelpLevel):
            raise NotationError(f"'coach' takes {listing(HelpLevel, 'or')}.")
        level, notice = HelpLevel(name), None
        if self._viewer is Audience.SCREEN:
            file = SettingsFile()
            notice = file.adopt(replace(file.settings, help=level, asks_help=False))
        self._live.adopt(replace(self._live.settings, help=level))
        return Response({"help": name}, notice or str(OnConsole.HELP_SET(level=name)))

    def unasked(self) -> list[str]:
        """What the level of help has the coach say after an entry."""
        live, view = self._live, self._live.view(self._viewer)
        said = [str(view.advice.coach)] if view.advice.coach else []
        if better := view.advice.better:
            said.append(str(OnConsole.PLAN_WAS(lines="; ".join(map(canonical, better.entries)))))
        if view.help is HelpLevel.QUIET and view.in_play and view.steps[-1].starts_turn:
            level = self._level(None)
            live.advice.take(answers.brief(live.game, _AT_A_GLANCE, None, False, level))
            advice = live.view(self._viewer).advice
            said += [f"{advice.headline}."] * bool(advice.headline) + [*map(str, advice.lines)]
        return said

    def _search(self, verb: str, rest: str, team_plan: bool = True) -> tuple[Briefing, bool]:
        budget, wanted, level, other = read_budget(rest)
        if split(other):
            keys = "seconds=S, iterations=N, seed=K, threads=T, team-plan=off and level=NAME"
            raise NotationError(f"'{verb}' takes {keys}.")
        latest, state = self._live.advice, board_in_play(self._live.game.state)
        latest.move_on(state, None)  # a plan that was begun must not keep its place
        # A budget in iterations promises an answer that repeats, whatever was asked before.
        previous = latest.steady if budget.iterations is None else None
        team_plan &= wanted and not self._live.view(self._viewer).hands_hidden
        found = answers.brief(self._live.game, budget, previous, team_plan, self._level(level))
        latest.take(found)
        return found, self._is_own(level)

    def _is_own(self, asked: Level | None) -> bool:
        return asked is not None or self._live.settings.help is not HelpLevel.ADVICE

    def _level(self, asked: Level | None) -> TableLevel:
        return replace(self._live.grading.group, fixed=asked).level()
