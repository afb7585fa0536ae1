"""Entries as the screen words them: the canonical line, with names in the place of its words."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Final

from rich.text import Text

from advisor.notation import canonical
from advisor.rules.board import CITIES
from advisor.rules.deck_only.entries import AddCards, NameDeck, UseDeck
from advisor.rules.entries import (
    Build,
    Draw,
    Entry,
    First,
    Force,
    NewGame,
    Order,
    Play,
    Respond,
    Seat,
    See,
    Tell,
)
from advisor.rules.names import counted
from advisor.rules.pieces import (
    EPIDEMIC,
    MUTATION,
    UNANNOUNCED,
    Card,
    Color,
    Emergency,
    Event,
    MutationEvent,
    Role,
    StrainEffect,
)
from advisor.rules.repairs import SetHand, SetName, SetPawn, SetRole
from tui.display.piece_style import PieceStyle

_KEYS: Final = {
    "pawn=": "for ",
    "card=": "paying ",
    "cards=": "with ",
    "samples=": "and samples ×",
    "remove=": "removing ",
    "effect=": "with ",
}
_NAMED: Final = frozenset({*Role, *Event, *StrainEffect, *MutationEvent, *Emergency})
_COLORS: Final = frozenset(Color)
_TOKEN: Final = re.compile(r"[\w?-]+=?|,|[^\w?,-]+")


@lru_cache(maxsize=2048)
def phrase(entry: Entry, style: PieceStyle) -> Text:
    """Shared between callers: copy it before changing it."""
    if isinstance(entry, Force):
        return Text.assemble(("force ", style.warning), phrase(entry.entry, style))
    if isinstance(entry, NewGame | AddCards | NameDeck | UseDeck):  # their names stay as typed
        return Text(canonical(entry))
    if isinstance(entry, Seat | SetName | SetRole) and style.players:  # it is about the role
        return phrase(entry, replace(style, players=()))
    if style.controls == "buttons" and (worded := _for_buttons(entry, style)):
        return worded
    if isinstance(entry, Seat | SetName) and entry.name:
        return Text.assemble(phrase(replace(entry, name=None), style), f" ({entry.name})")
    if isinstance(entry, Build) and entry.source:
        return Text(f"build, with the station from {style.name(entry.source)}")
    if isinstance(entry, Play) and entry.cubes:
        return Text.assemble(phrase(replace(entry, cubes=()), style), " on ", _heaps(entry, style))
    text, named_last = Text(), False
    for place, token in enumerate(_TOKEN.findall(canonical(entry))):
        if token == " ":
            text.append(token)
            continue
        is_card = token in CITIES or (place > 0 and token in (EPIDEMIC, MUTATION))
        is_name = is_card or (place > 0 and token in _NAMED)  # `pilot` is a verb too
        if named_last and is_name and not isinstance(entry, Play | SetPawn | SetRole):
            text.rstrip()
            text.append(", ")
        text.append(_word(token, style, is_name))
        named_last = is_name
    return text


def _heaps(play: Play, style: PieceStyle) -> Text:
    """A colour is named only if it is not the city's own."""
    return Text(", ").join(
        Text.assemble(
            _word(city, style, True),
            f" ({color})" * (color is not CITIES[city].color),
            f" ×{count}" * (count > 1),
        )
        for (city, color), count in Counter(play.cubes).items()
    )


def _for_buttons(entry: Entry, style: PieceStyle) -> Text | None:
    """Whoever only taps has never met the notation's `tell` or `?`."""
    match entry:
        case First(role):
            return Text(f"{style.name(role)} starts")
        case Respond(color):
            treating = (" and treat ", _word(color, style, False)) if color else ()
            return Text.assemble("go to the Epidemic", *treating)
        case Tell(role, cards):
            return Text.assemble(f"{style.name(role)} names ", _cards(cards, style))
        case Draw(cards) if UNANNOUNCED in cards:
            return Text.assemble("draw ", _cards(cards, style))
        case See(cards) | Order(cards) if UNANNOUNCED in cards:
            return Text.assemble(
                "see " if isinstance(entry, See) else "order ", _cards(cards, style)
            )
        case Seat(role, cards, None) | SetHand(role, cards) if UNANNOUNCED in cards:
            return Text.assemble(f"{style.name(role)} holds ", _cards(cards, style))
    return None


def _cards(cards: Sequence[Card], style: PieceStyle) -> Text:
    named = [_word(card, style, True) for card in cards if card != UNANNOUNCED]
    unseen = len(cards) - len(named)
    return Text(", ").join([*named, *[Text(counted(unseen, "unseen card"))] * bool(unseen)])


def _word(token: str, style: PieceStyle, is_name: bool) -> Text:
    if token in CITIES:
        return Text.assemble((style.name(token), style.disease(CITIES[token].color)))
    if token in _COLORS:
        return Text.assemble((token, style.disease(Color(token))))
    if is_name:
        return Text(style.name(token))
    return Text(", " if token == "," else _KEYS.get(token, token.replace("=", " ")))


def phrases(entries: Iterable[Entry], style: PieceStyle) -> Text:
    arrow = Text.assemble((" › ", style.faint))
    return arrow.join(phrase(entry, style) for entry in entries)


def terms_of(entry: Entry) -> tuple[str, ...]:
    """The words by which typing finds an entry, in the order of its line."""
    return tuple(re.findall(r"[\w?-]+(?![\w=-])", canonical(entry)))
