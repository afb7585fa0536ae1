"""Draws the drill screen."""

from typing import Any, Final

from rich.text import Text
from textual.geometry import Region, Size

from advisor.rules.names import counted
from advisor.rules.player_deck import deck_size
from advisor.rules.state import State
from advisor.rules.status import infection_rate
from search.analysis.apply_entries import after
from tui.app.map.chart import chart_height, largest_size
from tui.app.prompt_bar import Key
from tui.app.review.frame import BOARD, BoardFrame, hands, tracks, with_typed_route
from tui.app.text_panel import place
from tui.display.facts import epidemic_window, known_stacks
from tui.display.lines import flow, spread, wrap
from tui.display.piece_style import PieceStyle
from tui.display.scene import Scene
from tui.display.waiting import COMPILING
from tui.entry.line import EntryLine
from tui.live.drill import Drill
from tui.report.wording import worded_lines
from tui.worker.jobs import Health

_WORDS: Final = 15  # lines kept for the words and the prompt, before the map grows
_LEAVE: Final = Key("Esc", "leave", "escape")
_ASKING_KEYS: Final = (
    Key("Enter", "takes it", "enter"),
    Key("^T", "hint", "ctrl+t"),
    Key("^G", "answer", "ctrl+g"),
    Key("^N", "skip", "ctrl+n"),
    Key("PgDn", "more", "pagedown"),
    Key("Esc", "back", "escape"),
)


class DrillView(BoardFrame):
    def draw(
        self,
        drill: Drill,
        line: EntryLine[Any] | None,
        health: Health | None,
        style: PieceStyle,
        size: Size,
    ) -> None:
        puzzle, width = drill.puzzle, size.width - 2
        bar = self._bar(line, _ASKING_KEYS if line else _keys(drill), style, width)
        title = Text.assemble(("Drill  ", style.strong), drill.title)
        place(self._graph, None)
        if puzzle is None:
            top, words = (
                0,
                [Text(), *wrap(style.say(drill.task), width), Text(style.say(drill.standing))],
            )
        else:
            title, top = spread(title, tracks(puzzle.state, style), width), _map_height(size)
            self._map.show(with_typed_route(Scene(puzzle.state, route=drill.route), line))
            state = after(puzzle.state, line.question.route if line else ())
            said = _said(drill, health, style)
            words = [part for each in said for part in wrap(each, width, 2)]
            words += [*hands(state, style, width), *_decks(state, style, width)]
        self._frame(title, bar, size)
        place(self._map, Region(0, 1, size.width, top) if top else None)
        self._words.put(words, Region(1, 1 + top, width, max(size.height - 1 - top - len(bar), 0)))


def _map_height(size: Size) -> int:
    spare = size.height - _WORDS
    world = largest_size(size.width, spare)
    return chart_height(world[1]) if world else BOARD if spare >= BOARD - 3 else 0


def _keys(drill: Drill) -> list[Key]:
    if drill.puzzle is None or drill.weighing:
        return [_LEAVE]
    if drill.revealed:
        return [Key("Enter", "next", "enter"), Key("R", "try again", "r"), _LEAVE]
    again, answer = Key("Enter", "try again", "enter"), Key("Space", "answer", "space")
    return [again, answer, Key("N", "next", "n"), _LEAVE]


def _said(drill: Drill, health: Health | None, style: PieceStyle) -> list[Text]:
    assert drill.puzzle is not None
    said = []
    if drill.attempt and drill.outcome:
        tried = worded_lines(drill.attempt.played.lines, style)
        said.append(Text(style.say(drill.outcome), style.good if drill.passed else style.warning))
        said.append(Text.assemble(("Your try: ", style.accent), tried))
    if drill.revealed:
        for label, lines in drill.plans:
            said.append(
                Text.assemble((f"{style.say(label)}: ", style.faint), worded_lines(lines, style))
            )
        said += [Text(style.say(sentence)) for sentence in drill.explanation]
    elif drill.weighing:
        doing = COMPILING if health is Health.COMPILING else "Weighing your try…"
        said.append(Text(doing, style.accent))
    task, standing = style.say(drill.task), style.say(drill.standing)
    hints = [Text.assemble(("Hint: ", style.accent), style.say(hint)) for hint in drill.hints]
    return [*(said or [Text.assemble((task, style.strong), "  ", (standing, style.faint))]), *hints]


def _decks(state: State, style: PieceStyle, width: int) -> list[Text]:
    counts = f"{counted(deck_size(state), 'player card')}, infection rate {infection_rate(state)}. "
    lines = wrap(Text.assemble(counts, epidemic_window(state, style), "."), width)
    for depth, (name, cards) in enumerate(stacks := known_stacks(state)):
        follows = 0 < depth < len(stacks) - 1
        label = Text(f"{name}:" if follows else f"Infection {name.lower()}:", style.faint)
        lines += flow(
            [label, *(map(style.card, cards) if cards else [Text("none")])], width, hang=2
        )
    return lines
