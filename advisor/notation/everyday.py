"""The ordinary English that may stand in a line besides the notation's own words."""

import re
from functools import lru_cache
from typing import Final

from advisor.rules.entries import Way


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


FILLERS: Final = _words(
    "a an the my our his her their and then at in into to onto of as with using "
    "card cards city cities here there now next also just please are were"
)
"""They smooth a sentence anywhere, and are never taken for the start of a name."""

DOUBTFUL: Final = _words("i me is was on for")
"""Fillers that are also shorthand, as `was` is for Washington. They are dropped if out of place."""

NEVER_NAMES: Final = _words("no them")
"""They only happen to start a far-fetched name: `no epidemic` has no Nowy Jork in it."""

OPENERS: Final = _words(
    "ok okay oh ugh wow yay back so we he she it that this let lets ill im will am has have had "
    "research do does did make makes made put puts place places placed find finds found"
)
"""They may come before the verb."""

SUBJECTS: Final = _words("it that this next card cards city epidemic infection infected drawn")
"""After one of these, `is` and `was` are what they seem."""

NEXT_STEP: Final = frozenset({";", "then"})
LINKS: Final = NEXT_STEP | {",", ".", "and"}
REFLEXIVES: Final = _words("myself herself himself themselves")
PAYING: Final = _words("with using discarding spending for")

MOVES: Final = frozenset({*Way, "go", "move", "fly"})
SHARES: Final = _words("give take share")

_SYNONYMS: Final = {
    "move": "go walk travel head send bring",
    "drive": "ferry sail",
    "direct": "",
    "charter": "",
    "shuttle": "",
    "dispatch": "",
    "fly": "flight",
    "treat": "remove heal",
    "clear": "wipe",
    "build": "construct station lab rs",
    "give": "hand",
    "take": "receive grab",
    "get": "",  # a draw or a take
    "share": "trade swap exchange",
    "cure": "discover",
    "pass": "end done finish",
    "retrieve": "",
    "consult": "",
    "sample": "",
    "capture": "",
    "discard": "drop toss throw",
    "play": "use spend burn",
    "draw": "pick pull",
    "epidemic": "bottom",
    "infect": "infection flip",
    "see": "",
}
VERBS: Final = {word: head for head, words in _SYNONYMS.items() for word in (head, *words.split())}
"""Each everyday verb, and the head of the line that it starts."""

_PAST: Final = {
    "went": "go",
    "gone": "go",
    "sent": "send",
    "brought": "bring",
    "drove": "drive",
    "driven": "drive",
    "flew": "fly",
    "flown": "fly",
    "built": "build",
    "gave": "give",
    "given": "give",
    "took": "take",
    "taken": "take",
    "got": "get",
    "drew": "draw",
    "drawn": "draw",
    "saw": "see",
    "spent": "spend",
}
_ENDINGS: Final = {"s": "", "es": "", "ies": "y", "ied": "y", "d": "", "ed": "", "ing": ""}

_STATION: Final = "research station lab center centre rs"
_OWN_WORDS: Final = {
    **dict.fromkeys(MOVES, "flight pawn myself from back over up down across discarding spending"),
    **dict.fromkeys(SHARES, "knowledge"),
    "treat": "cube disease from off out up x time",
    "build": f"moving {_STATION}",
    "cure": "cure disease discarding spending",
    "pass": "turn action rest remaining",
    "draw": "up player event",
    "discard": "away out",
    "epidemic": "hit strike",
    "infect": "infection infected get cube each",
    "play airlift": "pawn move fly send",
    "play government-grant": f"build put place {_STATION}",
    "play resilient-population": "remove",
    "play new-assignment": "from role become change switch swap",
    "infected": "cube",
}

ALL: Final = 0
_COUNTS: Final = {
    word: number
    for number, words in enumerate(("all", "once one", "twice two both", "thrice three"), ALL)
    for word in words.split()
}


def stems(word: str) -> list[str]:
    """The word, and what it could be a tense or the plural of.

    >>> "move" in stems("moving") and "drop" in stems("dropped") and "fly" in stems("flew")
    True
    """
    found = [_PAST.get(word, word)]
    for ending, restored in _ENDINGS.items():
        if word.endswith(ending) and len(stem := word.removesuffix(ending) + restored) > 1:
            found.append(stem)
            if ending in ("ed", "ing"):
                found.append(stem[:-1] if stem[-1] == stem[-2] else f"{stem}e")
    return found


@lru_cache(maxsize=4096)
def goes_with(head: str, word: str) -> bool:
    """A filler after this verb only: `remove a cube` is a treatment, `remove a station` is not."""
    return not set(stems(word)).isdisjoint(_OWN_WORDS.get(head, "").split())


def count(word: str) -> int | None:
    """The number in `2`, `x2`, `2x` or `twice`."""
    digit = re.fullmatch(r"[x×*]?([1-9])|([1-9])[x×]", word)
    return int(digit[1] or digit[2]) if digit else _COUNTS.get(word)
