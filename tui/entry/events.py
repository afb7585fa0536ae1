"""Playing an event: each is asked for what it needs, and the referee judges the rest."""

from collections import Counter
from dataclasses import replace
from functools import partial

from rich.text import Text

from advisor.rules.board import CITIES
from advisor.rules.emergency import events as emergency
from advisor.rules.entries import Play
from advisor.rules.pieces import STATIONS, UNANNOUNCED, City, Color, Event, Role
from advisor.rules.player_deck import unseen_events
from advisor.rules.refusal import Refusal
from advisor.rules.state import State
from advisor.rules.status import held_events
from advisor.rules.timing import event_bar
from advisor.words.refusals_and_notes.boxes import OnQuarantine, OnResponse
from search.analysis.counting import spare_roles
from tui.display.phrases import phrase
from tui.display.piece_style import PieceStyle
from tui.entry.intents import Entries, Option, entry_choice
from tui.entry.picks import narrowed, pick_card, pick_city, pick_player, role_choice
from tui.entry.questions import Choice, Dialogue, Question, ask


def event_choices(state: State, style: PieceStyle) -> list[Choice[Option]]:
    """The events in hand, those that an unannounced card could be, and the First Responder."""
    held = held_events(state)
    unannounced = any(UNANNOUNCED in player.hand for player in state.players)
    maybe = unseen_events(state)[0] if unannounced else ()
    responses = () if state.forecast or event_bar(state) else emergency.responses(state)
    return [entry_choice(response, style) for response in responses] + [
        Choice(
            partial(_play, event, state, style),
            phrase(Play(event), style),
            (event, "play"),
            "" if event in held else "unannounced",
            possible=event in held,
        )
        for event in (*held, *maybe)
    ]


def _play(event: Event, state: State, style: PieceStyle) -> Dialogue[Entries]:
    play = Play(event)
    if event not in held_events(state):
        holders = [player for player in state.players if UNANNOUNCED in player.hand]
        play = replace(play, holder=(yield from pick_player("Who plays it?", style, holders)))
    return ((yield from _targets(play, state, style)),)


def _targets(play: Play, state: State, style: PieceStyle) -> Dialogue[Play]:
    players, active = state.players, state.active
    match play.event:
        case Event.AIRLIFT:
            pawn = yield from pick_player("Whose pawn?", style, players, active.role)
            return replace(play, pawn=pawn, city=(yield from pick_city("To which city?", style)))
        case Event.GOVERNMENT_GRANT:
            empty = [city for city in CITIES if city not in state.stations]
            play = replace(play, city=(yield from pick_city("A station where?", style, empty)))
            if len(state.stations) >= STATIONS:
                moved = yield from pick_card(
                    "Which station is moved?", style, sorted(state.stations)
                )
                return replace(play, source=moved)
        case Event.RESILIENT_POPULATION:
            pile = [c for c in (state.before_intensify or state).infection_discard if c in CITIES]
            return replace(play, city=(yield from pick_city("Which card leaves?", style, pile)))
        case Event.SPECIAL_ORDERS:
            others = [player for player in players if player is not active]
            return replace(play, pawn=(yield from pick_player("Whose pawn?", style, others)))
        case Event.NEW_ASSIGNMENT:
            pawn = yield from pick_player("Who changes role?", style, players, active.role)
            roles = [role_choice(role, style) for role in spare_roles(state)]
            return replace(play, pawn=pawn, role=(yield from ask(Question("To which?", roles))))
        case Event.REEXAMINED_RESEARCH:
            pile = [card for card in state.player_discard if card in CITIES]
            play = replace(play, city=(yield from pick_city("Which card comes back?", style, pile)))
            takers = [active] if state.options.brink == 2009 else players
            return replace(
                play, pawn=(yield from pick_player("To whom?", style, takers, active.role))
            )
        case Event.REMOTE_TREATMENT:
            return replace(play, cubes=(yield from _cubes(state, style, 2, None)))
        case Event.RAPID_VACCINE_DEPLOYMENT:
            return replace(play, cubes=(yield from _cubes(state, style, 5, state.turn.just_cured)))
        case Event.EMERGENCY_CONFERENCE:
            host = yield from pick_player("Whom do the others join?", style, players, active.role)
            return replace(play, pawn=host, guests=(yield from _guests(host, state, style)))
        case Event.EMERGENCY_RESPONSE:
            if not (plays := emergency.plays(state, play.event)):
                raise Refusal(OnResponse.TOO_LATE())
            chosen = yield from narrowed(plays, style, pawn="Whose pawn?", color="Which colour?")
            return replace(chosen, holder=play.holder)
        case Event.LOCAL_INITIATIVE:
            if not (plays := emergency.plays(state, play.event)):
                raise Refusal(OnQuarantine.NONE())
            asked = {"city": "A marker where?", "source": "Which marker is moved?"}
            return replace((yield from narrowed(plays, style, **asked)), holder=play.holder)
        case Event.SAMPLE_DELIVERY:
            return (yield from _delivery(play, state, style))
    return play


def _guests(host: Role, state: State, style: PieceStyle) -> Dialogue[tuple[Role, ...]]:
    plays = emergency.plays(state, Event.EMERGENCY_CONFERENCE)
    free = max((play.guests for play in plays if play.pawn is host), key=len, default=())
    guests: list[Role] = []
    while len(free) > 1 and (left := [p for p in state.players if p.role in {*free} - {*guests}]):
        choices: list[Choice[Role | None]] = [role_choice(p.role, style, p.name) for p in left]
        enough = Choice(None, "nobody else" if guests else "everybody")
        if not (guest := (yield from ask(Question("Who comes?", choices, enough)))):
            break
        guests.append(guest)
    return tuple(guests) or free


def _delivery(play: Play, state: State, style: PieceStyle) -> Dialogue[Play]:
    givers = [p for p in state.players if any(c in CITIES or c == UNANNOUNCED for c in p.hand)]
    if not givers or len(state.players) == 1:
        raise Refusal(OnResponse.TWO_PLAYERS())
    giver = yield from pick_player("Who gives a card?", style, givers)
    hand = next(player.hand for player in givers if player.role is giver)
    card = yield from pick_city("Which card?", style, [card for card in hand if card in CITIES])
    others = [player for player in state.players if player.role is not giver]
    receiver = yield from pick_player("To whom?", style, others)
    return replace(play, city=card, pawn=receiver, giver=giver)


def _cubes(
    state: State, style: PieceStyle, most: int, only: Color | None
) -> Dialogue[tuple[tuple[City, Color], ...]]:
    left = Counter({cube: count for cube, count in state.cubes.items() if only in (None, cube[1])})
    taken: list[tuple[City, Color]] = []
    while len(taken) < most and (left := +left):
        choices: list[Choice[tuple[City, Color] | None]] = [
            Choice(
                (city, color),
                Text.assemble(f"{style.name(city)} ", style.cubes(color, count)),
                (city, color),
            )
            for (city, color), count in sorted(left.items(), key=lambda item: (-item[1], item[0]))
        ]
        enough = Choice(None, "no more") if taken and only else None
        cube = yield from ask(Question(f"Cube {len(taken) + 1} of {most}, from", choices, enough))
        if cube is None:
            break
        taken.append(cube)
        left[cube] -= 1
    return tuple(taken)
