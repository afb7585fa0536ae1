"""What only a deck-only game has: its `game` line, and the edits of the deck."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Final

from advisor.notation import terms
from advisor.notation.errors import AmbiguousWord, UnknownWord, Why
from advisor.notation.tokens import MARKS, Word, as_typed, fold, quote, tidy_name
from advisor.notation.vocabulary import Vocabulary, suggestions
from advisor.rules.deck_only import entries
from advisor.rules.deck_only.entries import AddCards, CardLine, DeckEntry, RemoveCards, Spot
from advisor.rules.deck_only.state import LONGEST_NAME, MOST_CARDS, DeckOptions, Track
from advisor.rules.entries import Entry, NewGame
from advisor.rules.names import listing
from advisor.rules.pieces import EPIDEMIC, Card, Color
from advisor.rules.state import OwnCity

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
    "deck add NAME N color=COLOR": "a city of your own, or another colour for a city",
    "deck add NAME N counts=no": "cards that do not count toward the rate",
    "deck rates N,N,...": "another rate track; reshuffle=advance moves on at an empty deck",
    "epidemic CITY from=outside": "its card comes from outside the deck, and joins it",
    "skip epidemic": "an Epidemic is discarded without effect",
    "deck remove CITY N": "copies leave the deck; from= says where they are",
    "deck clear": "start from no cards; deck reset gives the standard 48",
    "deck name NAME": "keep this deck, and its later changes, for other games",
    "deck use NAME": "play with a kept deck",
    "set turn N": "correct the count of turns; likewise set epidemics N and set rate N",
    "force LINE": "record what the table shows, although it was refused",
}

_GAME_KEYS: Final = ("players", "epidemics", "player-cards", "setup")
EDITS: Final = ("deck add", "deck remove", "deck name", "deck use", "deck rates")
OUTSIDE: Final = " from=outside"
_SPOTS: Final = terms.vocabulary("top, bottom or discard", Spot)


def card_for(name: str) -> Card:
    """The word of a name, as `new-haven` is for New Haven."""
    return "-".join(re.findall(r"\w+", fold(name)))


def checked_name(text: str) -> str:
    """The name of a city or a deck as it is kept."""
    if max(len(text.strip()), len(card_for(text))) > LONGEST_NAME:
        raise Why.LONG_NAME.error(most=LONGEST_NAME)
    name = tidy_name(text) or ""
    if not any(map(str.isalpha, card_for(name))):
        raise Why.NO_LETTER.error()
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
            if options.track.rates != Track().rates:
                given.append(f"rates={_rates(options.track)}")
            return " ".join(["game mode=deck-only", *given]) + _reshuffle(options.track)
        case CardLine(verb, cards, outside):
            return " ".join([verb, *cards]) + OUTSIDE * outside
        case entries.SetTrack(track):
            return f"deck rates {_rates(track)}{_reshuffle(track)}"
        case entries.SetRate(count):
            return f"set rate {count}"
        case AddCards(card, count, spot, city, counts):
            line = f"deck add {quote(city.name) if city else card} {count}"
            line += f" color={city.color}" if city else ""
            line += "" if spot is Spot.BOTTOM else f" to={spot}"
            return line if counts is None else f"{line} counts={'yes' if counts else 'no'}"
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


def _rates(track: Track) -> str:
    return ",".join(map(str, track.rates))


def _reshuffle(track: Track) -> str:
    return " reshuffle=advance" * track.advances


# Reading


def read_game(words: Sequence[Word]) -> NewGame:
    """From the words after `game`."""
    loose, given = _keyed(words, ("mode", *_GAME_KEYS, "rates", "reshuffle"))
    if "mode" not in given or given.pop("mode").folded.replace(" ", "") not in ("deckonly", "deck"):
        raise Why.MODE.error()
    rates = [given.pop("rates")] if "rates" in given else []
    for word in words[words.index(rates[0]) + 1 :] if rates else ():
        if word not in loose:
            break
        rates.append(loose.pop(loose.index(word)))
    track = _track(rates, given.pop("reshuffle", None))
    if loose:
        raise Why.LEFT_OVER.error(word=as_typed(loose[:1]), usage="game mode=deck-only")
    numbers = {key.replace("-", "_"): _number(word) for key, word in given.items()}
    for key in ("players", "epidemics"):
        if numbers.get(key) == 0:
            raise Why.ZERO.error(key=key)
    return NewGame(replace(DeckOptions(track=track), **numbers))  # type: ignore[arg-type]


def _track(rates: Sequence[Word], reshuffle: Word | None) -> Track:
    advances = _is(reshuffle, "advance", "stay") if reshuffle else False
    return Track(tuple(map(_number, rates)) or Track().rates, advances)


def _is(word: Word, one: str, other: str) -> bool:
    if word.folded not in (one, other):
        raise UnknownWord(as_typed([word]), listing([one, other], "or"))
    return word.folded == one


def read_edit(head: str, words: Sequence[Word], cities: Vocabulary, language: str) -> DeckEntry:
    """From the words after one of `EDITS`."""
    if head in ("deck name", "deck use"):
        name = checked_name(" ".join(word.text for word in words))
        return entries.NameDeck(name) if head == "deck name" else entries.UseDeck(name)
    if head == "deck rates":
        rates, given = _keyed([word for word in words if word.folded not in MARKS], ["reshuffle"])
        if not rates:
            raise Why.NEEDS.error(noun="the rates", usage="deck rates N,N,...")
        return entries.SetTrack(_track(rates, given.get("reshuffle")))
    adds = head == "deck add"
    rest, given = _keyed(words, ("color", "colour", "to", "counts") if adds else ("from",))
    where, color = given.get("to") or given.get("from"), given.get("color") or given.get("colour")
    spot = Spot(_one(_SPOTS, [where], language)) if where else None
    counts = _is(given["counts"], "yes", "no") if "counts" in given else None
    whole, count = None if color else cities.match(rest), 1
    has_count = len(rest) > 1 and re.fullmatch(r"[-−x×]?[0-9]+", rest[-1].text)
    if has_count and not (whole and whole.length == len(rest)):  # as in Area 51
        count, rest = _number(rest[-1]), rest[:-1]
    if not (0 if color or counts is not None else 1) <= count <= MOST_CARDS:
        raise Why.COPIES.error(most=MOST_CARDS)
    known = cities.match(rest, language, cut=False) if rest else None
    is_known = known and known.length == len(rest) and len(known.terms) == 1
    if color or (counts is False and rest and not is_known):
        name = checked_name(" ".join(word.text for word in rest))
        if (card := card_for(name)) == EPIDEMIC:
            raise Why.TAKEN_NAME.error(name=name)
        city = OwnCity(name, Color(_one(terms.COLOR, [color], language)) if color else Color.PURPLE)
        return AddCards(card, count, spot or Spot.BOTTOM, city, counts)
    if not rest:
        raise Why.NEEDS.error(noun=cities.noun, usage=f"{head} CITY N")
    try:
        card = _one(cities, rest, language)
    except UnknownWord as error:
        error.args = (Why.NEW_CITY(why=error.args[0]),) if adds else error.args
        raise
    if adds:
        return AddCards(card, count, spot or Spot.BOTTOM, counts=counts)
    return RemoveCards(card, count, spot)


def _one(known: Vocabulary, words: Sequence[Word], language: str) -> str:
    match, typed = known.match(words, language), as_typed(words)
    if match is None or match.length < len(words):
        raise UnknownWord(typed, known.noun, suggestions(fold(typed), [known]))
    if len(match.terms) > 1:
        raise AmbiguousWord(typed, sorted(term.word for term in match.terms))
    return match.terms[0].word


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
            raise UnknownWord(f"{as_typed([word])}=", listing([f"{each}=" for each in keys], "or"))
        elif key in given:
            raise Why.KEY_TWICE.error(key=key)
        elif (value := next(rest, None)) is None:
            raise Why.KEY_NEEDS.error(key=key, noun="a value")
        else:
            given[key] = value
    return loose, given


def _number(word: Word) -> int:
    if not (found := re.fullmatch(r"[x×]?([0-9]{1,4})\.?", word.text)):
        raise UnknownWord(as_typed([word]), "a whole number from 0 to 9999")
    return int(found[1])
