"""Reads a line as people type it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from advisor.notation import deck_only
from advisor.notation.chatter import plainer
from advisor.notation.context import Context
from advisor.notation.draft import Draft
from advisor.notation.errors import NotationError
from advisor.notation.everyday import MOVES
from advisor.notation.meaning import meaning
from advisor.notation.words import Word, split
from advisor.rules.deck_only.state import DeckState
from advisor.rules.entries import Entry, unforced
from advisor.rules.refusal import Refusal
from advisor.rules.state import State


def parse(line: str, state: State | None = None, language: str = "en") -> Entry:
    """The entry that a line of one step means, or a `NotationError`. It may still be illegal.

    The state adds the players' names, and lets the awaited cards go without their verb. It never
    decides between two cities. A prefix of a name in `language` counts as much as an English one.

    >>> parse("Drive to New York").city
    'new-york'
    """
    try:
        entry, *others = parse_steps(line, lambda: state, language)
    except Refusal as refusal:
        raise NotationError(str(refusal)) from None
    if others:
        raise NotationError("The line has several steps, and only one can be taken here.")
    return entry


def parse_steps(
    line: str, position: Callable[[], State | None], language: str = "en"
) -> Iterator[Entry]:
    """The entries of a line. Play each before asking for the next, which is read in `position()`.

    Raises `NotationError`, or `Refusal` if the line says something that is not so.
    """
    words = split(line)
    if not words:
        raise NotationError("The line is empty.")
    state, first = position(), words[0].folded
    if deck_only.starts_game(words):
        yield deck_only.read_game(words)
        return
    if (first != "game" and isinstance(state, DeckState)) or (first == "deck" and state is None):
        yield from deck_only.read_steps(words, position, language)
        return
    draft = _draft(words, Context(state, language))
    pawn = None
    while True:
        for entry in meaning(draft, pawn):
            yield entry
        if not draft.rest:
            return
        last = draft
        pawn = getattr(unforced(entry), "pawn", None) if last.repeats in MOVES else None
        draft = _draft(last.rest, Context(position(), language), last.repeats)
        if draft.head in ("game", "concede"):
            raise NotationError(f"`{draft.head}` has to start its line.")
        if not draft.subject and not draft.head.startswith(("play", "discard")):
            draft.subject = last.subject  # anybody may play or discard, so those name their own


def _draft(words: Sequence[Word], context: Context, repeats: str = "") -> Draft:
    """If plainer words cannot be read either, the error is about the words that were typed."""
    try:
        return Draft(words, context, repeats)
    except NotationError as error:
        if plain := plainer(words, context):
            with suppress(NotationError):
                return Draft(plain, context, repeats)
        raise error


def parse_saved(line: str, in_deck_only_game: bool) -> Entry:
    """A canonical line. Those that both kinds of game have are read as this kind's."""
    if in_deck_only_game and not line.removeprefix("force ").startswith("game"):
        return deck_only.read_saved(line)
    return parse(line)
