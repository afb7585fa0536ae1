"""Why a line cannot be read. A line that reads well but breaks a rule raises `Refusal` instead."""

from collections.abc import Sequence
from typing import Self

from advisor.rules.names import listing
from advisor.rules.refusal import Refusal
from advisor.words import Value, Words


class NotationError(ValueError):
    """`str()` is the reason, in a player's words."""

    offer: str | None = None  # the canonical line that was probably meant; nothing is recorded
    at: int | None = None  # where in the line the word starts that could not be read

    def near(self, at: int) -> Self:
        self.at = at
        return self


class Why(Words):
    """All of the notation's wording."""

    EMPTY = "The line is empty."
    TOO_LONG = "The line is longer than {most:,} characters."
    QUESTION = "'{word:text}' asks a question, so nothing is recorded."
    UNKNOWN = "'{word:text}' is not {expected:text}.{close:? Did you mean {close:text}?}"
    AMBIGUOUS = "'{word:text}' is ambiguous: it could be {words:text}."
    LEFT_OVER = "'{word:text}' is one word too many for: {usage:text}"
    OUT_OF_PLACE = "'{word:text}' does not fit here. Type only what was done, or the cards."
    IN_FULL = "{noun:text}, written in full"
    UNFINISHED = "Something is missing after '{word:text}'."
    UNSURE = "'{word:text}' may be only a remark, so nothing is recorded."
    NEEDS = "The line needs {noun:text}: {usage:text}"
    NEEDS_NEXT = "'{word:text}' must be followed by {expected:text}."
    KEY_NEEDS = "{key:text}= needs {noun:text}."
    KEY_TWICE = "{key:text}= is given twice."
    CITY_FIRST = "Name the city before the colour, as in paris:{color}."
    DEED_FIRST = "Say what was done before the city, as in drive {city:text}."
    SEVERAL_STEPS = "The line has several steps, and only one can be taken here."
    OWN_LINE = "`{verb:text}` has to start its line."
    NO_PLAYERS = "That can only be read in a game that has its players."
    FORCED_WALK = "To force a move, name it: force drive CITY."
    COUNT = "The line's count does not fit the {cards:# card} named."
    LONG_NAME = "A name can have at most {most} characters."
    NO_LETTER = "A name needs at least one letter."
    TAKEN_NAME = "A city cannot be called {name:text}."
    MODE = "The one mode is `mode=deck-only`. Leave it out for a full game."
    ZERO = "`{key:text}=0` is no game. Leave it out if you do not want to say."
    COPIES = "The number of copies is from 1 to {most}."
    NEW_CITY = "{why} For a city of your own, add its colour: deck add NAME 1 color=blue"
    LEFT_OUT = "{what:text} is left out, because its rules could not be established."
    # What a line says is not so.
    NOT_THEIRS = "That is for {due} to do now, not {other}."
    ELSEWHERE = "{Who} is in {here}, not in {there}."
    DOES_NOT_PAY = "The {card} card does not pay for that move."
    NO_FLIGHT = "A flight to {there} needs the {there} card, the {here} card, or a station in both."
    THIRD_PLAYER = "Knowledge is shared with {who} on this turn."
    CUBES = "That would remove all of the {cubes:# cube} there, and the line gives another number."
    EACH = "A treatment removes {each} of the {cubes:# cube} there, which does not fit the line."

    def error(self, **values: Value) -> NotationError:
        return NotationError(self(**values))

    def refusal(self, **values: Value) -> Refusal:
        return Refusal(self(**values))


class UnknownWord(NotationError):
    def __init__(self, word: str, expected: str, suggestions: Sequence[str] = ()) -> None:
        close = listing(suggestions, "or") if suggestions else ""
        super().__init__(Why.UNKNOWN(word=word, expected=expected, close=close))
        self.word = word
        self.suggestions = tuple(suggestions)


class AmbiguousWord(NotationError):
    def __init__(self, word: str, candidates: Sequence[str], *besides: str) -> None:
        super().__init__(Why.AMBIGUOUS(word=word, words=listing([*besides, *candidates], "or")))
        self.word = word
        self.candidates = tuple(candidates)
