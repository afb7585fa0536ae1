"""Every line of the notation."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import Final

from advisor.notation import deck_only, form, terms
from advisor.notation.errors import NotationError
from advisor.notation.form import LIST, SET, Form, Go, Slot
from advisor.notation.vocabulary import Vocabulary
from advisor.rules import entries, repairs
from advisor.rules.deck_only import entries as deck
from advisor.rules.deck_only.entries import Verb, is_deck_only
from advisor.rules.entries import Entry, Force, Sign, Way
from advisor.rules.pieces import Event
from advisor.rules.repairs import Stack, Switch


def _form(head: str, entry: type[Entry], *slots: Slot, **fixed: object) -> Form:
    return Form(head, entry, slots, fixed)


def _number(field: str, key: str | None = None) -> Slot:
    return Slot(field, "N", terms.NUMBER, key=key)


def _player(field: str, key: str | None = None, loose: bool = True) -> Slot:
    return Slot(field, "ROLE", terms.PLAYER, key=key, loose=loose)


def _list(field: str, hint: str, words: Vocabulary, colon: bool = True) -> Slot:
    return Slot(field, f"{hint} ...", words, LIST, colon=colon)


_CITY: Final = Slot("city", "CITY", terms.CITY)
_CITY_CARD: Final = Slot("card", "CITY", terms.CITY)
_CARD: Final = Slot("card", "CARD", terms.CARD)
_COLOR: Final = Slot("color", "COLOR", terms.COLOR)
_COLOR_OR_NONE: Final = Slot("color", "COLOR|none", terms.or_none(terms.COLOR))
_ROLE: Final = _player("role")
_ROLE_OR_NONE: Final = Slot("role", "ROLE|none", terms.PLAYER_OR_NONE)
_NAME: Final = Slot("name", "NAME", terms.NAME, key="name", optional=True)
_COUNT: Final = _number("count")
_PAWN: Final = _player("pawn", "pawn")
_OTHER_PAWN: Final = _player("pawn", "pawn", loose=False)
_SOURCE: Final = Slot("source", "CITY", terms.CITY, key="from")
_CITIES: Final = _list("cities", "CITY", terms.CITY)
_CARDS: Final = _list("cards", "CARD", terms.CARD)
_TURNED: Final = _list("cards", "CITY", terms.INFECTION_CARD, colon=False)
_SEEN: Final = _list("cards", "CITY", terms.SEEN_CARD, colon=False)
_PAID: Final = replace(_CITY_CARD, key="card")
_CITY_OR_NONE: Final = Slot("city", "CITY|none", terms.CITY_OR_NONE)
_CUBES: Final = Slot("cubes", "CITY:COLOR ...", terms.CUBE, form.CUBES)

_SETUP: Final = (
    _form(
        "game",
        entries.NewGame,
        Slot("edition", "YEAR", terms.NUMBER, key="edition", always=True),
        Slot("epidemics", "N", terms.NUMBER, key="epidemics", always=True),
        Slot("brink", "YEAR", terms.NUMBER, key="brink"),
        Slot("challenges", "A,B", terms.CHALLENGE, SET, key="challenges"),
        Slot("events", "none|base|brink", terms.EVENT_SET, key="events"),
        _number("event_count", "event-count"),
        Slot("piles", "N,N,...", terms.NUMBER, LIST, key="piles"),
        Slot("expansions", "lab,emergency", terms.EXPANSION, SET, key="boxes"),
        _number("seats", "seats"),
        _number("actions", "actions"),
        _number("hand_limit", "hand-limit"),
        Slot("start", "CITY", terms.CITY, key="start"),
    ),
    _form(
        "player",
        entries.Seat,
        Slot("role", "ROLE", terms.ROLE),
        _NAME,
        _list("hand", "CARD", terms.CARD),
    ),
    _form("infected", entries.Infected, _number("cubes"), _CITIES),
    _form("first", entries.First, _ROLE),
)

_MOVES: Final[dict[Way, tuple[Slot, ...]]] = {
    Way.DRIVE: (_OTHER_PAWN, replace(_COLOR_OR_NONE, field="remove", key="remove")),
    Way.DIRECT: (_OTHER_PAWN,),
    Way.CHARTER: (_OTHER_PAWN,),
    Way.SHUTTLE: (_OTHER_PAWN,),
    Way.DISPATCH: (_PAWN,),
    Way.OPS_FLIGHT: (replace(_CITY_CARD, key="card", loose=True),),
    Way.PILOT: (_player("passenger", "with", loose=False),),
    Way.ESCORT: (_PAWN,),
    Way.RUSH: (),
}

_DECISIONS: Final = (
    *(_form(way, entries.Move, _CITY, *slots, way=way) for way, slots in _MOVES.items()),
    _form("go", Go, _CITY, Slot("via", "CITY", terms.CITY, LIST, key="via"), _OTHER_PAWN),
    _form("treat", entries.Treat, _COLOR, replace(_CITY, key="in", signed=True), _PAID),
    _form("build", entries.Build, _SOURCE),
    _form("give", entries.Give, _CITY_CARD, _player("receiver", "to")),
    _form("take", entries.Take, _CITY_CARD, _player("giver", "from")),
    _form(
        "cure",
        entries.Cure,
        _COLOR,
        Slot("cards", "A,B,...", terms.CITY, LIST, key="cards", loose=True),
        _number("samples", "samples"),
    ),
    _form("pass", entries.Pass),
    _form("retrieve", entries.Retrieve, _CARD),
    _form("consult", entries.Consult, _CITY_CARD, _player("giver", "from")),
    _form("sample", entries.Sample, _COLOR),
    _form("return-sample", entries.ReturnSample, _COLOR),
    _form("capture", entries.Capture),
    _form("quarantine", entries.Quarantine, _CITY, _PAID, _SOURCE),
    _form("respond", entries.Respond, _COLOR),
    _form("discard", entries.Discard, _CARD),
    _form("order", entries.Order, _SEEN),
    _form("concede", entries.Concede),
)

_EVENT_SLOTS: Final[dict[Event, tuple[Slot, ...]]] = {
    Event.AIRLIFT: (_CITY, _PAWN),
    Event.GOVERNMENT_GRANT: (_CITY, _SOURCE),
    Event.RESILIENT_POPULATION: (Slot("city", "CITY", terms.INFECTION_CARD),),
    Event.NEW_ASSIGNMENT: (Slot("role", "NEW-ROLE", terms.ROLE), _PAWN),
    Event.RAPID_VACCINE_DEPLOYMENT: (_CUBES,),
    Event.REEXAMINED_RESEARCH: (_CITY, _player("pawn", "to")),
    Event.REMOTE_TREATMENT: (_CUBES,),
    Event.SPECIAL_ORDERS: (_PAWN,),
    Event.EMERGENCY_CONFERENCE: (
        _list("guests", "ROLE", terms.PLAYER, colon=False),
        _player("pawn", "to", loose=False),
    ),
    Event.EMERGENCY_RESPONSE: (_COLOR, _PAWN),
    Event.LOCAL_INITIATIVE: (_CITY, _SOURCE),
    Event.SAMPLE_DELIVERY: (_CITY, _player("pawn", "to"), _player("giver", "from", loose=False)),
}

_EVENTS: Final = tuple(
    _form(
        f"play {event}",
        entries.Play,
        *_EVENT_SLOTS.get(event, ()),
        _player("holder", "by", loose=False),
        event=event,
    )
    for event in Event
)

_CARDS_TURNED: Final = (
    _form("draw", entries.Draw, replace(_CARDS, colon=False)),
    _form(
        "epidemic",
        entries.Epidemic,
        Slot("card", "CITY", terms.INFECTION_CARD),
        Slot("effect", "EFFECT", terms.EFFECT, key="effect", loose=True),
        Slot("strain", "COLOR", terms.COLOR, key="strain", loose=True),
    ),
    _form(
        "mutation",
        entries.Mutate,
        Slot("event", "threatens|spreads|intensifies", terms.MUTATION_EVENT, optional=True),
        _TURNED,
    ),
    _form("emergency", entries.EmergencyCard, Slot("card", "CITY", terms.INFECTION_CARD)),
    _form("infect", entries.Infect, _TURNED),
    _form("see", entries.See, _SEEN),
    _form("tell", entries.Tell, _ROLE, _CARDS),
    _form("skip", entries.Skip, Slot("step", "infect|intensify|discard", terms.FORGOTTEN)),
)

_SIGN_SLOTS: Final[dict[Sign, tuple[Slot, ...]]] = {
    Sign.DRAW: (),
    Sign.HIDDEN: (),
    Sign.DONE: (),
    Sign.REVEALS: (_TURNED,),
    Sign.SABOTAGE: (
        _CITY,
        Slot("cards", "CITY", terms.CITY, form.ONE_IN_A_LIST, key="card", loose=True),
    ),
}

_TERRORIST: Final = (
    *(
        _form(
            f"terrorist {sign}", entries.TerroristSign, *_SIGN_SLOTS.get(sign, (_CITY,)), sign=sign
        )
        for sign in Sign
    ),
    _form("log start", entries.LogStart, _CITY, _list("hand", "CITY", terms.CITY)),
    _form(
        "log turn",
        entries.LogTurn,
        Slot("actions", "ACTION CITY / ...", terms.DEEDS, form.DEEDS, colon=True),
    ),
)

_PILED_INFECTIONS: Final = replace(_TURNED, colon=True)
_STACK_SLOTS: Final = {
    Stack.PLAYER_DISCARD: _CARDS,
    Stack.PLAYER_REMOVED: _CARDS,
    Stack.INFECTION_DISCARD: _PILED_INFECTIONS,
    Stack.INFECTION_REMOVED: _PILED_INFECTIONS,
}

_REPAIRS: Final = (
    _form("set cubes", repairs.SetCubes, _CITY, _COLOR, _COUNT),
    _form("set cubes none", repairs.ClearCubes),
    _form("set stations", repairs.SetStations, _CITIES),
    _form("set outbreaks", repairs.SetOutbreaks, _COUNT),
    _form(
        "set disease",
        repairs.SetDisease,
        _COLOR,
        Slot("status", "active|cured|eradicated", terms.DISEASE),
    ),
    _form("set result", repairs.SetResult, Slot("result", "RESULT|none", terms.RESULT)),
    _form("set pawn", repairs.SetPawn, _ROLE, _CITY),
    _form("set hand", repairs.SetHand, _ROLE, _CARDS),
    _form("set role", repairs.SetRole, _ROLE, Slot("new_role", "NEW-ROLE", terms.ROLE)),
    _form("set name", repairs.SetName, _ROLE, _NAME),
    _form("set stored", repairs.SetStored, Slot("event", "EVENT|none", terms.or_none(terms.EVENT))),
    _form("set samples", repairs.SetSamples, _list("colors", "COLOR", terms.COLOR)),
    *(_form(f"set {s}", repairs.SetStack, slot, stack=s) for s, slot in _STACK_SLOTS.items()),
    _form(
        "set infection-top",
        repairs.SetInfectionTop,
        Slot("layers", "CITY ... / CITY ...", terms.LAYERS, form.LAYERS, colon=True),
    ),
    _form("set reshuffled", repairs.SetReshuffled, _PILED_INFECTIONS),
    _form("set turn-number", repairs.SetTurnNumber, _COUNT),
    _form("set epidemics", repairs.SetEpidemics, _COUNT),
    _form("set turn", repairs.SetTurn, _ROLE, replace(_number("actions", "actions"), loose=True)),
    _form("set actions", repairs.SetActions, _COUNT),
    _form("set step", repairs.SetStep, Slot("step", "actions|infect|terrorist", terms.STEP)),
    _form("set drawn", repairs.SetDrawn, _list("cards", "CARD", terms.DRAWN)),
    _form(
        "set infections",
        repairs.SetInfections,
        _number("revealed", "revealed"),
        _number("left", "left"),
    ),
    _form("set used", repairs.SetUsed, _list("abilities", "ABILITY", terms.ABILITY)),
    _form("set just-cured", repairs.SetJustCured, _COLOR_OR_NONE),
    _form("set treated", repairs.SetTreated, _CITIES),
    *(
        _form(f"set {switch}", repairs.SetSwitch, Slot("on", "on|off", terms.SWITCH), switch=switch)
        for switch in Switch
    ),
    _form(
        "set forecast",
        repairs.SetForecast,
        Slot("stage", "see|order|none", terms.FORECAST_STAGE),
        Slot("event", "EVENT", terms.EVENT, key="event"),
    ),
    _form("set special-orders", repairs.SetOrders, _ROLE_OR_NONE),
    _form("set travel-ban", repairs.SetBan, _ROLE_OR_NONE),
    _form("set strain", repairs.SetStrain, _COLOR_OR_NONE),
    _form("set strain-effects", repairs.SetStrainEffects, _list("effects", "EFFECT", terms.EFFECT)),
    _form("set cubes-lost", repairs.SetCubesLost, _COUNT),
    _form(
        "set terrorist",
        repairs.SetTerrorist,
        Slot("cover", "hidden|spotted|captured|out", terms.COVER),
        _CITIES,
    ),
    _form("set terrorist-cards", repairs.SetSecretCards, _list("counts", "N", terms.NUMBER)),
    _form("set running", repairs.SetRunning, Slot("event", "EVENT", terms.EVENT), _ROLE_OR_NONE),
    _form("set player-top", repairs.SetPlayerTop, _CARDS),
    _form("set quarantine", repairs.SetQuarantine, _CITY, _COUNT),
    _form("set struck", repairs.SetStruck, _CITY_OR_NONE),
    _form("set emergencies", repairs.SetEmergencies, _list("cards", "CARD", terms.EMERGENCY)),
    _form("set patient-zero", repairs.SetPatientZero, _CITY_OR_NONE),
)

FORCE: Final = "force"
FORMS: Final = {
    str(line.head): line
    for line in (*_SETUP, *_DECISIONS, *_EVENTS, *_CARDS_TURNED, *_TERRORIST, *_REPAIRS)
}
READABLE: Final = FORMS | {
    "move": replace(FORMS["go"], head="move"),
    "fly": _form("fly", Go, _CITY, _OTHER_PAWN),
    "share": _form(
        "share",
        entries.Give,
        _CITY_CARD,
        _player("partner", "with"),
        _player("receiver", "to", loose=False),
        _player("giver", "from", loose=False),
    ),
}
"""With the verbs that are never printed, because the position decides which line they mean."""
SETUP_VERBS: Final = frozenset(line.head for line in _SETUP)

_DECK_CARD: Final = Slot("cards", "CITY", terms.CITY, form.ONE_IN_A_LIST)
_OUTSIDE: Final = Slot("outside", "outside", terms.vocabulary("outside", ["outside"]), key="from")
_DECK_SLOTS: Final[dict[Verb, tuple[Slot, ...]]] = {
    Verb.EPIDEMIC: (_DECK_CARD, _OUTSIDE),
    Verb.RESILIENT: (_DECK_CARD,),
    **dict.fromkeys((Verb.QUIET_NIGHT, Verb.SKIP, Verb.SKIP_EPIDEMIC, Verb.CLEAR, Verb.RESET), ()),
}
_DECK_CARDS: Final = (_list("cards", "CITY", terms.CITY, colon=False),)
DECK_FORMS: Final = {
    str(line.head): line
    for line in (
        *(_form(v, deck.CardLine, *_DECK_SLOTS.get(v, _DECK_CARDS), verb=v) for v in Verb),
        _form("set turn", deck.SetTurnNumber, _COUNT),
        _form("set rate", deck.SetRate, _COUNT),
        _form("set epidemics", deck.SetEpidemicCount, _COUNT),
    )
}
"""A deck-only game's lines, but for the edits that hold a name of the table's own."""


def _next_words(heads: Iterable[str]) -> dict[str, Vocabulary]:
    words: dict[str, dict[str, None]] = defaultdict(dict)
    for head in (*heads, FORCE):
        parts = head.split()
        for length, word in enumerate(parts):
            words[" ".join(parts[:length])][word] = None
    nouns = {"": "a word that starts a line", "set": "something that can be set"}
    return {
        start: terms.vocabulary(nouns.get(start, f"a word that follows '{start}'"), found, True)
        for start, found in words.items()
    } | {"play": terms.vocabulary(terms.EVENT.noun, map(Event, words["play"]))}


NEXT_WORDS: Final = _next_words(FORMS)
"""What can follow each start of a head: "" is followed by the verbs, "play" by the events."""
DECK_NEXT_WORDS: Final = _next_words([*DECK_FORMS, *deck_only.EDITS])

_BY_ENTRY: Final = {
    kind: [line for line in FORMS.values() if line.entry is kind]
    for kind in {line.entry for line in FORMS.values()}
}


def form_of(entry: Entry) -> Form:
    for line in _BY_ENTRY.get(type(entry), ()):
        if all(getattr(entry, field) == value for field, value in line.fixed.items()):
            return line
    raise NotationError(f"The notation has no line for {entry!r}.")


def canonical(entry: Entry) -> str:
    """The entry's one printed form, which `parse` reads back without a state.

    >>> canonical(entries.Move(Way.DRIVE, "new-york"))
    'drive new-york'
    """
    if isinstance(entry, Force):
        return f"{FORCE} {canonical(entry.entry)}"
    return deck_only.line_of(entry) if is_deck_only(entry) else form_of(entry).line(entry)
