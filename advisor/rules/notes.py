"""How the referee narrates."""

from dataclasses import dataclass
from enum import StrEnum

from advisor.rules.pieces import City, Color


class NoteKind(StrEnum):
    INFO = "info"
    PLACE = "place"  # `cubes` of `color` go on `city`
    REMOVE = "remove"  # `cubes` of `color` leave `city`
    NO_EFFECT = "no-effect"
    OUTBREAK = "outbreak"
    EPIDEMIC = "epidemic"
    CURE = "cure"  # a cure or an eradication
    TURN = "turn"
    WARNING = "warning"  # a rule was overridden, a step forgotten, or the record is in doubt
    RESULT = "result"


@dataclass(frozen=True, slots=True)
class Note:
    """One sentence about what an entry did, with English display names."""

    text: str
    kind: NoteKind = NoteKind.INFO
    city: City | None = None
    color: Color | None = None
    cubes: int = 0
