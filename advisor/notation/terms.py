"""The vocabularies of the notation."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Final

from advisor.notation.vocabulary import Term, Vocabulary
from advisor.rules.board import CITIES
from advisor.rules.entries import Deed, Forgotten
from advisor.rules.options import EventSet, Options
from advisor.rules.pieces import (
    EPIDEMIC,
    MUTATION,
    UNANNOUNCED,
    Challenge,
    Color,
    Disease,
    Event,
    MutationEvent,
    Role,
    StrainEffect,
)
from advisor.rules.state import Ability, Awaiting, Cover, Result, Step

_NICKNAMES: Final = {
    "montreal": ("Toronto",),
    "new-york": ("N.Y.", "N.Y.C.", "New York City"),
    "los-angeles": ("L.A.",),
    "san-francisco": ("S.F.", "San Fran", "Francisco", "Frisco"),
    "washington": ("D.C.", "Washington DC", "Washington D.C."),
    "mexico-city": ("CDMX", "Mexico"),
    "johannesburg": ("Joburg", "Jozi"),
    "kinshasa": ("Leopoldville",),
    "st-petersburg": ("Saint Petersburg", "St Pete", "Petersburg", "Leningrad", "Petrograd"),
    "istanbul": ("Constantinople",),
    "delhi": ("New Delhi",),
    "mumbai": ("Bombay",),
    "chennai": ("Madras",),
    "kolkata": ("Calcutta",),
    "jakarta": ("Batavia",),
    "ho-chi-minh-city": ("Ho Chi Minh", "HCMC", "HCM", "Saigon"),
    "hong-kong": ("H.K.",),
    "operations-expert": ("Ops", "Ops Expert", "Operations Specialist"),
    "quarantine-specialist": ("QS", "Quarantine"),
    "contingency-planner": ("Planner",),
    "government-grant": ("Grant", "Gov Grant"),
    "one-quiet-night": ("Quiet", "Quiet Night", "OQN"),
    "resilient-population": ("Res Pop", "Resilient", "Resilient Pop"),
    "commercial-travel-ban": ("Ban", "Travel Ban"),
    "mobile-hospital": ("Hospital",),
    "rapid-vaccine-deployment": ("Vaccine",),
    "re-examined-research": ("Reexamined Research",),
    "mutation-threatens": ("Threatens", "The Mutation Threatens"),
    "mutation-spreads": ("Spreads", "The Mutation Spreads"),
    "mutation-intensifies": ("Intensifies", "The Mutation Intensifies"),
    "virulent": ("Virulent Strain",),
    "bioterrorist": ("Bio-Terrorist",),
    "drive": ("ferry",),
    "direct": ("direct flight",),
    "charter": ("charter flight",),
    "shuttle": ("shuttle flight",),
    "terrorist": ("bio-terrorist",),
}

NONE: Final = Term("none", None)
SLASH: Final = "/"


def nicknames(word: str) -> tuple[str, ...]:
    return _NICKNAMES.get(word, ())


def vocabulary(noun: str, words: Iterable[str | Term], strict: bool = False) -> Vocabulary:
    terms = [w if isinstance(w, Term) else Term(str(w), w, nicknames(w)) for w in words]
    return Vocabulary(noun, terms, strict)


def or_none(words: Vocabulary) -> Vocabulary:
    return Vocabulary(f"{words.noun} or none", [*words.terms, NONE])


NUMBER: Final = Vocabulary("a whole number")
NAME: Final = Vocabulary("a name")

CITY: Final = vocabulary("a city", CITIES)
COLOR: Final = vocabulary("a colour", Color)
ROLE: Final = vocabulary("a role", Role)
PLAYER: Final = vocabulary("a player", Role)  # at a table, also by name
PLAYER_OR_NONE: Final = or_none(PLAYER)
EVENT: Final = vocabulary("an event", Event)
CARD: Final = vocabulary("a player card", [*CITIES, *Event, *MutationEvent, EPIDEMIC, UNANNOUNCED])
INFECTION_CARD: Final = vocabulary("an infection card", [*CITIES, MUTATION])
LAYERS: Final = vocabulary("an infection card", [*CITIES, MUTATION, SLASH])
CUBE: Final = vocabulary("a city or a colour", [*CITIES, *Color])
DEEDS: Final = vocabulary("a city or a Bio-Terrorist's action", [*Deed, *CITIES, SLASH])
DRAWN: Final = vocabulary("an Epidemic or a Mutation event", [EPIDEMIC, *MutationEvent])
MUTATION_EVENT: Final = vocabulary(
    "a Mutation event", [Term(event.removeprefix("mutation-"), event) for event in MutationEvent]
)
EFFECT: Final = vocabulary("a Virulent Strain effect", StrainEffect)
CHALLENGE: Final = vocabulary("a challenge", [*Challenge, NONE])
EVENT_SET: Final = vocabulary("none, base or brink", EventSet)
FORGOTTEN: Final = vocabulary("infect, intensify or discard", Forgotten)
DISEASE: Final = vocabulary("active, cured or eradicated", Disease)
RESULT: Final = or_none(vocabulary("a result", Result))
STEP: Final = vocabulary("a step of the turn", Step)
ABILITY: Final = vocabulary("a once-a-turn ability", Ability)
SWITCH: Final = vocabulary("on or off", [Term("on", True), Term("off", False)])
FORECAST_STAGE: Final = vocabulary("see, order or none", [Awaiting.SEE, Awaiting.ORDER, NONE])
COVER: Final = vocabulary("hidden, spotted, captured or out", Cover)


@lru_cache(maxsize=64)
def renamed(words: Vocabulary, names: tuple[tuple[object, str], ...]) -> Vocabulary:
    """`words`, some of whose values also go by a name of the table's own."""
    name_of = dict(names)
    if not any(term.value in name_of for term in words.terms):
        return words
    terms = [replace(term, own_name=name_of.get(term.value, "")) for term in words.terms]
    return replace(words, terms=terms)


@lru_cache(maxsize=64)
def left_in_the_box(options: Options) -> frozenset[object]:
    """The pieces that play no part in such a game."""
    unused: set[object] = {*Role, *Event, *Color}
    if Challenge.MUTATION not in options.challenges:
        unused |= {MUTATION, *MutationEvent}
    return frozenset(unused - {*options.roles, *options.event_pool, *options.colors})
