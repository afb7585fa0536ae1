"""The console: one answer to each line."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Final

from advisor.documents import Document
from advisor.notation import AmbiguousWord, Go, NotationError, UnknownWord, parse
from advisor.notation.grammar import FORMS
from advisor.notation.words import split
from advisor.record import Game, GameStep, RecordError, export
from advisor.rules import state as table
from advisor.rules.entries import NewGame
from advisor.rules.refusal import Refusal
from advisor.rules.state import State
from advisor.rules.status import awaiting
from search.analysis.counting import count
from search.results import MAX_ITERATIONS, MAX_SECONDS, MAX_SEED, MAX_THREADS, Budget
from tui.cli import answers
from tui.cli.answers import Response
from tui.cli.inline_worker import inline_client
from tui.cli.plain.position import prompt
from tui.live.game import LiveGame
from tui.live.practice import new_seed
from tui.live.recent import cure_warnings
from tui.live.secrecy import MASKED, Audience, Viewer
from tui.live.settings import HelpLevel, Settings
from tui.live.setup import Opening
from tui.live.view import GameView

HELP: Final = """\
Type what happens on the table, such as: drive chicago, treat, draw paris lima, infect cairo.
Also:
  show, risk, count     the position, its risk, the turns and cards left
  advise [seconds=S] [iterations=N] [seed=K] [threads=T] [team-plan=off]
                        the best plans, and the team plan
  accept [N]            enter the first of those plans, or another
  idea LINE; LINE ...   what a turn of your own is worth; takes the same options
  route CITY [pawn=ROLE]
                        the ways to get there
  practice [players=N] [seed=K] [the options of a game line]
                        start a game whose cards the advisor turns
  deal, peek            turn its next card; take the Troubleshooter's look
  reveal                show hidden hands until the next entry
  undo, redo
  history               every entry, with its number
  change N LINE, insert N LINE, delete N
                        put an earlier entry right
  save FILE, export     save to a new file from now on; the game as a transcript
  help WORD             the lines that start with it; help lines lists them all
  quit"""

_BUDGET_KEYS: Final = "seconds", "iterations", "seed", "threads", "team-plan"
_WHOLE_NUMBERS: Final = {
    "iterations": range(MAX_ITERATIONS + 1),
    "seed": range(MAX_SEED + 1),
    "threads": range(1, MAX_THREADS + 1),
    "players": range(2, 6),
}


class Console:
    """With `settings`, people read the answers: hands can be hidden, and the coach can speak."""

    def __init__(self, game: Game, settings: Settings | None = None) -> None:
        self.finished = False
        self.game, self._viewer = game, Audience.SCREEN if settings else Audience.PROGRAM
        # Nothing is searched unasked, and a prefix means the same on every computer.
        settings = replace(settings or Settings(), help=HelpLevel.RECORD, language="en")
        live = self.live = LiveGame(game, settings, inline_client(), may_be_empty=True)
        self._plain: dict[str, Callable[[], Response]] = {
            "show": lambda: answers.show(self._view.state),
            "risk": self._risk,
            "count": lambda: answers.count(self._position(as_seen=True)),
            "undo": self._undo,
            "redo": lambda: self._entered(live.redo(self._viewer)),
            "deal": lambda: self._entered(live.deal(self._viewer)),
            "peek": lambda: self._entered(live.peek(self._viewer)),
            "reveal": self._reveal,
            "history": self._history,
            "export": self._export,
            "quit": self._quit,
            "exit": self._quit,
        }
        self._with_words: dict[str, Callable[[str], Response]] = {
            "advise": self._advise,
            "accept": self._accept,
            "idea": self._idea,
            "route": self._route,
            "practice": self._practice,
            "change": lambda rest: self._put(live.change, rest),
            "insert": lambda rest: self._put(live.insert, rest),
            "delete": self._delete,
            "save": self._save,
            "help": _help,
        }

    @property
    def _view(self) -> GameView:
        return self.live.view(self._viewer)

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

    def _position(self, as_seen: bool = False) -> State:
        if self.game.state is None or self.game.state.turn.step is table.Step.SETUP:
            raise Refusal("The set-up is not complete.")
        return self._view.state if as_seen else self.game.state

    # Changing the record

    def _enter(self, line: str) -> Response:
        try:
            return self._record(lambda: self.live.enter(line, viewer=self._viewer))
        except UnknownWord as error:
            if line.strip().startswith(error.word) and (close := self._close_commands(error.word)):
                raise UnknownWord(error.word, "a command", [*close, *error.suggestions]) from None
            raise

    def _accept(self, rest: str) -> Response:
        plans = dict(enumerate(self.live.advice.shortlist.plans))
        plan = plans.get(_numbered(rest)[0] if split(rest) else 0)
        if not (plan and plan.entries):
            raise Refusal("There is no such plan to enter. `advise` gives the plans.")
        return self._record(lambda: self.live.enter(*plan.entries, viewer=self._viewer))

    def _practice(self, rest: str) -> Response:
        given, words = _options(rest, ("players", "seed"))
        entry = parse(f"game {words}")
        assert isinstance(entry, NewGame)
        if self.game.steps:
            raise Refusal("A game has begun here. Start the console without it to practise.")
        opening = Opening(entry.options, _whole_number("players", given.get("players", "4")))
        seed = _whole_number("seed", given["seed"]) if "seed" in given else new_seed()
        return self._record(lambda: self.live.set_up(opening, seed, self._viewer))

    def _record(self, change: Callable[[], Sequence[GameStep]]) -> Response:
        had_saved_game = bool(self.game.steps and self.game.path)
        steps = change()
        found = [*cure_warnings(self.game.steps[-len(steps) :]), self._view.advice.coach]
        if steps[0].before is None and had_saved_game:
            found.append("This takes the place of the saved game. `undo` brings that back.")
        return self._entered(steps, list(filter(None, found)))

    def _close_commands(self, word: str) -> list[str]:
        from difflib import get_close_matches

        return get_close_matches(word.lower(), [*self._plain, *self._with_words], n=1, cutoff=0.75)

    def _entered(self, steps: Sequence[GameStep], warnings: Sequence[str] = ()) -> Response:
        lines = [step.line for step in steps]
        notes = [note.text for step in steps for note in step.notes]
        masked = [step.line for step in steps if MASKED in step.marks]
        said = [*masked, *notes] if notes else lines
        return self._changed({"lines": lines, "notes": notes}, said, warnings)

    def _undo(self) -> Response:
        before = len(self.game.steps)
        lines = [step.line for step in self.live.undo(self._viewer)]
        if len(self.game.steps) + len(lines) > before:  # other entries came back in their place
            return self._replayed("Took back the last change.")
        return self._changed({"lines": lines}, [f"Took back: {'; '.join(lines)}"])

    def _delete(self, rest: str) -> Response:
        index, more = _numbered(rest)
        if split(more):
            raise NotationError("'delete' takes only the number of an entry.")
        self.live.delete(index)
        return self._replayed()

    def _put(self, edit: Callable[[int, str, Viewer], object], rest: str) -> Response:
        edit(*_numbered(rest), self._viewer)
        return self._replayed()

    def _replayed(self, said: str = "The rest of the game was replayed.") -> Response:
        conflicts = [
            f"Entry {index + 1}, '{step.line}', no longer fits: {step.conflict}"
            for index, step in enumerate(self._view.steps)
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
        steps = self._view.steps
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

    def _reveal(self) -> Response:
        if not (self._view.hands_hidden or self._view.revealed):
            raise Refusal("Nothing is hidden.")
        self.live.reveal()
        return answers.show(self._view.state)

    def _export(self) -> Response:
        if self._view.hands_hidden:
            raise Refusal("A transcript shows every hand. Type reveal first.")
        return Response({"transcript": (text := export(self.game))}, text.rstrip())

    def _risk(self) -> Response:
        if self._view.peek_hidden:
            raise Refusal("The risk would give away a secret peek. Type reveal first.")
        return answers.risk(self._position())

    def _advise(self, rest: str) -> Response:
        budget, team_plan, other = _budget(rest)
        if split(other):
            keys = "seconds=S, iterations=N, seed=K, threads=T and team-plan=off"
            raise NotationError(f"'advise' takes {keys}.")
        latest, view = self.live.advice, self._view
        # A budget in iterations promises an answer that repeats, whatever was asked before.
        previous = (latest.team_plan or latest.steady) if budget.iterations is None else None
        found = answers.brief(
            self._position(), budget, previous, team_plan and not view.hands_hidden
        )
        latest.take(found)
        return answers.advice(
            replace(found, counting=count(view.state)) if view.hands_hidden else found
        )

    def _idea(self, rest: str) -> Response:
        budget, _, lines = _budget(rest)  # an idea never has a team plan
        state = self._position()
        entries = self.live.preview(*filter(split, lines.split(";")), viewer=self._viewer)
        if not entries:
            raise NotationError("Say what you would do, as in: idea drive chicago; treat")
        return answers.idea(state, entries, budget)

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


def _options(text: str, keys: Sequence[str]) -> tuple[dict[str, str], str]:
    """The values that `text` gives these keys, and the rest of it."""
    text = text.partition("#")[0]
    option = re.compile(rf"\b({'|'.join(keys)})\s*=\s*([^\s;]*)", re.I)
    return {key.lower(): value for key, value in option.findall(text)}, option.sub("", text)


def _budget(text: str) -> tuple[Budget, bool, str]:
    """The budget, whether a team plan is wanted, and the rest of the text."""
    given, rest = _options(text, _BUDGET_KEYS)
    if (team_plan := given.pop("team-plan", "on").lower()) not in ("on", "off"):
        raise NotationError("team-plan= takes on or off.")
    try:
        budget = Budget(float(given.pop("seconds")) if "seconds" in given else None).checked()
    except ValueError:
        raise NotationError(f"seconds= takes a number above 0 and at most {MAX_SECONDS}.") from None
    numbers = {key: _whole_number(key, value) for key, value in given.items()}
    return replace(budget, **numbers), team_plan == "on", rest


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
