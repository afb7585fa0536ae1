"""The console: one answer to each line."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Final

import typer

from advisor.documents import Document
from advisor.notation import AmbiguousWord, Go, NotationError, UnknownWord, parse
from advisor.notation.grammar import FORMS
from advisor.notation.words import split
from advisor.record import Game, GameStep, RecordError, export
from advisor.rules import state as table
from advisor.rules.options import Options
from advisor.rules.refusal import Refusal
from advisor.rules.state import State
from advisor.rules.status import awaiting
from search.analysis.counting import warning
from search.results import MAX_ITERATIONS, MAX_SECONDS, MAX_SEED, MAX_THREADS, Budget
from search.schedule.timeline import TeamPlan
from tui.cli import answers
from tui.cli.answers import Response
from tui.cli.commands import options
from tui.cli.plain.position import prompt

HELP: Final = """\
Type what happens on the table, such as: drive chicago, treat, draw paris lima, infect cairo.
Also:
  show, risk, count     the position, its risk, the turns and cards left
  advise [seconds=S] [iterations=N] [seed=K] [threads=T]
                        the best plans, and the team plan
  idea LINE; LINE ...   what a turn of your own is worth; takes the same options
  route CITY [pawn=ROLE]
                        the ways to get there
  undo, redo
  history               every entry, with its number
  change N LINE, insert N LINE, delete N
                        put an earlier entry right
  save FILE, export     save to a new file from now on; the game as a transcript
  help WORD             the lines that start with it; help lines lists them all
  quit"""

_BUDGET_OPTION: Final = re.compile(r"\b(seconds|iterations|seed|threads)\s*=\s*([^\s;]*)", re.I)
_WHOLE_NUMBERS: Final = {
    "iterations": range(MAX_ITERATIONS + 1),
    "seed": range(MAX_SEED + 1),
    "threads": range(1, MAX_THREADS + 1),
}


class Console:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.finished = False
        self._team_plan: TeamPlan | None = None
        self._plain: dict[str, Callable[[], Response]] = {
            "show": lambda: answers.show(game.state or State(Options())),
            "risk": lambda: answers.risk(self._position()),
            "count": lambda: answers.count(self._position()),
            "undo": self._undo,
            "redo": lambda: self._entered(game.redo()),
            "history": self._history,
            "export": lambda: Response({"transcript": (text := export(game))}, text.rstrip()),
            "quit": self._quit,
            "exit": self._quit,
        }
        self._with_words: dict[str, Callable[[str], Response]] = {
            "advise": self._advise,
            "idea": self._idea,
            "route": self._route,
            "change": lambda rest: self._put(game.change, rest),
            "insert": lambda rest: self._put(game.insert, rest),
            "delete": self._delete,
            "save": self._save,
            "help": _help,
        }

    def answer(self, line: str) -> Response:
        try:
            answer = self._dispatch(line)
        except (NotationError, Refusal, RecordError) as error:
            return _refused(error)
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
        if verb in self._with_words:
            return self._with_words[verb](rest)
        if verb not in self._plain:
            return self._enter(line)
        if split(rest):
            raise NotationError(f"'{verb}' takes nothing after it.")
        return self._plain[verb]()

    def _position(self) -> State:
        if self.game.state is None or self.game.state.turn.step is table.Step.SETUP:
            raise Refusal("The set-up is not complete.")
        return self.game.state

    # Changing the record

    def _enter(self, line: str) -> Response:
        had_saved_game = bool(self.game.steps and self.game.path)
        try:
            steps = self.game.enter(line)
        except UnknownWord as error:
            if line.strip().startswith(error.word) and (close := self._close_commands(error.word)):
                raise UnknownWord(error.word, "a command", [*close, *error.suggestions]) from None
            raise
        found = [warning(step.before, step.entry) for step in steps if step.before]
        if steps[0].before is None:
            self._team_plan = None
            if had_saved_game:
                found.append("This takes the place of the saved game. `undo` brings that back.")
        return self._entered(steps, list(filter(None, found)))

    def _close_commands(self, word: str) -> list[str]:
        from difflib import get_close_matches

        return get_close_matches(word.lower(), [*self._plain, *self._with_words], n=1, cutoff=0.75)

    def _entered(self, steps: Sequence[GameStep], warnings: Sequence[str] = ()) -> Response:
        lines = [step.line for step in steps]
        notes = [note.text for step in steps for note in step.notes]
        return self._changed({"lines": lines, "notes": notes}, notes or lines, warnings)

    def _undo(self) -> Response:
        before = len(self.game.steps)
        lines = [step.line for step in self.game.undo()]
        if len(self.game.steps) + len(lines) > before:  # other entries came back in their place
            return self._replayed("Took back the last change.")
        return self._changed({"lines": lines}, [f"Took back: {'; '.join(lines)}"])

    def _delete(self, rest: str) -> Response:
        index, more = _numbered(rest)
        if split(more):
            raise NotationError("'delete' takes only the number of an entry.")
        self.game.delete(index)
        return self._replayed()

    def _put(self, edit: Callable[[int, str], object], rest: str) -> Response:
        edit(*_numbered(rest))
        return self._replayed()

    def _replayed(self, said: str = "The rest of the game was replayed.") -> Response:
        conflicts = [
            f"Entry {index + 1}, '{step.line}', no longer fits: {step.conflict}"
            for index, step in enumerate(self.game.steps)
            if step.conflict
        ]
        document: Document = {"conflicts": [index + 1 for index in self.game.conflicts]}
        return self._changed(document, [said], conflicts)

    def _changed(
        self, document: Document, said: Sequence[str], warnings: Sequence[str] = ()
    ) -> Response:
        state = self.game.state
        warnings = [*warnings, *filter(None, [self.game.save_error])]
        document |= {
            "awaiting": awaiting(state) if state else table.Awaiting.SETUP,
            "warnings": warnings,
            "saved": self.game.path is not None and self.game.save_error is None,
        }
        lines = [*said, *(f"Warning: {text}" for text in warnings), prompt(state)]
        return Response(document, "\n".join(lines))

    def _save(self, rest: str) -> Response:
        name = rest.strip().strip("\"'")
        if not name or not name.isprintable():
            raise NotationError("Say where, as in: save friday.jsonl")
        self.game.save_as(Path.home() / name[2:] if name.startswith("~/") else Path(name))
        return Response({"path": str(self.game.path)}, f"Saving to {self.game.path} from now on.")

    def _quit(self) -> Response:
        self.finished = True
        return Response({}, "")

    # Questions

    def _history(self) -> Response:
        steps = self.game.steps
        entries = [
            {"line": s.line, "turn": s.turn, "marks": sorted(s.marks), "conflict": s.conflict}
            for s in steps
        ]
        text = "\n".join(
            f"{number}. {step.line}"
            + (f" (no longer fits: {step.conflict})" if step.conflict else "")
            for number, step in enumerate(steps, 1)
        )
        return Response({"entries": entries}, text or prompt(None))

    def _advise(self, rest: str) -> Response:
        budget, other = _budget(rest)
        if split(other):
            raise NotationError("'advise' takes seconds=S, iterations=N, seed=K and threads=T.")
        # A budget in iterations promises an answer that repeats, whatever was asked before.
        previous = self._team_plan if budget.iterations is None else None
        answer = answers.advise(self._position(), budget, previous)
        self._team_plan = answer.team_plan or self._team_plan
        return answer

    def _idea(self, rest: str) -> Response:
        budget, lines = _budget(rest)
        state = self._position()
        steps = self.game.preview(*filter(split, lines.split(";")))
        if not steps:
            raise NotationError("Say what you would do, as in: idea drive chicago; treat")
        return answers.idea(state, [step.entry for step in steps], budget)

    def _route(self, rest: str) -> Response:
        state = self._position()
        go = parse(f"go {rest}", state) if split(rest) else None
        if not isinstance(go, Go) or go.via:
            raise NotationError("Say where to, as in: route CITY pawn=ROLE")
        return answers.route(state, go)


def _refused(error: Exception) -> Response:
    text = str(error)
    document: Document = {"ok": False, "error": text}
    if isinstance(error, UnknownWord):
        document["suggestions"] = error.suggestions
    if isinstance(error, AmbiguousWord):
        document["candidates"] = error.candidates
    if isinstance(error, Refusal):
        document["can_force"] = error.can_force
        if error.can_force and "force" not in text:
            text += " If the table did it anyway, put force before the line."
    return Response(document, f"Refused: {text}")


def _numbered(rest: str) -> tuple[int, str]:
    """The index and the line of `3 drive paris`."""
    found = re.fullmatch(r"([0-9]{1,6})(?![0-9])[.:]?\s*(.*)", rest, re.DOTALL)
    if not found:
        raise NotationError("Give the entry's number first. `history` lists them.")
    return int(found[1]) - 1, found[2]


def _budget(text: str) -> tuple[Budget, str]:
    """The budget that the options in `text` give, and the rest of it."""
    text = text.partition("#")[0]
    given = {key.lower(): value for key, value in _BUDGET_OPTION.findall(text)}
    try:
        seconds = options.checked_seconds(float(given["seconds"])) if "seconds" in given else None
    except (ValueError, typer.BadParameter):
        most = MAX_SECONDS
        raise NotationError(f"seconds= takes a number above 0 and at most {most}.") from None
    numbers = {key: _whole_number(key, given[key]) for key in given.keys() - {"seconds"}}
    budget = Budget(
        seconds, numbers.get("iterations"), numbers.get("seed", 0), numbers.get("threads")
    )
    return budget, _BUDGET_OPTION.sub("", text)


def _whole_number(key: str, text: str) -> int:
    allowed = _WHOLE_NUMBERS[key]
    if re.fullmatch("[0-9]{1,19}", text) and int(text) in allowed:
        return int(text)
    raise NotationError(f"{key}= takes a whole number from {allowed[0]} to {allowed[-1]}.")


def _help(word: str) -> Response:
    start = word.strip().lower()
    usages = [
        form.usage for head, form in FORMS.items() if start == "lines" or head.startswith(start)
    ]
    text = "\n".join(usages) if start and usages else HELP
    return Response({"help": text}, text)
