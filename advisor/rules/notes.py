"""How the referee narrates."""

from dataclasses import dataclass
from enum import StrEnum

from advisor.rules.pieces import City, Color
from advisor.words import Fact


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
    """One thing that an entry did."""

    fact: Fact
    kind: NoteKind = NoteKind.INFO
    city: City | None = None
    color: Color | None = None
    cubes: int = 0

    @property
    def text(self) -> str:
        return str(self.fact)
