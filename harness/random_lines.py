"""Random entries and lines, for the property tests and the fuzzers."""

from random import Random

from advisor.notation import NotationError, canonical, terms
from advisor.notation.grammar import FORMS
from advisor.notation.tokens import tidy_name
from advisor.rules.entries import Force

NAMES = [
    "Ana",
    "<b>[red]x",
    "../../up",
    "C:\\x",
    "\x1b[31m",
    'a "b" #1: c=d',
    "Győző",
    "Medic",
    "?",
]
NUMBERS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 24, 2008, 2009, 2013, 9999]
_FORMS = list(FORMS.values())


def random_entry(random: Random, forms=_FORMS, likely=()):
    """Any entry that the notation can say. Most of its words come from `likely`, where they can."""
    form = random.choice(forms)
    said = {}
    for slot in form.slots:
        if slot.field not in form.defaults or random.random() < 0.7:
            count = random.choice([0, 1, 1, 2, 2, 3, 4, 6, 12]) if slot.shape.many else 1
            said[slot] = [_value(random, slot.vocabulary, likely) for _ in range(count)]
    try:
        entry = form.build({slot.field: words for slot, words in said.items()})
    except NotationError:  # such as a colour before its city
        return random_entry(random, forms, likely)
    return Force(entry) if form.head != "go" and random.random() < 0.15 else entry


def _value(random, words, likely):
    if words is terms.NAME:
        return tidy_name(random.choice(NAMES))
    if words is terms.NUMBER:
        return random.choice(NUMBERS[:5] if random.random() < 0.6 else NUMBERS)
    values = [term.value for term in words.terms]
    favoured = [value for value in values if value in likely]
    return random.choice(favoured if favoured and random.random() < 0.8 else values)


def mangled(random: Random, text: str) -> str:
    """`text` after a few slips of the finger."""
    letters = list(text)
    for _ in range(random.randint(1, 3)):
        start = random.randint(0, len(letters))
        letters[start : start + random.choice([0, 0, 1, 1, 2, 5])] = random.choice(
            ["", "", " ", *',:=/#"\\?-0“”\t\xa0\x00\ud800é²', " to ", " none", " name=", "force "]
        )
    return "".join(letters)


def random_line(random: Random, likely=()) -> str:
    line = canonical(random_entry(random, likely=likely))
    return mangled(random, line) if random.random() < 0.2 else line
