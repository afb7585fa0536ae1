"""The vocabularies of the notation."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Final

from advisor.notation.vocabulary import Term, Vocabulary
from advisor.rules.board import CITIES
from advisor.rules.entries import Deed, Forgotten, Way
from advisor.rules.options import EventSet, Expansion, Options
from advisor.rules.pieces import (
    EPIDEMIC,
    MUTATION,
    UNANNOUNCED,
    Challenge,
    Color,
    Disease,
    Emergency,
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
    "panic": ("Worldwide Panic",),
    "quarantines": ("Quarantine",),
    "emergencies": ("Emergency Events",),
    "lab": ("In the Lab",),
    "local-liaison": ("Liaison",),
    "field-director": ("Director",),
    "first-responder": ("Responder",),
    "gene-splicer": ("Splicer",),
    "infection-zone-ban": ("Zone Ban",),
    "infection-rumor": ("Infection Rumour", "Rumor", "Rumour"),
    "emergency-conference": ("Conference",),
    "cdc-planes-grounded": ("Planes Grounded",),
    "disease-hot-spot": ("Hot Spot",),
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
CARD: Final = vocabulary(
    "a player card", [*CITIES, *Event, *MutationEvent, *Emergency, EPIDEMIC, UNANNOUNCED]
)
INFECTION_CARD: Final = vocabulary("an infection card", [*CITIES, MUTATION])
SEEN_CARD: Final = Vocabulary("a card", [*CARD.terms, INFECTION_CARD.terms[-1]])
"""At a table it is one of the two above: see `Context.spoken`."""
CITY_OR_NONE: Final = or_none(CITY)
LAYERS: Final = vocabulary("an infection card", [*CITIES, MUTATION, SLASH])
CUBE: Final = vocabulary("a city or a colour", [*CITIES, *Color])
DEEDS: Final = vocabulary("a city or a Bio-Terrorist's action", [*Deed, *CITIES, SLASH])
DRAWN: Final = vocabulary(
    "a card that takes effect when drawn", [EPIDEMIC, *MutationEvent, *Emergency]
)
EMERGENCY: Final = vocabulary("an Emergency Event", Emergency)
MUTATION_EVENT: Final = vocabulary(
    "a Mutation event", [Term(event.removeprefix("mutation-"), event) for event in MutationEvent]
)
EFFECT: Final = vocabulary("a Virulent Strain effect", StrainEffect)
CHALLENGE: Final = vocabulary("a challenge", [*Challenge, NONE])
EXPANSION: Final = vocabulary(
    "lab or emergency",
    [Expansion.LAB, Term("emergency", Expansion.EMERGENCY, ("State of Emergency",)), NONE],
)
LEFT_OUT: Final = Vocabulary(
    "a challenge that is left out",
    [
        Term("lab", "The Lab challenge", ("Lab challenge", "In the Lab")),
        Term("cdc", "The solo game with the CDC", ("solo",)),
        Term("team", "The team game", ("teams",)),
        Term("superbug", "The Superbug challenge", ("super bug",)),
        Term("hinterlands", "The Hinterlands challenge", ("hinterland", "veterinarian")),
    ],
)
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
    unused: set[object] = {*Role, *Event, *Color, *StrainEffect}
    if not options.emergency_count:
        unused |= {*Emergency}
    if not options.has_mutation:
        unused |= {MUTATION, *MutationEvent}
    used = {*options.roles, *options.event_pool, *options.colors, *options.strain_effects}
    return frozenset(unused - used)


@lru_cache(maxsize=64)
def idle_verbs(options: Options) -> frozenset[str]:
    """Those of the boxes that such a game lacks. No shortened word stands for one of them."""
    verbs = {
        Expansion.LAB: (Way.PILOT, Way.ESCORT),
        Expansion.EMERGENCY: (Way.RUSH, "respond", "quarantine", "emergency"),
    }
    return frozenset(verb for box in verbs if box not in options.expansions for verb in verbs[box])
