"""The pieces of every box. Each member's value is its word in the notation."""

from enum import StrEnum
from typing import Final, TypeAlias

City: TypeAlias = str
Card: TypeAlias = str
"""A city, an `Event`, a `MutationEvent`, an `Emergency`, or one of the three words below."""

EPIDEMIC: Final = "epidemic"
MUTATION: Final = "mutation"  # either Mutation! card of the infection deck
UNANNOUNCED: Final = "?"

INFECTION_RATES: Final = (2, 2, 2, 3, 3, 4, 4, 4)
FATAL_OUTBREAKS: Final = 8
STATIONS: Final = 6
MOST_ACTIONS: Final = 9  # more than play can reach, and the limit for repairs
MOST_INFECTIONS: Final = 5  # the highest rate, with Rate Effect


class Color(StrEnum):
    BLUE = "blue"
    YELLOW = "yellow"
    BLACK = "black"
    RED = "red"
    PURPLE = "purple"


STANDARD_COLORS: Final = (Color.BLUE, Color.YELLOW, Color.BLACK, Color.RED)
CUBES: Final = dict.fromkeys(STANDARD_COLORS, 24) | {Color.PURPLE: 12}


class Disease(StrEnum):
    ACTIVE = "active"
    CURED = "cured"
    ERADICATED = "eradicated"


class Role(StrEnum):
    CONTINGENCY_PLANNER = "contingency-planner"
    DISPATCHER = "dispatcher"
    MEDIC = "medic"
    OPERATIONS_EXPERT = "operations-expert"
    QUARANTINE_SPECIALIST = "quarantine-specialist"
    RESEARCHER = "researcher"
    SCIENTIST = "scientist"
    ARCHIVIST = "archivist"
    CONTAINMENT_SPECIALIST = "containment-specialist"
    EPIDEMIOLOGIST = "epidemiologist"
    FIELD_OPERATIVE = "field-operative"
    GENERALIST = "generalist"
    TROUBLESHOOTER = "troubleshooter"
    FIELD_DIRECTOR = "field-director"
    LOCAL_LIAISON = "local-liaison"
    PILOT = "pilot"
    VIROLOGIST = "virologist"
    COLONEL = "colonel"
    FIRST_RESPONDER = "first-responder"
    GENE_SPLICER = "gene-splicer"
    PHARMACIST = "pharmacist"


class Event(StrEnum):
    AIRLIFT = "airlift"
    FORECAST = "forecast"
    GOVERNMENT_GRANT = "government-grant"
    ONE_QUIET_NIGHT = "one-quiet-night"
    RESILIENT_POPULATION = "resilient-population"
    BORROWED_TIME = "borrowed-time"
    COMMERCIAL_TRAVEL_BAN = "commercial-travel-ban"
    MOBILE_HOSPITAL = "mobile-hospital"
    NEW_ASSIGNMENT = "new-assignment"
    RAPID_VACCINE_DEPLOYMENT = "rapid-vaccine-deployment"
    REEXAMINED_RESEARCH = "re-examined-research"
    REMOTE_TREATMENT = "remote-treatment"
    SPECIAL_ORDERS = "special-orders"
    INFECTION_ZONE_BAN = "infection-zone-ban"
    IMPROVED_SANITATION = "improved-sanitation"
    SEQUENCING_BREAKTHROUGH = "sequencing-breakthrough"
    ADVANCE_TEAM = "advance-team"
    EMERGENCY_CONFERENCE = "emergency-conference"
    EMERGENCY_RESPONSE = "emergency-response"
    INFECTION_RUMOR = "infection-rumor"
    LOCAL_INITIATIVE = "local-initiative"
    RESOURCE_PLANNING = "resource-planning"
    SAMPLE_DELIVERY = "sample-delivery"


EVENTS: Final[frozenset[Card]] = frozenset(Event)


class Challenge(StrEnum):
    VIRULENT = "virulent"
    MUTATION = "mutation"
    BIOTERRORIST = "bioterrorist"
    PANIC = "panic"  # Worldwide Panic, a harder Mutation
    QUARANTINES = "quarantines"
    EMERGENCIES = "emergencies"


class StrainEffect(StrEnum):
    """The Virulent Strain Epidemics."""

    CHRONIC_EFFECT = "chronic-effect"
    COMPLEX_MOLECULAR_STRUCTURE = "complex-molecular-structure"
    GOVERNMENT_INTERFERENCE = "government-interference"
    HIDDEN_POCKET = "hidden-pocket"
    RATE_EFFECT = "rate-effect"
    SLIPPERY_SLOPE = "slippery-slope"
    UNACCEPTABLE_LOSS = "unacceptable-loss"
    UNCOUNTED_POPULATIONS = "uncounted-populations"
    HIGHLY_CONTAGIOUS = "highly-contagious"
    RESISTANT_TO_TREATMENT = "resistant-to-treatment"


class MutationEvent(StrEnum):
    THREATENS = "mutation-threatens"
    SPREADS = "mutation-spreads"
    INTENSIFIES = "mutation-intensifies"


class Emergency(StrEnum):
    """The Emergency Events. They are no event cards, and never held."""

    CDC_PLANES_GROUNDED = "cdc-planes-grounded"
    CONTAINMENT_FAILURE = "containment-failure"
    DISEASE_HOT_SPOT = "disease-hot-spot"
    DISEASE_ZONES_EXPAND = "disease-zones-expand"
    LIMITED_OPTIONS = "limited-options"
    LOGISTICS_FAILURE = "logistics-failure"
    PATIENT_ZERO = "patient-zero"
    SANITATION_BREAKDOWN = "sanitation-breakdown"
    TIME_RUNS_OUT = "time-runs-out"
    WIDESPREAD_PANIC = "widespread-panic"


EMERGENCIES: Final[frozenset[Card]] = frozenset(Emergency)
