"""Reads a line as people type it."""

import re
from collections.abc import Sequence
from typing import Final

from advisor.notation import terms
from advisor.notation.context import Context
from advisor.notation.errors import AmbiguousWord, NotationError, UnknownWord, either
from advisor.notation.form import Form, Go, Slot
from advisor.notation.grammar import FORCE, FORMS, NEXT_WORDS
from advisor.notation.vocabulary import Fit, Match, Term, Vocabulary, suggestions
from advisor.notation.words import Word, fold, printable, split, tidy_name
from advisor.rules.entries import Entry, Force
from advisor.rules.pieces import MUTATION, Event
from advisor.rules.state import Awaiting, State

_FILLERS: Final = frozenset({"and", "at", "in", "the", "to", "with"})


def parse(line: str, state: State | None = None, language: str = "en") -> Entry:
    """The entry that a line means, or a `NotationError`. Whether it is legal is not asked.

    The state adds the players' names, and lets the awaited cards go without their verb. It never
    decides between two cities. A prefix of a name in `language` counts as much as an English one.

    >>> parse("Drive to New York").city
    'new-york'
    """
    words = split(line)
    if not words:
        raise NotationError("The line is empty.")
    return Draft(words, Context(state, language)).entry()


class Draft:
    """A line as far as it has been typed."""

    def __init__(self, words: Sequence[Word], context: Context) -> None:
        self.context = context
        self.forced = False
        self.head = ""
        self.said: dict[Slot, list[object]] = {}
        self.keyed: Slot | None = None  # the slot that the last key opened, while it has room
        self._words = words
        self._place = 0
        self._read_head()
        if form := self.form:
            self._reserved = {self._slot_of(word, form) for word in self._rest if word.is_key}
            while self._rest:
                self._read_slot(form)

    @property
    def form(self) -> Form | None:
        return FORMS.get(self.head)

    @property
    def open_slots(self) -> list[Slot]:
        """The slots that the next word could fill."""
        if self.keyed:
            return [self.keyed]
        return [
            slot
            for slot in (self.form.slots if self.form else ())
            if (slot.loose or not slot.key)
            and slot not in self._reserved
            and (slot.shape.many or slot not in self.said)
        ]

    def entry(self) -> Entry:
        if self.form is None:
            after = self.head or FORCE
            raise NotationError(
                f"'{after}' must be followed by {_describe(NEXT_WORDS[self.head])}."
            )
        self._check_key_has_value()
        entry = self.form.build(self.context.only_choices(self.form, self.said) | self.said)
        if self.forced and isinstance(entry, Go):
            raise NotationError("To force a move, name it: force drive CITY.")
        return Force(entry) if self.forced else entry

    @property
    def _rest(self) -> Sequence[Word]:
        return self._words[self._place :]

    # The head

    def _read_head(self) -> None:
        while self._rest and (following := NEXT_WORDS.get(self.head)):
            match = self.context.match(following, self._rest)
            if self.form and not (match and match.fit is Fit.CANONICAL):
                return  # `set cubes` is a head as well as the start of one
            if not self.head and (implied := self._implied_verb(match)):
                self.head = implied
                continue
            if match is None:
                raise self._unknown([following, *(() if self.head else self.context.bare_cards)])
            word = self._take(match).word
            if word == FORCE and not self.head:
                self.forced = True
            else:
                self.head = f"{self.head} {word}".lstrip()

    def _implied_verb(self, verb: Match | None) -> str | None:
        """The verb of a line that starts with an awaited card, or with an event."""
        cards = [self.context.match(words, self._rest) for words in self.context.bare_cards]
        card = next(filter(None, cards), None)
        if verb and verb.fit <= Fit.WHOLE and not (card and self._is_mutation_card(card)):
            return None
        event = self.context.match(terms.EVENT, self._rest)
        if event and (event.fit is Fit.FAR_PREFIX or len(self._rest[0].folded) < 3):
            event = None
        if card is None or self.context.bare_form is None:
            return "play" if event and not verb else None
        held = card.terms[0].value
        if len(card.terms) > 1 or not isinstance(held, Event) or not self.context.holds(held):
            return self.context.bare_form.head
        if self.context.bare_form.head == "discard":
            raise AmbiguousWord(self._typed(card.length), [f"discard {held}", f"play {held}"])
        return "play"

    def _is_mutation_card(self, card: Match) -> bool:
        """`mutation` is an infection card as well as the verb of the Mutation events."""
        event = terms.MUTATION_EVENT.match(self._rest[1:])
        is_verb = self.context.awaiting is Awaiting.MUTATION or (event and event.fit <= Fit.WHOLE)
        return card.terms[0].value == MUTATION and not is_verb

    # The slots

    def _read_slot(self, form: Form) -> None:
        if slot := self._key(form):
            self._check_key_has_value()
            if slot in self.said:
                raise NotationError(f"{slot.key}= is given twice.")
            self.keyed, self.said[slot] = slot, []
            self._place += 1
            return
        found = self._best_slot(self._rest)
        if self._is_filler(found[0] if found else None):
            self._place += 1
            return
        if found is None:
            raise self._misfit(form)
        slot, match = found
        self.said.setdefault(slot, []).append(self._take(match).value)
        if not slot.shape.many:
            self.keyed = None

    def _key(self, form: Form) -> Slot | None:
        """The slot whose key is the next word. Before a value, a key can do without its `=`."""
        word = self._rest[0]
        if word.is_key:
            return self._slot_of(word, form)
        if self._awaits_value or not self._plain_word_follows():
            return None
        return next((slot for slot in form.slots if slot.key == word.folded), None)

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

    def _best_slot(self, words: Sequence[Word]) -> tuple[Slot, Match] | None:
        """Slots are filled in order, except that a later one takes what fits it better."""
        found = [(slot, match) for slot in self.open_slots if (match := self._match(slot, words))]
        return min(found, key=lambda pair: (-pair[1].length, pair[1].fit), default=None)

    def _match(self, slot: Slot, words: Sequence[Word]) -> Match | None:
        text = words[0].text
        value: object
        if slot.vocabulary is terms.NAME:
            value = tidy_name(text)
        elif slot.vocabulary is not terms.NUMBER:
            return self.context.match(slot.vocabulary, words)
        elif number := re.fullmatch(r"([0-9]{1,4})\.?", text):
            value = int(number[1])
        else:
            return None
        return Match((Term(text, value),), Fit.CANONICAL, 1)

    def _is_filler(self, slot: Slot | None) -> bool:
        """Whether the next word only smooths the sentence: `to` can also be Tokyo."""
        if self._rest[0].folded not in _FILLERS or not self._plain_word_follows():
            return False
        if slot is None:
            return True
        following = self._best_slot(self._rest[1:])
        return not slot.shape.many and following is not None and following[0] is slot

    def _plain_word_follows(self) -> bool:
        return len(self._rest) > 1 and not self._rest[1].is_key

    @property
    def _awaits_value(self) -> bool:
        return self.keyed is not None and not self.said[self.keyed]

    def _check_key_has_value(self) -> None:
        if self.keyed and self._awaits_value and not self.keyed.shape.many:
            raise NotationError(f"{self.keyed.key}= needs {self.keyed.vocabulary.noun}.")

    # Taking a word, or saying why not

    def _take(self, match: Match) -> Term:
        if len(match.terms) > 1:
            words = sorted(term.word for term in match.terms)
            raise AmbiguousWord(self._typed(match.length), words)
        self._place += match.length
        return match.terms[0]

    def _typed(self, length: int) -> str:
        return printable(" ".join(word.text for word in self._rest[:length]))

    def _unknown(self, expected: Sequence[Vocabulary]) -> UnknownWord:
        close = suggestions(self._rest[0].folded, map(self.context.spoken, expected))
        nouns = list(dict.fromkeys(words.noun for words in expected))
        return UnknownWord(self._typed(1), either(nouns), close)

    def _misfit(self, form: Form) -> NotationError:
        """The error for a word that no slot takes."""
        word, before = self._rest[0], self._words[self._place - 1]
        if self.said and not word.apart:
            # In "new yrok" it is the second word that fails, and both that tell what was meant.
            words = [*self.said][-1].vocabulary
            close = suggestions(f"{before.folded} {word.folded}", [words], enough=0.75)
            if close and fold(close[0]).startswith(f"{before.folded} "):
                return UnknownWord(printable(f"{before.text} {word.text}"), words.noun, close)
        if self.open_slots:
            return self._unknown([slot.vocabulary for slot in self.open_slots])
        return NotationError(f"'{self._typed(1)}' is one word too many for: {form.usage}")


def _describe(words: Vocabulary) -> str:
    listed = [term.word for term in words.terms]
    return either(listed) if len(listed) < len(Event) else words.noun
