"""What each box brings to the table. `Options.boxes` says which of them a game is played with."""

from dataclasses import dataclass, replace
from typing import Final

from advisor.rules.pieces import Challenge, Event, MutationEvent, Role, StrainEffect


@dataclass(frozen=True, slots=True)
class Box:
    roles: tuple[Role, ...]
    events: tuple[Event, ...]
    challenges: tuple[Challenge, ...] = ()
    strain_effects: tuple[StrainEffect, ...] = ()
    mutation_events: tuple[MutationEvent, ...] = ()
    most_seats: int = 4  # the Bio-Terrorist takes one of them
    most_epidemics: int = 6


BASE: Final = Box(
    roles=(
        Role.CONTINGENCY_PLANNER,
        Role.DISPATCHER,
        Role.MEDIC,
        Role.OPERATIONS_EXPERT,
        Role.QUARANTINE_SPECIALIST,
        Role.RESEARCHER,
        Role.SCIENTIST,
    ),
    events=(
        Event.AIRLIFT,
        Event.FORECAST,
        Event.GOVERNMENT_GRANT,
        Event.ONE_QUIET_NIGHT,
        Event.RESILIENT_POPULATION,
    ),
)

BASE_2008: Final = replace(
    BASE,
    roles=(Role.DISPATCHER, Role.MEDIC, Role.OPERATIONS_EXPERT, Role.RESEARCHER, Role.SCIENTIST),
)

ON_THE_BRINK: Final = Box(
    roles=(
        Role.ARCHIVIST,
        Role.CONTAINMENT_SPECIALIST,
        Role.EPIDEMIOLOGIST,
        Role.FIELD_OPERATIVE,
        Role.GENERALIST,
        Role.TROUBLESHOOTER,
    ),
    events=(
        Event.BORROWED_TIME,
        Event.COMMERCIAL_TRAVEL_BAN,
        Event.MOBILE_HOSPITAL,
        Event.NEW_ASSIGNMENT,
        Event.RAPID_VACCINE_DEPLOYMENT,
        Event.REEXAMINED_RESEARCH,
        Event.REMOTE_TREATMENT,
        Event.SPECIAL_ORDERS,
    ),
    challenges=(Challenge.VIRULENT, Challenge.MUTATION, Challenge.BIOTERRORIST),
    strain_effects=(
        StrainEffect.CHRONIC_EFFECT,
        StrainEffect.COMPLEX_MOLECULAR_STRUCTURE,
        StrainEffect.GOVERNMENT_INTERFERENCE,
        StrainEffect.HIDDEN_POCKET,
        StrainEffect.RATE_EFFECT,
        StrainEffect.SLIPPERY_SLOPE,
        StrainEffect.UNACCEPTABLE_LOSS,
        StrainEffect.UNCOUNTED_POPULATIONS,
    ),
    mutation_events=(MutationEvent.THREATENS, MutationEvent.SPREADS, MutationEvent.INTENSIFIES),
    most_seats=5,
    most_epidemics=7,
)

IN_THE_LAB: Final = Box(
    roles=(
        Role.FIELD_DIRECTOR,
        Role.LOCAL_LIAISON,
        Role.PILOT,
        Role.VIROLOGIST,
    ),
    events=(
        Event.INFECTION_ZONE_BAN,
        Event.IMPROVED_SANITATION,
        Event.SEQUENCING_BREAKTHROUGH,
    ),
    challenges=(Challenge.PANIC,),
    strain_effects=(StrainEffect.HIGHLY_CONTAGIOUS, StrainEffect.RESISTANT_TO_TREATMENT),
)

STATE_OF_EMERGENCY: Final = Box(
    roles=(
        Role.COLONEL,
        Role.FIRST_RESPONDER,
        Role.GENE_SPLICER,
        Role.PHARMACIST,
    ),
    events=(
        Event.ADVANCE_TEAM,
        Event.EMERGENCY_CONFERENCE,
        Event.EMERGENCY_RESPONSE,
        Event.INFECTION_RUMOR,
        Event.LOCAL_INITIATIVE,
        Event.RESOURCE_PLANNING,
        Event.SAMPLE_DELIVERY,
    ),
    challenges=(Challenge.QUARANTINES, Challenge.EMERGENCIES),
)

QUARANTINES_ONLY: Final = frozenset({Role.COLONEL, Event.LOCAL_INITIATIVE})
