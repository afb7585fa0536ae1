"""Any line of the notation, shown in full before it is taken, and the ways to go on with it."""

from functools import partial

from advisor.notation import Go, NotationError, parse, parse_steps
from advisor.notation.completion import complete
from advisor.rules.deck_only.state import DeckState
from advisor.rules.entries import Entry, Pass
from advisor.rules.referee import apply
from advisor.rules.refusal import Refusal
from advisor.rules.state import State
from search.api import router
from tui.display.phrases import phrase, phrases
from tui.display.piece_style import PieceStyle
from tui.entry.commands import Command
from tui.entry.intents import Entries, Option
from tui.entry.questions import Choice, Reading
from tui.entry.travel import show_routes, travel


def read_entry(state: State | None, style: PieceStyle, text: str) -> Reading[Entry]:
    choices: list[Choice[Entry]] = []
    problem = ""
    try:
        entry = parse(text, state, style.language)
        choices.append(Choice(entry, phrase(entry, style), route=(entry,)))
    except NotationError as error:
        problem = style.say(str(error))
    if isinstance(state, DeckState):
        return Reading(choices, problem)
    completion = complete(text, state, style.language)
    for candidate in completion.candidates:
        if (line := text[: completion.start] + candidate.word) != text.strip():
            # Taking it only fills the line, so its value is never used.
            choices.append(
                Choice(Pass(), candidate.label, possible=candidate.possible, fill=f"{line} ")
            )
    return Reading(choices, problem)


def read_line(state: State, style: PieceStyle, text: str) -> Reading[Option]:
    """At the table, `go` can ask which way, and `route` is read like it."""
    verb, _, rest = text.strip().partition(" ")
    asks_route = verb.casefold() == Command.ROUTE.word and bool(rest)
    reading = read_entry(state, style, f"go {rest}" if asks_route else text)
    choices: list[Choice[Option]] = []
    problem = reading.problem
    if problem and not asks_route:
        try:
            steps = _several_steps(state, style, text)
            choices.append(Choice(steps, phrases(steps, style), route=steps))
        except (NotationError, Refusal) as error:
            problem = style.say(str(error))
    for choice in reading.choices:
        entry, fill = choice.value, choice.fill
        if not isinstance(entry, Go):
            fill = verb + fill.removeprefix("go") if fill and asks_route else fill
            choices.append(
                Choice(
                    (entry,), choice.label, (), "", choice.possible, route=choice.route, fill=fill
                )
            )
        elif asks_route:
            ways = partial(show_routes, state, entry.city, entry.pawn, style)
            choices.append(Choice(ways, f"the ways to {style.name(entry.city)}"))
        else:
            choices.append(Choice(partial(travel, state, entry, style), choice.label))
    return Reading(choices, problem)


def _several_steps(state: State, style: PieceStyle, text: str) -> Entries:
    steps: Entries = ()

    def position() -> State:
        return state

    for entry in parse_steps(text, position, style.language):
        for move in router(state, entry) if isinstance(entry, Go) else [entry]:
            state, resolved, _ = apply(state, move)
            steps += (resolved,)
    return steps
