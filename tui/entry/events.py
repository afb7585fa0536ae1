"""Playing an event: each is asked for what it needs, and the referee judges the rest."""

from collections import Counter
from dataclasses import replace
from functools import partial

from rich.text import Text

from advisor.rules.board import CITIES
from advisor.rules.entries import Play
from advisor.rules.pieces import STATIONS, UNANNOUNCED, City, Color, Event
from advisor.rules.player_deck import unseen_events
from advisor.rules.state import State
from advisor.rules.status import held_events
from search.analysis.counting import spare_roles
from tui.display.phrases import phrase
from tui.display.piece_style import PieceStyle
from tui.entry.intents import Entries, Option
from tui.entry.picks import pick_card, pick_city, pick_player, role_choice
from tui.entry.questions import Choice, Dialogue, Question, ask


def event_choices(state: State, style: PieceStyle) -> list[Choice[Option]]:
    """The events in hand, and those that an unannounced card could be."""
    held = held_events(state)
    unannounced = any(UNANNOUNCED in player.hand for player in state.players)
    maybe = unseen_events(state)[0] if unannounced else ()
    return [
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
    return play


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
