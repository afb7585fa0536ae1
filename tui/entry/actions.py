"""The action step: a city's first letters, or a verb's."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from rich.text import Text

from advisor.notation import Go
from advisor.rules.board import CITIES
from advisor.rules.entries import Build, Cure, Entry, Move, Pass, Quarantine, Treat, Way
from advisor.rules.legal import legal_actions
from advisor.rules.moves import jumps
from advisor.rules.pieces import City
from advisor.rules.powers import Power, can
from advisor.rules.state import State
from advisor.rules.status import is_grounded
from tui.display.phrases import phrase, terms_of
from tui.display.piece_style import PieceStyle
from tui.entry.intents import Entries, Option, entry_choice
from tui.entry.picks import color_choice, narrowed, pick_card
from tui.entry.questions import Choice, Dialogue, Question, ask, menu
from tui.entry.travel import travel

_FREE_WAYS = (Way.DRIVE, Way.SHUTTLE, Way.DISPATCH, Way.PILOT, Way.RUSH)
_ELSEWHERE = Quarantine("elsewhere")  # stands for the Colonel's, in any city


def action_choices(state: State, style: PieceStyle) -> list[Choice[Option]]:
    """What is done on the spot, the free moves, walks, flights, and then other players' pawns."""
    variants: dict[Entry, list[Entry]] = {}
    for entry in legal_actions(state):
        variants.setdefault(_gist(entry), []).append(entry)
    local: list[Choice[Option]] = []
    free: list[Choice[Option]] = []
    afar: list[Choice[Option]] = []
    flights: list[Choice[Option]] = []
    others: list[Choice[Option]] = []
    for gist, entries in variants.items():
        choice = _choice(gist, entries, state, style)
        if isinstance(gist, Treat | Quarantine) and gist.city:
            afar.append(choice)
        elif not isinstance(gist, Move):
            (others if isinstance(gist, Pass) else local).append(choice)
        elif gist.pawn not in (None, state.active.role):
            others.append(choice)
        else:
            (free if gist.way in _FREE_WAYS else flights).append(choice)
    near = {choice.terms[0] for choice in free} | {state.active.city}
    paths = _walks(state)
    walks = [_walk_choice(city, paths[city], state, style) for city in paths if city not in near]
    return [*local, *free, *afar, *walks, *flights, *others]


def _gist(entry: Entry) -> Entry:
    """The entry without the details that a second question can settle."""
    match entry:
        case Move(way, city, pawn):
            return Move(way, city, pawn)
        case Build():
            return Build()
        case Cure(color):
            return Cure(color)
        case Treat(color, city):
            return Treat(color, city)
        case Quarantine(city):
            return _ELSEWHERE if city else Quarantine()
    return entry


def _choice(
    gist: Entry, entries: Sequence[Entry], state: State, style: PieceStyle
) -> Choice[Option]:
    choice = entry_choice(entries[0] if len(entries) == 1 else gist, style)
    if len(entries) > 1:
        choice = replace(choice, value=partial(_detail, entries, state, style))
    if gist is _ELSEWHERE:
        choice = replace(choice, label="quarantine another city", route=())
    if isinstance(gist, Move):
        terms = (gist.city, gist.way, *([gist.pawn] if gist.pawn else []))
        return replace(choice, terms=terms)
    return replace(choice, terms=terms_of(gist))


def _detail(entries: Sequence[Entry], state: State, style: PieceStyle) -> Dialogue[Entries]:
    moves = [entry for entry in entries if isinstance(entry, Move)]
    if isinstance(entries[0], Treat | Quarantine):
        asked = {"card": "Which card pays?"}
        if isinstance(entries[0], Quarantine):
            asked = {"city": "Which city?", **asked, "source": "Which marker is moved?"}
        return ((yield from narrowed(entries, style, **asked)),)
    if any(move.passenger for move in moves):
        return ((yield from narrowed(moves, style, passenger="Which passenger?")),)
    if builds := {e.source: e for e in entries if isinstance(e, Build) and e.source}:
        return (builds[(yield from pick_card("Which station is moved?", style, builds))],)
    if flights := {move.card: move for move in moves if move.card}:
        return (flights[(yield from pick_card("Which card pays?", style, flights))],)
    if moves:
        choices = [
            Choice(move, color_choice(move.remove, style).label if move.remove else "none")
            for move in moves
        ]
        prompt = "Which cube does the Mobile Hospital remove?"
        return ((yield from ask(Question(prompt, choices, choices[0]))),)
    return ((yield from _which_cure([e for e in entries if isinstance(e, Cure)], state, style)),)


def _which_cure(cures: list[Cure], state: State, style: PieceStyle) -> Dialogue[Cure]:
    if len(amounts := sorted({cure.samples for cure in cures})) > 1:
        ways = [Choice(n, f"with {n} samples" if n else "with cards alone") for n in amounts]
        samples = yield from menu("How is it paid?", ways)
        cures = [cure for cure in cures if cure.samples == samples]
    # There are fewer cards to keep than to pay.
    while len(cures) > 1:
        paid = [set(cure.cards or ()) for cure in cures]
        doubtful = sorted(set.union(*paid) - set.intersection(*paid))
        kept = yield from pick_card(
            f"Which card does {style.who(state.active)} keep?", style, doubtful
        )
        cures = [cure for cure in cures if kept not in (cure.cards or ())]
    return cures[0]


def _walks(state: State) -> dict[City, tuple[Move, ...]]:
    """One shortest walk to each city, nearest first: enough to rank it and to sketch it."""
    paths: dict[City, tuple[Move, ...]] = {state.active.city: ()}
    reached = [state.active.city]
    for city in reached:
        for move in _steps(city, state):
            if move.city not in paths:
                paths[move.city] = (*paths[city], move)
                reached.append(move.city)
    return paths


def _steps(city: City, state: State) -> Iterable[Move]:
    role, stations = state.active.role, sorted(state.stations)
    if can(role, Power.JUMP):
        yield from (Move(Way.PILOT, goal) for goal in jumps(city))
        return
    yield from (Move(Way.DRIVE, link) for link in CITIES[city].links)
    if city in stations and not is_grounded(state):
        yield from (Move(Way.SHUTTLE, station) for station in stations)
    if can(role, Power.RUSH):
        yield from (Move(Way.RUSH, station) for station in stations)


def _walk_choice(
    city: City, path: tuple[Move, ...], state: State, style: PieceStyle
) -> Choice[Option]:
    within_reach = len(path) <= state.turn.actions_left
    label: Text = phrase(Go(city), style)
    walk = partial(travel, state, Go(city), style)
    return Choice(walk, label, (city, "go"), f"{len(path)} actions", within_reach, route=path)
