"""The lines of a deck-only game. Its cards are whatever the group's deck holds."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import dropwhile
from typing import Final

from advisor.notation import everyday, terms
from advisor.notation.errors import AmbiguousWord, NotationError, UnknownWord, either
from advisor.notation.vocabulary import Fit, Match, Term, Vocabulary, suggestions
from advisor.notation.words import Word, as_typed, fold, quote, split, tidy_name
from advisor.rules.deck_only import entries
from advisor.rules.deck_only.entries import AddCards, CardLine, DeckEntry, RemoveCards, Spot, Verb
from advisor.rules.deck_only.state import (
    LONGEST_NAME,
    MOST_CARDS,
    NEEDS_BOARD,
    DeckOptions,
    OwnCity,
    own_cities,
)
from advisor.rules.entries import Entry, Force, NewGame
from advisor.rules.pieces import EPIDEMIC, MUTATION, Card, Color
from advisor.rules.refusal import Refusal
from advisor.rules.state import State

USAGE: Final = {
    "infect CITY ...": "cards from the top; the verb can be left out",
    "epidemic CITY": "the bottom card; the discard pile goes on top",
    "forecast CITY ...": "the top cards in their new order, top first",
    "see CITY ...": "a look at the top cards, top first",
    "resilient-population CITY": "a discarded card leaves this game",
    "one-quiet-night": "type it when the infect step is skipped",
    "bottom CITY ...": "cards from the bottom, without an Epidemic",
    "flag CITY ...": "these hold three cubes; unflag takes that back",
    "deck add CITY N": "more copies in the bottom layer, or to=top or to=discard",
    "deck add NAME N color=COLOR": "a city of your own",
    "deck remove CITY N": "copies leave the deck; from= says where they are",
    "deck clear": "start from no cards; deck reset gives the standard 48",
    "deck name NAME": "keep this deck, and its later changes, for other games",
    "deck use NAME": "play with a kept deck",
    "set turn N": "correct the count of turns; likewise set epidemics N",
    "force LINE": "record what the table shows, although it was refused",
}

_GAME_KEYS: Final = ("players", "epidemics", "player-cards", "setup")
_VERBS: Final = Vocabulary(
    "a line of a deck-only game",
    [
        Term("infect", Verb.INFECT, ("infected", "infects", "infection")),
        Term("epidemic", Verb.EPIDEMIC),
        Term("bottom", Verb.BOTTOM),
        Term("forecast", Verb.FORECAST),
        Term("see", Verb.SEE),
        Term("order", Verb.ORDER),
        Term("resilient-population", Verb.RESILIENT, ("resilient",)),
        Term("one-quiet-night", Verb.QUIET_NIGHT, terms.nicknames("one-quiet-night")),
        Term("skip", Verb.SKIP, ("skip infect",)),
        Term("flag", Verb.FLAG),
        Term("unflag", Verb.UNFLAG),
        *(Term(word, word) for word in ("deck", "set", "play", "force")),
    ],
)
_EDITS: Final = terms.vocabulary(
    "add, remove, clear, reset, name or use", ["add", "remove", "clear", "reset", "name", "use"]
)
_COUNTS: Final = terms.vocabulary("turn or epidemics", ["turn", "epidemics"])
_SPOTS: Final = terms.vocabulary("top, bottom or discard", Spot)
_NO_CARDS: Final = (Verb.FORECAST, Verb.QUIET_NIGHT, Verb.SKIP)
_ONE_CARD: Final = (Verb.EPIDEMIC, Verb.RESILIENT)
_NEW_CITY: Final = "For a city of your own, add its colour: deck add NAME 1 color=blue"


def card_for(name: str) -> Card:
    """The word of a name, as `new-haven` is for New Haven."""
    return "-".join(re.findall(r"\w+", fold(name)))


def checked_name(text: str) -> str:
    """The name of a city or a deck as it is kept."""
    too_long = max(len(text.strip()), len(card_for(text))) > LONGEST_NAME
    if too_long:
        raise NotationError(f"A name can have at most {LONGEST_NAME} characters.")
    name = tidy_name(text) or ""
    if not any(map(str.isalpha, card_for(name))):
        raise NotationError("A name needs at least one letter.")
    return name


# Writing


def line_of(entry: Entry) -> str:
    match entry:
        case NewGame(DeckOptions() as options):
            values = ((key, key.replace("-", "_")) for key in _GAME_KEYS)
            given = [
                f"{key}={getattr(options, field)}"
                for key, field in values
                if getattr(options, field) != getattr(DeckOptions(), field)
            ]
            return " ".join(["game mode=deck-only", *given])
        case CardLine(verb, cards):
            return " ".join([verb, *cards])
        case AddCards(card, count, spot, city):
            line = f"deck add {quote(city.name) if city else card} {count}"
            line += f" color={city.color}" if city else ""
            return line if spot is Spot.BOTTOM else f"{line} to={spot}"
        case RemoveCards(card, count, spot):
            return f"deck remove {card}" + f" {count}" * (count > 1) + f" from={spot}" * bool(spot)
        case entries.NameDeck(name):
            return f"deck name {quote(name)}"
        case entries.UseDeck(name):
            return f"deck use {quote(name)}"
        case entries.SetTurnNumber(count):
            return f"set turn {count}"
        case entries.SetEpidemicCount(count):
            return f"set epidemics {count}"
    raise TypeError(f"{entry!r} is not a line of a deck-only game")


# Reading


def starts_game(words: Sequence[Word]) -> bool:
    """Whether this is a `game` line with `mode=`."""
    return words[0].folded == "game" and any(word.folded == "mode" for word in words)


def read_game(words: Sequence[Word]) -> NewGame:
    loose, given = _keyed(words[1:], ("mode", *_GAME_KEYS))
    if "mode" not in given or given.pop("mode").folded.replace(" ", "") not in ("deckonly", "deck"):
        raise NotationError("The one mode is `mode=deck-only`. Leave it out for a full game.")
    _nothing_more(loose)
    numbers = {key.replace("-", "_"): _number(word) for key, word in given.items()}
    return NewGame(replace(DeckOptions(), **numbers))  # type: ignore[arg-type]


def read_steps(
    words: Sequence[Word], position: Callable[[], State | None], language: str
) -> Iterator[Entry]:
    """As `parse_steps`. A further step starts with its verb, after a comma or the like."""
    start = 0
    for place, word in enumerate([*words[1:], None], 1):
        linked = word and (word.mark in (",", ";") or words[place - 1].folded in ("and", "then"))
        reader = _Reader(tuple(own_cities(position() or _NO_GAME).items()), language)
        if word is None or (linked and reader.starts_step(words[place:])):
            step = list(words[start:place])
            while word and len(step) > 1 and step[-1].folded in ("and", "then"):
                step.pop()
            yield reader.entry(step)
            start = place


def read_saved(line: str) -> Entry:
    """A canonical line, without the game that knows its cities."""
    if not (words := split(line)):
        raise NotationError("The line is empty.")
    return _Reader(None, "en").entry(words)


_NO_GAME: Final = State(DeckOptions())


@lru_cache(maxsize=16)
def _cities(own: tuple[tuple[Card, OwnCity], ...]) -> Vocabulary:
    ours = [Term(card, card, own_name=city.name) for card, city in own]
    return Vocabulary("a city of this deck", [*terms.CITY.terms, *ours])


class _Reader:
    def __init__(self, own: tuple[tuple[Card, OwnCity], ...] | None, language: str) -> None:
        self._saved = own is None  # then every word is a card as it stands
        self._cities = _cities(own or ())
        self._language = language

    def starts_step(self, words: Sequence[Word]) -> bool:
        verb, city = _VERBS.match(words), self._cities.match(words)
        return _is_whole(verb) and not _is_whole(city)

    def entry(self, words: Sequence[Word]) -> Entry:
        if not words:
            raise NotationError("Something is missing from the line. `help` lists the lines.")
        verb = _VERBS.match(words, self._language)
        if not _is_whole(verb):
            city = self._cities.match(words, self._language)
            if city and (not verb or city.fit < Fit.FAR_PREFIX):
                return CardLine(Verb.INFECT, self._cards(words))
            if not verb and words[0].folded in _BOARD_WORDS:
                raise Refusal(NEEDS_BOARD)
            if not verb:
                close = suggestions(words[0].folded, [_VERBS, self._cities])
                raise UnknownWord(as_typed(words[:1]), "a city of this deck or a line", close)
        value, rest = self._take(_VERBS, words)
        if value == "force":
            return Force(self.entry(_without("force", rest)))
        if value == "play":
            return self.entry(_without("play", rest))
        if value == "deck":
            return self._edit(rest)
        if value == "set":
            what, rest = self._take(_COUNTS, rest)
            if len(rest) != 1:
                raise NotationError(f"Give one number, as in: set {what} 3")
            kind = entries.SetTurnNumber if what == "turn" else entries.SetEpidemicCount
            return kind(_number(rest[0]))
        return self._card_line(Verb(str(value)), rest)

    def _card_line(self, verb: Verb, words: Sequence[Word]) -> CardLine:
        if verb is Verb.INFECT and words and words[0].folded in ("1", "2", "3"):
            words = words[1:]  # the set-up of a full game: `infected 3: ...`
        cards = self._cards(words)
        if verb is Verb.FORECAST and cards:
            verb = Verb.ORDER
        if verb in _NO_CARDS:
            _nothing_more(words)
        elif verb in _ONE_CARD and len(cards) != 1:
            raise NotationError(f"Name one city: `{verb} CITY`.")
        elif not cards:
            raise NotationError(f"Name the cities: `{verb} CITY ...`.")
        return CardLine(verb, cards)

    def _cards(self, words: Sequence[Word]) -> tuple[Card, ...]:
        if self._saved:
            return tuple(card_for(word.text) for word in words)
        cards: list[Card] = []
        while words:
            city = self._cities.match(words, self._language)
            runs_on = city is not None and (city.length > 1 or _is_whole(city))
            if words[0].folded in everyday.FILLERS and not runs_on:
                words = words[1:]
            else:
                card, words = self._take(self._cities, words)
                cards.append(str(card))
        return tuple(cards)

    def _take(self, known: Vocabulary, words: Sequence[Word]) -> tuple[object, Sequence[Word]]:
        if not words:
            raise NotationError(f"The line needs {known.noun}.")
        match = known.match(words, self._language)
        if match is None:
            close = suggestions(words[0].folded, [known])
            raise UnknownWord(as_typed(words[:1]), known.noun, close)
        if len(match.terms) > 1:
            candidates = sorted(term.word for term in match.terms)
            raise AmbiguousWord(as_typed(words[: match.length]), candidates)
        return match.terms[0].value, words[match.length :]

    def _edit(self, words: Sequence[Word]) -> DeckEntry:
        what, rest = self._take(_EDITS, words)
        if what in ("clear", "reset"):
            _nothing_more(rest)
            return CardLine(Verb(f"deck {what}"))
        if what in ("name", "use"):
            name = checked_name(" ".join(word.text for word in rest))
            return entries.NameDeck(name) if what == "name" else entries.UseDeck(name)
        rest, given = _keyed(rest, ("color", "colour", "to") if what == "add" else ("from",))
        where = given.get("to") or given.get("from")
        spot = Spot(str(self._take(_SPOTS, [where])[0])) if where else None
        color = given.get("color") or given.get("colour")
        count = 1
        has_count = len(rest) > 1 and re.fullmatch(r"[-−x×]?[0-9]+", rest[-1].text)
        whole = None if color or self._saved else self._cities.match(rest)
        if has_count and not (whole and whole.length == len(rest)):  # as in Area 51
            count, rest = _number(rest[-1]), rest[:-1]
        if not 1 <= count <= MOST_CARDS:
            raise NotationError(f"The number of copies is from 1 to {MOST_CARDS}.")
        if color:
            name = checked_name(" ".join(word.text for word in rest))
            if (card := card_for(name)) in (EPIDEMIC, MUTATION):
                raise NotationError(f"A city cannot be called {name}.")
            city = OwnCity(name, Color(str(self._take(terms.COLOR, [color])[0])))
            return AddCards(card, count, spot or Spot.BOTTOM, city)
        card = self._one_card(rest, adding=what == "add")
        if what == "add":
            return AddCards(card, count, spot or Spot.BOTTOM)
        return RemoveCards(card, count, spot)

    def _one_card(self, words: Sequence[Word], adding: bool) -> Card:
        try:
            cards = self._cards(words)
        except UnknownWord as error:
            if adding:
                error.args = (f"{error} {_NEW_CITY}",)
            raise
        if len(cards) != 1:
            hint = f" {_NEW_CITY}" * adding
            raise NotationError(f"Name one city, and then the number of copies.{hint}")
        return cards[0]


_BOARD_WORDS: Final = {
    *everyday.VERBS,
    *everyday.MOVES,
    *("player", "treat", "build", "cure", "give", "take", "pass", "draw", "discard", "airlift"),
}


def _is_whole(match: Match | None) -> bool:
    return match is not None and match.fit <= Fit.WHOLE


def _keyed(words: Sequence[Word], keys: Sequence[str]) -> tuple[list[Word], dict[str, Word]]:
    """The words without a key, and the value of each `key=`."""
    loose: list[Word] = []
    given: dict[str, Word] = {}
    rest = iter(words)
    for word in rest:
        key = word.folded.replace(" ", "-")
        if not word.is_key:
            loose.append(word)
        elif key not in keys:
            raise UnknownWord(f"{as_typed([word])}=", either([f"{each}=" for each in keys]))
        elif key in given or (value := next(rest, None)) is None:
            raise NotationError(f"Give `{key}=` one value.")
        else:
            given[key] = value
    return loose, given


def _number(word: Word) -> int:
    if not (found := re.fullmatch(r"[x×]?([0-9]{1,4})\.?", word.text)):
        raise UnknownWord(as_typed([word]), "a whole number from 0 to 9999")
    return int(found[1])


def _nothing_more(words: Sequence[Word]) -> None:
    if words:
        raise NotationError(f"'{as_typed(words)}' is more than the line takes.")


def _without(repeated: str, words: Sequence[Word]) -> list[Word]:
    return list(dropwhile(lambda word: word.folded == repeated, words))
