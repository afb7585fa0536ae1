"""Reads the words of one step into the slots of its form."""

import re
from collections.abc import Iterator, Sequence
from typing import Final

from advisor.notation import everyday, terms
from advisor.notation.context import Context
from advisor.notation.errors import AmbiguousWord, NotationError, UnknownWord
from advisor.notation.everyday import DOUBTFUL, FILLERS, LINKS, MOVES, NEXT_STEP, SHARES
from advisor.notation.form import Form, Slot
from advisor.notation.grammar import NEXT_WORDS, READABLE
from advisor.notation.opening import StepOpening, verb_ahead, whole_verb
from advisor.notation.vocabulary import Fit, Match, Term, Vocabulary, suggestions
from advisor.notation.words import Word, as_typed, fold, printable, tidy_name

# What a step may add that its entry does not hold. `meaning` checks each against the position.
PLACE: Final = Slot("place", "CITY", terms.CITY)  # treat in Lima, drive from Lima
PAID: Final = Slot("paid", "CITY", terms.CITY)  # fly to Lima with Paris
JOINED: Final = Slot("joined", "ROLE", terms.PLAYER)  # send Ann to Ben
COUNT: Final = Slot("count", "N", terms.NUMBER)  # treat x2

_ON_THE_SPOT: Final = SHARES | {"treat", "build", "cure", "consult", "sample", "capture"}
_COUNTED: Final = frozenset({"treat", "draw", "infect"})
_REPEATED: Final = MOVES | SHARES | {"treat", "discard", "infected"}
_PREPOSITIONS: Final = everyday.PAYING | {"at", "in", "from", "to"}
_SHORTHAND: Final = 3  # letters

_Found = tuple[Slot, Match]


class Draft(StepOpening):
    """A step as far as it has been typed. `rest` is the steps that follow it."""

    def __init__(self, words: Sequence[Word], context: Context, repeats: str = "") -> None:
        super().__init__(words, context, repeats)
        self.form = READABLE.get(self.head)
        self.said: dict[Slot, list[object]] = {}
        self.asides: dict[Slot, object] = {}
        if clears := self.head == "clear":
            self.head, self.form = "treat", READABLE["treat"]
        self.keyed: Slot | None = None  # the slot that the last key opened, while it has room
        self.keys: set[Slot] = set()  # the slots that were named with `=`
        self.doubts: dict[Slot | None, AmbiguousWord] = {}  # each stands unless its slot is filled
        self.repeats = ""  # the verb of the next step, if it has none of its own
        self._gap = {self.before}  # the fillers and marks since the last value
        self._last: Word | None = None
        if form := self.form:
            self.keys = {self._slot_of(key, form) for key in self._own_keys()}
            while self.rest and self._read_word(form):
                pass
        if clears:
            self.asides.setdefault(COUNT, everyday.ALL)

    @property
    def open_slots(self) -> list[Slot]:
        """The slots that the next word could fill."""
        if self.keyed:
            return [self.keyed]
        return [
            slot
            for slot in (self.form.slots if self.form else ())
            if (slot.loose or not slot.key)
            and slot not in self.keys
            and (slot.shape.many or slot not in self.said)
        ]

    def check_key_has_value(self) -> None:
        if self.keyed and self._awaits_value and not self.keyed.shape.many:
            raise NotationError(f"{self.keyed.key}= needs {self.keyed.vocabulary.noun}.")

    def _own_keys(self) -> Iterator[Word]:
        """The words with `=`, up to where another step could start."""
        if any(word.is_key for word in self.rest):
            for place, word in enumerate(self.rest):
                if word.is_key:
                    yield word
                elif {word.mark, word.folded} & LINKS or whole_verb(
                    self.rest[place:], self.context
                ):
                    return

    def _read_word(self, form: Form) -> bool:
        """False if the word belongs to the next step."""
        word = self.rest[0]
        self._gap.add(word.mark)
        if slot := self._key(form):
            self.check_key_has_value()
            if slot in self.said:
                raise NotationError(f"{slot.key}= is given twice.")
            self.keyed, self.said[slot] = slot, []
            self._pass(1)
            self._gap = {"=" if word.is_key else word.folded}
            return True
        found = self._best_slot(self.rest)
        if self.has_begun and word.folded not in FILLERS and self._starts_step(form, found):
            return False
        found = self._subject_as_pawn(form) or found
        if self._is_filler(found):
            if word.folded == "moving":
                self._gap.discard(",")  # `build, moving the station from Lima` is one step
            self._gap.add(word.folded)
            self._pass(1)
            return True
        found = self._aside(form, found) or found
        if found is None:
            raise self._misfit(form)
        slot, match = found
        self._check_is_not_half_a_name(slot, match)
        self._last = self.rest[match.length - 1]
        value = self.take(match).value
        if slot in form.slots:
            self.said.setdefault(slot, []).append(value)
        else:
            self.asides[slot] = value
        self._gap = set()
        if not slot.shape.many:
            self.keyed = None
        return True

    # Slots

    def _key(self, form: Form) -> Slot | None:
        """The slot whose key is the next word. Before a value, a key can do without its `=`."""
        word, after = self.rest[0], self.rest[1:]
        if word.is_key:
            return self._slot_of(word, form)
        slot = next((slot for slot in form.slots if slot.key == word.folded), None)
        if slot is None or self._awaits_value or not after or after[0].is_key:
            return None
        is_filler = word.folded in FILLERS or everyday.goes_with(self.head, word.folded)
        value = [each for each in after if each.folded not in FILLERS - LINKS]
        fits = value and value[0].mark not in LINKS and self._match(slot, value)
        return slot if not is_filler or (fits and value[0].folded not in LINKS) else None

    def _slot_of(self, key: Word, form: Form) -> Slot:
        keyed = {slot.key: slot for slot in form.slots if slot.key}
        typed = key.folded.replace(" ", "-")
        fitting = [typed] if typed in keyed else [k for k in keyed if k.startswith(typed)]
        if len(fitting) > 1:
            raise AmbiguousWord(printable(key.text), fitting)
        if not fitting:
            close = suggestions(key.folded, [terms.vocabulary("", keyed)])
            raise UnknownWord(f"{printable(key.text)}=", f"part of '{form.usage}'", close)
        return keyed[fitting[0]]

    def _best_slot(self, words: Sequence[Word]) -> _Found | None:
        """Slots are filled in order, except that a later one takes what fits it better."""
        found = [(slot, match) for slot in self.open_slots if (match := self._match(slot, words))]
        return min(found, key=lambda pair: (-pair[1].length, pair[1].fit), default=None)

    def _match(self, slot: Slot, words: Sequence[Word]) -> Match | None:
        if slot.vocabulary is terms.NAME:
            return _literal(words[0], tidy_name(words[0].text))
        if slot.vocabulary is not terms.NUMBER:
            return self.context.match(slot.vocabulary, words)
        number = re.fullmatch(r"([0-9]{1,4})\.?", words[0].text)
        return number and _literal(words[0], int(number[1]))

    def _subject_as_pawn(self, form: Form) -> _Found | None:
        """`Anna airlifts herself`"""
        if self.subject and self.rest[0].folded in everyday.REFLEXIVES:
            for slot in form.slots:
                if slot.field == "pawn" and slot not in self.said:
                    return slot, _literal(self.rest[0], self.subject)
        return None

    def _rival(self, found: _Found) -> Match | None:
        """The next name, if it comes straight after this one and wants the same slot."""
        slot, match = found
        after = self.rest[match.length :]
        while after and after[0].folded in FILLERS - LINKS:
            after = after[1:]
        if not after or after[0].is_key or {after[0].mark, after[0].folded} & LINKS:
            return None
        return self._match(slot, after)

    @property
    def _awaits_value(self) -> bool:
        return self.keyed is not None and not self.said[self.keyed]

    def _aside(self, form: Form, found: _Found | None) -> _Found | None:
        """The reading of a word that the notation would not have here."""
        if self._awaits_value or self._gap & (LINKS - {","}):
            return None
        word, gap, moves = self.rest[0], self._gap, self.head in MOVES
        if found and found[1].fit is Fit.CANONICAL and gap.isdisjoint(_PREPOSITIONS):
            return None  # as in every line of a save
        city = self.context.match(terms.CITY, self.rest)
        player = self.context.whole(terms.PLAYER, self.rest)
        pawn = next((slot for slot in form.slots if slot.field == "pawn"), None)
        is_spare = found is None or (not found[0].shape.many and self._rival(found) is not None)
        has_end = bool(form.slots) and form.slots[0] in self.said
        options: list[tuple[Slot | None, Match | None, object]] = [
            (PLACE, city, moves and "from" in gap),
            (PLACE, city, self.head in _ON_THE_SPOT and gap & {"in", "at"}),
            (PLACE, city, self.head in ("treat", "build") and not found),
            (PAID, city, moves and gap & everyday.PAYING and (has_end or self._to_follows)),
            (JOINED, player, (moves or self.head == "play airlift") and self._is_joined(found)),
            (pawn, player, moves and is_spare and "from" not in gap),
        ]
        if self.head in _COUNTED and (n := everyday.count(word.folded)) is not None:
            # Before any other word, `one` is One Quiet Night.
            counts_cards = self._next_word in ("card", "cards", "epidemic")
            options.append(
                (COUNT, _literal(word, n), "to" not in gap and (counts_cards or not found))
            )
        for slot, match, applies in options:
            is_free = slot not in self.asides and slot not in self.said
            is_worse = found and match and found[1].fit < match.fit and slot is PLACE
            if slot and match and applies and is_free and not is_worse:
                return slot, match
        if word.folded == "me" and "to" in gap and city and found and not self.rest[1:]:
            names = [term.word for term in city.terms]
            raise AmbiguousWord(as_typed([word]), names, "an ordinary word")
        if found and found[0].key == "card" and "to" in gap:
            raise self._misfit(form)  # the card that pays is not where the pawn goes
        return None

    @property
    def _next_word(self) -> str:
        return next((word.folded for word in self.rest[1:2] if not (word.mark or word.is_key)), "")

    @property
    def _to_follows(self) -> bool:
        return any(word.folded == "to" for word in self.rest)

    def _is_joined(self, found: _Found | None) -> bool:
        """Whether a player's name stands for the city that the pawn goes to."""
        names = [word for word in self.rest if word.folded not in FILLERS]
        is_city = found and found[0].vocabulary is terms.CITY
        cities = any(self.context.match(terms.CITY, names[at:]) for at in range(1, len(names[:3])))
        ends = any(slot.field == "city" for slot in self.said)
        return "to" in self._gap and not (is_city or cities or ends)

    # Words that are not values

    def _is_filler(self, found: _Found | None) -> bool:
        word = self.rest[0].folded
        is_own = everyday.goes_with(self.head, word)
        if word == "all" and self.head == "treat" and everyday.count(self._next_word):
            return True  # `all 3 cubes`
        if is_own and self.head in MOVES and self._gap & LINKS:
            return False  # `and back` is another move
        if not (is_own or word in FILLERS or word in DOUBTFUL):
            return False
        if found is None or (found[1].fit is Fit.FAR_PREFIX and found[1].length == 1):
            return True
        slot, match = found
        if match.fit <= Fit.WHOLE or match.length > 1 or "=" in self._gap:
            return False
        if slot.vocabulary in (terms.SWITCH, terms.STEP, terms.FORGOTTEN) and len(self.rest) == 1:
            return False  # `skip in`
        rival = self._rival(found)
        is_pronoun = word == "me" and slot.vocabulary is terms.PLAYER and self.head[:3] != "set"
        is_copula = word in ("is", "was") and self.head not in MOVES
        if is_copula and everyday.goes_with(self.head, self._next_word):
            return True
        is_sentence = is_copula and self._next_word in FILLERS - LINKS and not rival
        if word in DOUBTFUL and not (is_pronoun or is_sentence):
            return bool(rival) and (not slot.shape.many or self.before in everyday.SUBJECTS)
        # Among other shorthand, or with nothing to lead up to, `to` may well be meant as Tokyo.
        after = self.rest[1:2]
        is_short = rival and rival.fit > Fit.WHOLE and len(after[0].folded) <= _SHORTHAND
        is_last = is_sentence or not after or after[0].is_key or after[0].mark in LINKS
        names = sorted(term.word for term in match.terms)
        doubt = AmbiguousWord(as_typed(self.rest[:1]), names, "an ordinary word")
        if not is_own and (is_last or (slot.shape.many and is_short)):
            self.doubts[None] = doubt
        elif self.form and slot.field not in self.form.defaults and self.head not in MOVES:
            self.doubts[slot] = doubt
        return True

    def _check_is_not_half_a_name(self, slot: Slot, match: Match) -> None:
        """`New Mexico` and `new del` may each be one place, or New York and another."""
        first, after = self.rest[0], self.rest[1:]
        if first.folded != "new" or not after or after[0].apart or not slot.shape.many:
            return
        other = self._match(slot, after)
        is_whole = other and (other.fit <= Fit.WHOLE or len(after[0].folded) >= 2 * _SHORTHAND)
        if other and (is_whole if match.length == 1 else match.fit is Fit.FAR_PREFIX):
            word = other.terms[0].word
            raise AmbiguousWord(as_typed(self.rest[: 1 + other.length]), [word, f"new-york {word}"])

    def _starts_step(self, form: Form, found: _Found | None) -> bool:
        """Whether the next word starts another step."""
        context, word, gap = self.context, self.rest[0].folded, self._gap
        if self._awaits_value and not (self.keyed and self.keyed.shape.many):
            return False
        if self.head == "infected" and self.said and word.isdigit():
            self.repeats = "" if found else self.head
            return not found
        if not gap & LINKS:
            verb = None if found or "to" in gap else whole_verb(self.rest, context)
            is_own = everyday.goes_with(self.head, word)
            is_plain = word in everyday.VERBS or word == self.head
            return bool(verb and word == verb.head and is_plain and not is_own)
        if word.endswith("ing") and not gap & {";", "then", "and"}:
            return False  # `treat, removing two cubes` is one step
        ahead = verb_ahead(self.rest, context)
        is_full = self.head == "draw" and sum(map(len, self.said.values())) >= 2
        if is_full and (ahead is not None or gap & NEXT_STEP):
            return True
        if found:
            return bool(ahead or (ahead == 0 and found[1].fit > Fit.WHOLE))
        verb_start = context.match(NEXT_WORDS[""], self.rest)
        again = self.head in _REPEATED and self.said and self._match(form.slots[0], self.rest)
        if again and not (ahead or whole_verb(self.rest, context)):
            if verb_start and again.fit > Fit.WHOLE:
                words = [term.word for term in (*verb_start.terms, *again.terms)]
                raise AmbiguousWord(as_typed(self.rest[:1]), words)
            self.repeats = self.head
            return True
        return ahead is not None or bool(gap & NEXT_STEP or (verb_start and word not in DOUBTFUL))

    def _misfit(self, form: Form) -> NotationError:
        """The error for a word that no slot takes."""
        word, before = self.rest[0], self._last
        if before and self.said and not word.apart and not self._gap - {""}:
            # In "new yrok" it is the second word that fails, and both that tell what was meant.
            words = [*self.said][-1].vocabulary
            close = suggestions(f"{before.folded} {word.folded}", [words], enough=0.75)
            if close and fold(close[0]).startswith(f"{before.folded} "):
                return UnknownWord(as_typed([before, word]), words.noun, close)
        expected: list[Vocabulary] = [slot.vocabulary for slot in self.open_slots]
        if expected and not self._best_slot(self.rest):
            return self.context.unknown(self.rest, expected)
        return NotationError(f"'{as_typed([word])}' is one word too many for: {form.usage}")


def _literal(word: Word, value: object) -> Match:
    return Match((Term(word.text, value),), Fit.CANONICAL, 1)
