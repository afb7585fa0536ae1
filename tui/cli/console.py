"""The console: one answer to each line."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import partial
from typing import Final

from advisor.documents import Document
from advisor.notation import AmbiguousWord, Go, NotationError, UnknownWord, parse
from advisor.notation.deck_only import USAGE
from advisor.notation.grammar import FORMS
from advisor.notation.tokens import split
from advisor.record import Game, GameStep, RecordError, export
from advisor.rules.deck_only.state import board_in_play
from advisor.rules.entries import NewGame
from advisor.rules.refusal import Refusal
from advisor.rules.status import awaited
from advisor.words.refusals_and_notes.lines import OnLines
from tui.cli import answers, console_deck_only
from tui.cli.answers import Response
from tui.cli.console_advice import ConsoleAdvice
from tui.cli.console_options import (
    answered_by,
    read_numbered,
    read_options,
    read_whole_number,
)
from tui.cli.inline_worker import inline_client
from tui.cli.plain.position import prompt
from tui.display.piece_style import PieceStyle
from tui.display.recap import recap_parts, to_move
from tui.entry.calling import Caller, Command, FrontEnd, Games, Repairs
from tui.entry.commands import known, listed
from tui.entry.files import typed_path
from tui.live.game import LiveGame
from tui.live.practice import new_seed
from tui.live.recent import cure_warnings
from tui.live.settings import Settings
from tui.live.setup import GameSetup
from tui.live.view import GameView
from tui.live.visibility import MASKED, Audience
from tui.words.refusals import OnConsole

_YES: Final = "y"
_USAGE_WIDTH: Final = 29


class Console:
    """With `settings`, people read the answers: hands can be hidden, and the coach can speak."""

    def __init__(self, game: Game, settings: Settings | None = None) -> None:
        self.finished = False
        self._offer: str | None = None  # what the line before, which was refused, likely meant
        self.game, self._viewer = game, Audience.SCREEN if settings else Audience.PROGRAM
        # Nothing is searched unasked, and a prefix means the same on every computer.
        settings = replace(settings or Settings(), language="en")
        live = self.live = LiveGame(
            game, settings, inline_client(), may_be_empty=True, searches=False
        )
        advice = self._advice = ConsoleAdvice(live, self._viewer)
        self._plain: dict[str, Callable[[], Response]] = {
            "show": lambda: answers.show(self._view.position),
            "count": self._count,
            "undo": self._undo,
            "redo": self._redo,
            "deal": lambda: self._entered(live.deal(self._viewer)),
            "peek": lambda: self._entered(live.peek(self._viewer)),
            "why": advice.why,
            "reveal": self._reveal,
            "history": self._history,
            "export": self._export,
            "quit": self._quit,
        }
        self._with_words: dict[str, Callable[[str], Response]] = {
            "risk": self._risk,
            "catch-up": self._catch_up,
            "advise": advice.advise,
            "hint": advice.hint,
            "coach": advice.set_help,
            "accept": self._accept,
            "idea": advice.idea,
            "route": self._route,
            "practice": self._practice,
            "change": lambda rest: self._put(live.change, rest),
            "insert": lambda rest: self._put(live.insert, rest),
            "delete": lambda rest: self._amend(live.delete, rest),
            "reassign": lambda rest: self._amend(live.reassign, rest),
            "save": self._save,
            "help": self._help,
        }

    @property
    def _view(self) -> GameView:
        return self.live.view(self._viewer)

    @property
    def _caller(self) -> Caller:
        style = PieceStyle().at(self.game.state)
        return Caller(FrontEnd.CONSOLE, self.live, self._view, style, self._viewer)

    @property
    def _commands(self) -> dict[str, Command]:
        return known(FrontEnd.CONSOLE, Games.of(self._view))

    def answer(self, line: str) -> Response:
        offer, self._offer = self._offer, None
        try:
            answer = self._dispatch(offer if offer and line.strip().lower() == _YES else line)
        except (NotationError, Refusal, RecordError) as error:
            return _refused(error, self._offer)
        except Exception as error:  # a fault of ours must not cost a game that is in memory only
            return _refused(RuntimeError(f"Internal error, please report it: {error!r}"))
        return Response({"ok": True, **answer.document}, answer.text)

    def _dispatch(self, line: str) -> Response:
        if not split(line):
            if line.lstrip("\ufeff \t").startswith("#"):
                return Response({}, "")
            raise NotationError("The line has no word in it.")
        verb, rest = [*re.split(r"\s+|(?=#)", line.strip(), maxsplit=1), ""][:2]
        verb = verb.lower()
        verb = "quit" if verb == "exit" else verb
        if verb not in (commands := self._commands):
            return self._enter(line)
        if verb in self._with_words:
            return self._with_words[verb](rest)
        if verb not in self._plain:
            return self._run(commands[verb], rest)
        if split(rest):
            raise NotationError(f"'{verb}' takes nothing after it.")
        return self._plain[verb]()

    def _run(self, command: Command, rest: str) -> Response:
        """A command with no JSON of its own. The answers to its questions follow its word."""
        live, viewer = self.live, self._viewer
        match outcome := answered_by(partial(command.begin, self._caller), rest.split(";")):
            case tuple():
                return self._entered(live.enter(*outcome, viewer=viewer))
            case Repairs(entries, marks):
                return self._entered(live.enter(*entries, marks=marks, viewer=viewer))
            case GameSetup():
                return self._entered(live.set_up(outcome, new_seed(), viewer))
        said = list(filter(None, [outcome()]))
        return self._changed({"notes": said}, said)

    # Changing the record

    def _enter(self, line: str) -> Response:
        try:
            return self._record(lambda: self.live.enter(line, viewer=self._viewer))
        except NotationError as error:
            self._offer = error.offer
            if not (isinstance(error, UnknownWord) and line.strip().startswith(error.word)):
                raise
            if close := self._close_commands(error.word):
                raise UnknownWord(error.word, "a command", [*close, *error.suggestions]) from None
            raise

    def _accept(self, rest: str) -> Response:
        desk = self.live.desk(self._viewer)
        plans = dict(enumerate(desk.shortlist.plans if desk.asked else ()))
        plan = plans.get(read_numbered(rest)[0] if split(rest) else 0)
        if not (plan and plan.entries):
            raise Refusal(OnConsole.NO_PLAN())
        marks = desk.shortlist.marks(plan.entries)
        return self._record(
            lambda: self.live.enter(*plan.entries, marks=marks, viewer=self._viewer)
        )

    def _practice(self, rest: str) -> Response:
        given, words = read_options(rest, ("players", "seed"))
        entry = parse(f"game {words}")
        assert isinstance(entry, NewGame)
        if self.game.steps:
            raise Refusal(OnConsole.BEGUN())
        players = given.get("players", str(entry.options.seats or 4))
        opening = GameSetup(entry.options, read_whole_number("players", players))
        seed = read_whole_number("seed", given["seed"]) if "seed" in given else new_seed()
        return self._record(lambda: self.live.set_up(opening, seed, self._viewer))

    def _catch_up(self, rest: str) -> Response:
        entries = console_deck_only.catch_up(self._view.deck_only, rest)
        lines = [step.line for step in self.live.enter(*entries, viewer=self._viewer)]
        said = [console_deck_only.AFTER_CATCH_UP]
        return self._changed({"lines": lines, "notes": said}, said)

    def _record(self, change: Callable[[], Sequence[GameStep]]) -> Response:
        had_saved_game = bool(self.game.steps and self.game.path)
        steps = change()
        found = [*map(str, cure_warnings(self.game.steps[-len(steps) :]))]
        if steps[0].before is None and had_saved_game:
            found.append("This takes the place of the saved game. `undo` brings that back.")
        return self._entered(steps, found)

    def _close_commands(self, word: str) -> list[str]:
        return get_close_matches(word.lower(), [*self._commands, "exit"], n=1, cutoff=0.75)

    def _entered(self, steps: Sequence[GameStep], warnings: Sequence[str] = ()) -> Response:
        lines = [step.line for step in steps]
        notes = [note.text for step in steps for note in step.notes]
        masked = [step.line for step in steps if MASKED in step.marks]
        said = [*masked, *notes] if notes else lines
        coach = self._advice.unasked()
        document: Document = {"lines": lines, "notes": notes} | ({"coach": coach} if coach else {})
        return self._changed(document, [*said, *coach], warnings)

    def _undo(self) -> Response:
        before = len(self.game.steps)
        lines = [step.line for step in self.live.undo(self._viewer)]
        was_edit = len(self.game.steps) + len(lines) > before  # other entries came back
        return self._corrected({} if was_edit else {"lines": lines})

    def _redo(self) -> Response:
        return self._corrected(self._entered(self.live.redo(self._viewer)).document)

    def _amend(self, edit: Callable[[int], object], rest: str) -> Response:
        index, more = read_numbered(rest)
        if split(more):
            raise NotationError("That takes only the number of an entry.")
        edit(index)
        return self._corrected({})

    def _put(self, edit: Callable[..., object], rest: str) -> Response:
        edit(*read_numbered(rest), viewer=self._viewer)
        return self._corrected({})

    def _corrected(self, document: Document) -> Response:
        view = self._view
        assert view.recap
        style = PieceStyle().at(view.state)
        said = [part.plain.strip() for part in recap_parts(view.recap, view.position, style)]
        conflicts = [
            f"Entry {index + 1}, '{step.line}', no longer fits: {step.conflict}"
            for index, step in enumerate(view.steps)
            if step.conflict
        ]
        document["conflicts"] = [index + 1 for index in view.conflicts]
        document["to_move"] = list(map(style.say, to_move(view.recap.to_move, view.position)))
        return self._changed(document, said, conflicts)

    def _changed(
        self, document: Document, said: Sequence[str], warnings: Sequence[str] = ()
    ) -> Response:
        state = self.game.state
        warnings = [*warnings, *filter(None, [self.game.save_error, self.live.decks.error])]
        document |= {
            "awaiting": awaited(state),
            "warnings": warnings,
            "saved": self.game.path is not None and self.game.save_error is None,
        }
        lines = [*said, *(f"Warning: {text}" for text in warnings), prompt(state)]
        return Response(document, "\n".join(lines))

    def _save(self, rest: str) -> Response:
        name = rest.strip().strip("\"'")
        if not name or not name.isprintable():
            raise NotationError("Say where, as in: save friday.jsonl")
        self.game.save_as(typed_path(name))
        return Response({"path": str(self.game.path)}, f"Saving to {self.game.path} from now on.")

    def _quit(self) -> Response:
        self.finished = True
        return Response({}, "")

    # Questions

    def _history(self) -> Response:
        steps = self._view.steps
        entries = [
            {"line": s.line, "turn": s.turn, "marks": sorted(s.marks)}
            | {"conflict": s.conflict and str(s.conflict)}
            for s in steps
        ]
        text = "\n".join(
            f"{number}. {step.line}"
            + (f" (no longer fits: {step.conflict})" if step.conflict else "")
            for number, step in enumerate(steps, 1)
        )
        return Response({"entries": entries}, text or prompt(None))

    def _reveal(self) -> Response:
        self._commands["reveal"].check(self._caller)
        self.live.reveal()
        return answers.show(self._view.position)

    def _export(self) -> Response:
        _refuse_secret(self._view.hands_hidden)
        return Response({"transcript": (text := export(self.game))}, text.rstrip())

    def _count(self) -> Response:
        _refuse_secret(self._view.hands_hidden)
        return answers.count(board_in_play(self.game.state))

    def _help(self, word: str) -> Response:
        text = _help(word.strip().lower(), Games.of(self._view))
        return Response({"help": text}, text)

    def _risk(self, rest: str) -> Response:
        if deck := self._view.deck_only:
            return answers.deck_risk(deck, console_deck_only.read_cards(rest))
        if split(rest):
            raise NotationError("'risk' takes nothing after it.")
        _refuse_secret(self._view.peek_hidden)
        return answers.risk(board_in_play(self.game.state))

    def _route(self, rest: str) -> Response:
        state = board_in_play(self.game.state)
        go = parse(f"go {rest}", state) if split(rest) else None
        if not isinstance(go, Go) or go.via:
            raise NotationError("Say where to, as in: route CITY pawn=ROLE")
        return answers.route(state, go)


def _refuse_secret(hidden: bool) -> None:
    if hidden:
        raise Refusal(OnConsole.HIDDEN())


def _refused(error: Exception, offer: str | None = None) -> Response:
    text = str(error)
    document: Document = {"ok": False, "error": text}
    if offer:
        document["offer"] = offer
        text += f" Type {_YES} to enter: {offer}"
    if isinstance(error, UnknownWord):
        document["suggestions"] = error.suggestions
    if isinstance(error, AmbiguousWord):
        document["candidates"] = error.candidates
    if isinstance(error, Refusal):
        document["can_force"] = error.can_force
        if error.can_force and error.fact.words is not OnLines.MISPLACED:
            text += " If the table did it anyway, put force before the line."
    return Response(document, f"Refused: {text}")


def _help(start: str, games: Games) -> str:
    usages = [f.usage for head, f in FORMS.items() if start == "lines" or head.startswith(start)]
    rows = {f"{c.word} {c.usage}": c.title for c in listed(FrontEnd.CONSOLE, games).values()}
    if games is Games.DECK_ONLY:
        return _table("This game tracks only the infection deck.", USAGE | rows)
    if start and usages:
        return "\n".join(usages)
    rows["game mode=deck-only"] = "Track only the infection deck; help then lists its lines"
    examples = "drive chicago, treat, draw paris lima, infect cairo"
    return _table(f"Type what happens on the table, such as: {examples}.\nAlso:", rows)


def _table(title: str, rows: dict[str, str]) -> str:
    lines = [title]
    for usage, meaning in rows.items():
        below = "\n" + " " * (_USAGE_WIDTH + 2) if len(usage) >= _USAGE_WIDTH else ""
        lines.append(f"  {usage:<{_USAGE_WIDTH}}{below}{meaning}")
    return "\n".join(lines)
