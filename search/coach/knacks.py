"""What a role is taken for, in a few words."""

from typing import Final

from advisor.rules.pieces import Role
from advisor.rules.powers import Power, can
from advisor.words import Fact
from search.words.coach import Knack

_KNACKS: Final = {
    Power.STORE_EVENT: Knack.STORE_EVENT(),
    Power.MOVE_OTHERS: Knack.MOVE_OTHERS(),
    Power.TREAT_ALL: Knack.TREAT_ALL(),
    Power.BUILD_FREE: Knack.BUILD_FREE(),
    Power.QUARANTINE: Knack.QUARANTINE(),
    Power.GIVE_ANY_CARD: Knack.GIVE_ANY_CARD(),
    Power.CHEAP_CURE: Knack.CHEAP_CURE(),
    Power.ARCHIVE: Knack.ARCHIVE(),
    Power.CONTAIN: Knack.CONTAIN(),
    Power.CONSULT: Knack.CONSULT(),
    Power.SAMPLE: Knack.SAMPLE(),
    Power.FIFTH_ACTION: Knack.FIFTH_ACTION(),
    Power.KEEP_FLIGHT_CARD: Knack.KEEP_FLIGHT_CARD(),
    Power.TREAT_NEXT_DOOR: Knack.TREAT_NEXT_DOOR(),
    Power.LIAISE: Knack.LIAISE(),
    Power.JUMP: Knack.JUMP(),
    Power.PAIRED_CURE: Knack.PAIRED_CURE(),
    Power.QUARANTINE_AFAR: Knack.QUARANTINE_AFAR(),
    Power.RUSH: Knack.RUSH(),
    Power.MIXED_CURE: Knack.MIXED_CURE(),
    Power.TREAT_BY_CARD: Knack.TREAT_BY_CARD(),
}


def knack(role: Role | None) -> Fact | None:
    return next((said for power, said in _KNACKS.items() if role and can(role, power)), None)
