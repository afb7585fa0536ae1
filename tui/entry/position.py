"""The position editor: one short dialogue for each thing that lies on the table."""

from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Final, TypeAlias

from rich.text import Text

from advisor.rules import repairs
from advisor.rules.board import CITIES
from advisor.rules.doubts import new_doubts
from advisor.rules.infection_deck import secret_cards
from advisor.rules.pieces import (
    EPIDEMIC,
    FATAL_OUTBREAKS,
    MUTATION,
    UNANNOUNCED,
    Card,
    Challenge,
    City,
    Color,
    Disease,
    Role,
    StrainEffect,
)
from advisor.rules.referee import apply
from advisor.rules.refusal import Refusal
from advisor.rules.repairs import Stack
from advisor.rules.state import Cover, Player, State, Step
from advisor.rules.status import infection_rate, seat_of
from advisor.rules.turns import fresh_turn
from tui.display.piece_style import PieceStyle
from tui.display.table_summary import cubes_in
from tui.entry import box_repairs
from tui.entry.intents import Entries, Option, settle
from tui.entry.matching import ranked
from tui.entry.picks import card_choices, color_choice, pick_city, pick_many, pick_player
from tui.entry.questions import Choice, Dialogue, Question, Reading, ask, menu, number
from tui.entry.reading import read_line

Topic: TypeAlias = Callable[[State, PieceStyle], Dialogue[Entries]]

_STEPS: Final = {
    Step.ACTIONS: "The actions, or the draw",
    Step.DRAWN: "The Epidemic or other card that was drawn",
    Step.INFECT: "The infection cards",
    Step.TERRORIST: "The Bio-Terrorist's turn",
}
_DOUBTS_SHOWN: Final = 4
STACK_NAMES: Final = {
    Stack.PLAYER_DISCARD: "player discard pile",
    Stack.INFECTION_DISCARD: "infection discard pile",
    Stack.PLAYER_REMOVED: "player cards out of the game",
    Stack.INFECTION_REMOVED: "infection cards out of the game",
}


def edit(state: State, style: PieceStyle) -> Dialogue[Entries | None]:
    """One change, or None when the players have finished."""
    by_touch = style.controls == "buttons"
    topics: dict[str, Topic] = {
        **({"cubes": _cubes_of_a_city} if by_touch else {}),
        "pawn": partial(_for_a_player, pawn),
        "hand": partial(_for_a_player, hand),
        "stations": stations,
        "outbreaks": outbreaks,
        "cures": diseases,
        "epidemics": epidemics,
        "turn": turn,
        **{name: partial(stack, each) for each, name in STACK_NAMES.items()},
        **extras(state),
    }
    choices: list[Choice[Option]] = [
        Choice(partial(topic, state, style), name) for name, topic in topics.items()
    ]
    choices += [
        Choice(
            partial(cubes, city.value, state, style), city.label, city.terms, "cubes", minor=True
        )
        for city in card_choices(style, CITIES)
    ]
    guide = "Name or pick a city to set its cubes, or choose from the list. A set line works too."

    def read(text: str) -> Reading[Option]:
        named = ranked(choices, text, style.language)
        return Reading(named) if named else read_line(state, style, text)

    question: Question[Option | None]
    question = Question("Edit", choices, Choice(None, "finish"), read, [guide], rows=2)
    if by_touch:
        question = Question("What differs?", choices, guide=["Or tap a city, to set its cubes."])
    option = yield from ask(question)
    if option is None:
        return None
    return (yield from questioned((yield from settle(option)), state, style))


def questioned(entries: Entries, state: State, style: PieceStyle) -> Dialogue[Entries]:
    """The entries, unless they make the position impossible and the table thinks better of it."""
    reached = state
    with suppress(Refusal):  # entering them will say why
        for entry in entries:
            reached = apply(reached, entry).state
    if not (found := new_doubts(state, reached)):
        return entries
    guide = [Text(style.say(doubt), style.warning) for doubt in found[:_DOUBTS_SHOWN]]
    choices = [Choice((), "No, leave it as it was"), Choice(entries, "Yes, the table shows that")]
    return (yield from menu("No play by the rules leads there. Is it so?", choices, guide=guide))


def extras(state: State) -> dict[str, Topic]:
    """What only some games have."""
    topics: dict[str, Topic] = {}
    if seat_of(state, Role.CONTINGENCY_PLANNER) is not None:
        topics["stored event"] = _stored
    if seat_of(state, Role.FIELD_OPERATIVE) is not None:
        topics["samples"] = _samples
    if Challenge.VIRULENT in state.options.challenges:
        topics["virulent strain"] = _strain
    if state.terrorist:
        topics["terrorist"] = _terrorist
    return topics | box_repairs.topics(state)


def cities_with_cubes(state: State, style: PieceStyle) -> list[Choice[City]]:
    """Every city, with a note of what it holds."""
    cities = card_choices(style, CITIES)
    return [replace(city, note=cubes_in(city.value, state, style).plain) for city in cities]


def _cubes_of_a_city(state: State, style: PieceStyle) -> Dialogue[Entries]:
    city = yield from ask(Question("The cubes of which city?", cities_with_cubes(state, style)))
    return (yield from cubes(city, state, style))


def questioned_cubes(city: City, state: State, style: PieceStyle) -> Dialogue[Entries]:
    return (yield from questioned((yield from cubes(city, state, style)), state, style))


def cubes(city: City, state: State, style: PieceStyle) -> Dialogue[Entries]:
    own = CITIES[city].color
    choices: list[Choice[Entries]] = [
        Choice(
            (repairs.SetCubes(city, color, count),),
            Text.assemble(f"{count} ", color_choice(color, style).label),
            (str(count), color),
            minor=color is not own,
        )
        for color in sorted(state.diseases, key=lambda color: color is not own)
        for count in range(4)
    ]
    typing = " (for another colour, add its name)" * (style.controls != "buttons")
    prompt = f"Cubes in {style.name(city)}{typing}"
    return ask(Question(prompt, choices, Choice((), "as they are")))


def _for_a_player(
    topic: Callable[[Player, State, PieceStyle], Dialogue[Entries]], state: State, style: PieceStyle
) -> Dialogue[Entries]:
    role = yield from pick_player("Whose?", style, state.players, state.active.role)
    return (yield from topic(state.players[seat_of(state, role) or 0], state, style))


def pawn(player: Player, state: State, style: PieceStyle) -> Dialogue[Entries]:
    city = yield from pick_city(f"Where is {style.who(player)}?", style, (), player.city)
    return () if city == player.city else (repairs.SetPawn(player.role, city),)


def hand(player: Player, state: State, style: PieceStyle) -> Dialogue[Entries]:
    among = [*CITIES, *state.options.event_pool, UNANNOUNCED]
    cards = yield from pick_many(f"The hand of {style.who(player)}", style, among, player.hand)
    return () if cards == player.hand else (repairs.SetHand(player.role, cards),)


def stations(state: State, style: PieceStyle) -> Dialogue[Entries]:
    cities = yield from pick_many("Research stations", style, CITIES, sorted(state.stations))
    return () if set(cities) == state.stations else (repairs.SetStations(cities),)


def outbreaks(state: State, style: PieceStyle) -> Dialogue[Entries]:
    count = yield from number("The outbreak marker", range(FATAL_OUTBREAKS), state.outbreaks)
    return () if count == state.outbreaks else (repairs.SetOutbreaks(count),)


def epidemics(state: State, style: PieceStyle) -> Dialogue[Entries]:
    prompt = "Epidemics so far (steps of the infection rate marker)"
    count = yield from number(prompt, range(state.options.epidemics + 1), state.epidemics)
    return () if count == state.epidemics else (repairs.SetEpidemics(count),)


def diseases(state: State, style: PieceStyle) -> Dialogue[Entries]:
    changes = []
    for color, old in state.diseases.items():
        choices = [Choice(status, status.value) for status in Disease]
        new = yield from ask(Question(f"{color.title()} is", choices, Choice(old, old.value)))
        if new is not old:
            changes.append(repairs.SetDisease(color, new))
    return tuple(changes)


def turn(state: State, style: PieceStyle) -> Dialogue[Entries]:
    """Each default is how the turn stands, and keeping them all changes nothing."""
    now = state.turn
    role = yield from pick_player("Whose turn is it?", style, state.players, state.active.role)
    steps = [step for step in _STEPS if step is now.step or step in (Step.ACTIONS, Step.INFECT)]
    step = yield from menu("What comes next?", [Choice(x, _STEPS[x]) for x in steps], now.step)
    same = role is state.active.role and step is now.step
    if step is Step.ACTIONS:
        full = fresh_turn(state, seat_of(state, role) or 0).actions_left
        left = now.actions_left if same else full
        count = yield from number("Actions left", range(max(full + 3, left + 1)), left)
        if same:
            return () if count == left else (repairs.SetActions(count),)
        return (repairs.SetTurn(role, count),)
    begun: Entries = () if role is state.active.role else (repairs.SetTurn(role),)
    if step is not Step.INFECT:
        drawn = (EPIDEMIC,) * now.epidemics_due + now.emergencies_due + now.mutations_due
        again = repairs.SetDrawn(drawn) if step is Step.DRAWN else repairs.SetStep(step)
        return () if same else (*begun, again)
    rate = max(infection_rate(state) - now.rumor, now.revealed + 1)
    count = yield from number("Infection cards turned so far", range(rate), now.revealed)
    if same and count == now.revealed:
        return ()
    return (*begun, repairs.SetInfections(count, rate - count))


def stack(which: Stack, state: State, style: PieceStyle) -> Dialogue[Entries]:
    among: Collection[Card] = [*CITIES, *state.options.event_pool, *state.options.instant_cards]
    if which in (Stack.INFECTION_DISCARD, Stack.INFECTION_REMOVED):
        among = [*CITIES, *([MUTATION] if state.options.mutation_events else [])]
    old = getattr(state, which.replace("-", "_"))
    cards = yield from pick_many(f"The {STACK_NAMES[which]}", style, among, old)
    return () if cards == old else (repairs.SetStack(which, cards),)


def _stored(state: State, style: PieceStyle) -> Dialogue[Entries]:
    old = state.players[seat_of(state, Role.CONTINGENCY_PLANNER) or 0].stored
    choices = [
        Choice(event, style.name(event) if event else "none", (event or "none",))
        for event in (None, *state.options.event_pool)
    ]
    default = next(choice for choice in choices if choice.value == old or not old)
    new = yield from ask(Question("The event on the Contingency Planner's card", choices, default))
    return () if new == old else (repairs.SetStored(new),)


def _samples(state: State, style: PieceStyle) -> Dialogue[Entries]:
    old = state.players[seat_of(state, Role.FIELD_OPERATIVE) or 0].samples
    new: list[Color] = []
    for color in state.diseases:
        new += [color] * (yield from number(f"Samples of {color}", range(10), old.count(color)))
    return () if sorted(new) == sorted(old) else (repairs.SetSamples(tuple(new)),)


def _strain(state: State, style: PieceStyle) -> Dialogue[Entries]:
    choices: list[Choice[Color | None]] = [
        color_choice(c, style) for c in state.options.strain_colors
    ]
    choices.append(Choice(None, "none yet"))
    default = next(choice for choice in choices if choice.value is state.strain)
    color = yield from ask(Question("The Virulent Strain", choices, default))
    if color is None:
        return (repairs.SetStrain(None),) if state.strain else ()
    old = sorted(state.strain_effects)
    cards = yield from pick_many("Its Epidemics so far", style, state.options.strain_effects, old)
    changes = repairs.SetStrain(color), repairs.SetStrainEffects(tuple(map(StrainEffect, cards)))
    if StrainEffect.UNACCEPTABLE_LOSS not in cards:
        return changes
    lost = yield from number("Cubes of it that left the game", range(5), state.cubes_lost or 4)
    return (*changes, repairs.SetCubesLost(lost))


def _terrorist(state: State, style: PieceStyle) -> Dialogue[Entries]:
    choices = [Choice(cover, cover.value) for cover in Cover]
    cover = yield from ask(Question("The Bio-Terrorist is", choices, choices[0]))
    seen = cover in (Cover.SPOTTED, Cover.CAPTURED)
    cities = (
        ((yield from pick_city("In which city?", style, (), state.active.city)),) if seen else ()
    )
    held = yield from number("Cards in that hand", range(8), secret_cards(state))
    if held == secret_cards(state):
        return (repairs.SetTerrorist(cover, cities),)
    counts: list[int] = []
    for layer in state.layers:  # they were drawn from the top
        counts.append(min(held - sum(counts), len(layer.cards)))
    return repairs.SetTerrorist(cover, cities), repairs.SetSecretCards(tuple(counts))
