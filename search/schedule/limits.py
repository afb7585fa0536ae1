"""What the schedule's model does not know. Where any of it applies, there is no team plan."""

from typing import Final

from advisor.rules.pieces import Challenge, Color, Emergency, Event, Role, StrainEffect
from advisor.rules.powers import POWERS, Power
from advisor.rules.state import State
from advisor.rules.status import held_events, on_board
from advisor.words import Value
from search.words.team import Team

_POWERS: Final = {
    Power.ESCORT,
    Power.LIAISE,
    Power.JUMP,
    Power.RUSH,
    Power.PAIRED_CURE,
    Power.MIXED_CURE,
}
_POWERS_ON_CUBES: Final = {Power.TREAT_BY_CARD, Power.QUARANTINE_AFAR}
_CARDS: Final = (
    *(Event.SEQUENCING_BREAKTHROUGH, Event.EMERGENCY_CONFERENCE, Event.SAMPLE_DELIVERY),
    *(Emergency.CDC_PLANES_GROUNDED, Emergency.LIMITED_OPTIONS, Emergency.TIME_RUNS_OUT),
)


def is_modelled(role: Role, with_cubes: bool = True) -> bool:
    return not POWERS[role] & (_POWERS | _POWERS_ON_CUBES if with_cubes else _POWERS)


def unmodelled(state: State) -> list[Value]:
    """Cubes bear on a schedule only if they are purple, or hold pawns back."""
    options, purple = state.options, on_board(state, Color.PURPLE) > 0
    holds_back = StrainEffect.GOVERNMENT_INTERFERENCE in state.strain_effects
    with_cubes = purple or holds_back
    present = {*held_events(state), *state.running, *state.emergencies, *state.strain_effects}
    on_cubes = (Event.IMPROVED_SANITATION, StrainEffect.RESISTANT_TO_TREATMENT) * with_cubes
    found: list[Value] = [
        Team.ROLE(role=p.role) for p in state.players if not is_modelled(p.role, with_cubes)
    ]
    found += [card for card in (*_CARDS, *on_cubes) if card in present]
    if purple and Challenge.PANIC in options.challenges:
        found.append(Team.PANIC())
    if holds_back and Challenge.QUARANTINES in options.challenges:
        found.append(Team.QUARANTINES())
    return found
