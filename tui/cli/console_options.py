"""Reads what follows a console command: an entry's number, or options such as `seconds=2`."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Final, TypeVar

from advisor.notation import NotationError
from advisor.rules.names import listing
from search.levels.estimate import TableLevel
from search.levels.model import Level
from search.results import MAX_ITERATIONS, MAX_SECONDS, MAX_SEED, MAX_THREADS, Budget
from tui.entry.line import EntryLine
from tui.entry.questions import Dialogue

T = TypeVar("T")

_BUDGET_KEYS: Final = "seconds", "iterations", "seed", "threads", "team-plan", "level"
_WHOLE_NUMBERS: Final = {
    "iterations": range(MAX_ITERATIONS + 1),
    "seed": range(MAX_SEED + 1),
    "threads": range(1, MAX_THREADS + 1),
    "players": range(1, 7),
}


def answered_by(begin: Callable[[], Dialogue[T]], answers: Sequence[str]) -> T:
    """What a dialogue ends in, if each answer is typed as at the app's prompt."""
    line = EntryLine(begin, "en")
    for answer in filter(str.strip, answers):
        if line.done:
            raise NotationError(f"'{answer.strip()}' is one answer too many.")
        line.erase()
        line.paste(answer)
        if line.highlighted is None:
            break
        line.take()
    if not line.done:
        choices = ", ".join(choice.plain for choice in line.offered) or line.problem
        asked = f"{line.question.prompt} ({choices})" if choices else line.question.prompt
        raise NotationError(f"Answer this after the command, with ; between answers: {asked}")
    return line.conversation.result


def read_numbered(rest: str) -> tuple[int, str]:
    """The index and the line of `3 drive paris`."""
    found = re.fullmatch(r"([0-9]{1,6})(?![0-9])[.:]?\s*(.*)", rest, re.DOTALL)
    if not found:
        raise NotationError("Give the entry's number first. `history` lists them.")
    return int(found[1]) - 1, found[2]


def read_options(text: str, keys: Sequence[str]) -> tuple[dict[str, str], str]:
    """The values that `text` gives these keys, and the rest of it."""
    text = text.partition("#")[0]
    option = re.compile(rf"\b({'|'.join(keys)})\s*=\s*([^\s;]*)", re.I)
    return {key.lower(): value for key, value in option.findall(text)}, option.sub("", text)


def read_budget(text: str) -> tuple[Budget, bool, Level | None, str]:
    """The budget, whether a team plan is wanted, the level, and the rest of the text."""
    given, rest = read_options(text, _BUDGET_KEYS)
    if (team_plan := given.pop("team-plan", "on").lower()) not in ("on", "off"):
        raise NotationError("team-plan= takes on or off.")
    try:
        level = TableLevel.named(given.pop("level")).name if "level" in given else None
    except ValueError:
        raise NotationError(f"level= takes {listing(Level, 'or')}.") from None
    try:
        budget = Budget(float(given.pop("seconds")) if "seconds" in given else None).checked()
    except ValueError:
        raise NotationError(f"seconds= takes a number above 0 and at most {MAX_SECONDS}.") from None
    numbers = {key: read_whole_number(key, value) for key, value in given.items()}
    return replace(budget, **numbers), team_plan == "on", level, rest


def read_whole_number(key: str, text: str) -> int:
    allowed = _WHOLE_NUMBERS[key]
    if re.fullmatch("[0-9]{1,19}", text) and int(text) in allowed:
        return int(text)
    raise NotationError(f"{key}= takes a whole number from {allowed[0]} to {allowed[-1]}.")
