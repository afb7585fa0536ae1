"""Reads a step in the notation's own words: a verb and its values, any of them cut short."""

import re
from collections.abc import Sequence
from typing import Any, Final

from advisor.notation import deck_only, terms
from advisor.notation.context import Context
from advisor.notation.errors import AmbiguousWord, NotationError, UnknownWord, Why
from advisor.notation.form import CUBES, Form, Go, Slot, Step
from advisor.notation.grammar import FORCE, FORMS
from advisor.notation.tokens import LINKS, Word, after_links, as_typed, printable, tidy_name
from advisor.notation.vocabulary import (
    ORDINARY_WORDS,
    SMALL_WORDS,
    Fit,
    Match,
    Term,
    Vocabulary,
    suggestions,
)
from advisor.rules.entries import Move
from advisor.rules.names import listing
from advisor.rules.pieces import MUTATION, Event
from advisor.rules.state import Awaiting

_UNCUT: Final = ("game", "concede")  # they cost too much for a slip
_BEFORE_CITY: Final = {"play airlift": "to", "play government-grant": "in", "epidemic": "in"}
_NOT_IN_TURN: Final = ("flag", "unflag", "bottom")  # after `then`, a city may be the next infection
_EVENT_LETTERS: Final = 3  # for one without `play`


class Draft:
    """A step as far as it has been typed. It ends before `rest`, or raises `NotationError`.

    With `form`, the words are values alone. With `bare`, the awaited cards need no verb.
    """

    def __init__(
        self, words: Sequence[Word], context: Context, bare: bool = True, form: Form | None = None
    ) -> None:
        self.context, self.rest, self.form = context, words, form
        self.head, self.forced = form.head if form else "", False
        self.said: dict[str, list[Any]] = {}
        self.keyed: Slot | None = None  # the slot that the last key opened, while it has room
        self._has_verb = False
        self._values: list[tuple[Slot, Match, Sequence[Word]]] = []
        try:
            if not form:
                self._read_head(bare)
            while self.form and self.rest and self._read_value(self.form):
                pass
            self._check_ordinary_words()
        except NotationError as error:
            error.at = self.rest[0].start if error.at is None and self.rest else error.at
            raise

    def step(self) -> Step:
        if self.form is None and self.head not in deck_only.EDITS:
            following = self.context.next_words[self.head]
            listed = [term.word for term in following.terms]
            expected = listing(listed, "or") if len(listed) < len(Event) else following.noun
            raise Why.NEEDS_NEXT.error(word=self.head or FORCE, expected=expected)
        self._check_key_has_value()
        return Step(self.head, self.said, self.rest, self.forced)

    @property
    def open_slots(self) -> list[Slot]:
        """The slots that the next word could fill."""
        if self.keyed:
            return [self.keyed]
        return [
            slot
            for slot in (self.form.slots if self.form else ())
            if (slot.loose or not slot.key) and (slot.shape.many or slot.field not in self.said)
        ]

    @property
    def takes_more(self) -> bool:
        """Whether a comma or `and` may go on with a list, and not start another step."""
        is_full = self.head == "draw" and len(self._values) >= self.context.cards_to_draw
        return bool(self._values) and self._values[-1][0].shape.many and not is_full

    # The verb

    def _read_head(self, bare: bool) -> None:
        context = self.context
        while self.rest and (following := context.next_words.get(self.head)):
            match = self._match(following, self.rest)
            if self.head in context.forms and not (match and match.fit is Fit.CANONICAL):
                break  # `set cubes` is a head as well as the start of one
            if not self.head and (implied := self._implied_head(match, bare)):
                self.head = implied
            elif not self.head and self.rest[0].folded in context.forms.keys() - FORMS.keys():
                self.head, self.rest, self._has_verb = self.rest[0].folded, self.rest[1:], True
            elif match and (match.fit <= Fit.WHOLE or match.terms[0].word not in _UNCUT):
                word, self._has_verb = self._take(match).word, True
                self.forced |= word == FORCE
                self.head = "" if word == FORCE else f"{self.head} {word}".lstrip()
            else:
                cards = [] if self.head else self._bare_cards()
                if any(self._match(each, self.rest) for each in cards):
                    raise Why.OUT_OF_PLACE.error(word=as_typed(self.rest[:1]))
                raise context.unknown(self.rest, [following, *cards])
        is_row = self.rest and self.rest[0].folded.isdigit()
        if self.head in ("infect", "infected") and context.state and not is_row:
            self.head = "infected" if context.awaiting is Awaiting.SETUP else "infect"
        self.form = context.forms.get(self.head)

    def _bare_cards(self) -> list[Vocabulary]:
        form = self.context.bare_form
        return [slot.vocabulary for slot in (form.slots if form else ()) if not slot.key]

    def _implied_head(self, verb: Match | None, bare: bool) -> str | None:
        """That of a line that starts with an awaited card, or with an event."""
        context, words = self.context, self.rest
        cards = [self._match(each, words) for each in self._bare_cards()] if bare else []
        card = next(filter(None, cards), None)
        event = context.whole(terms.EVENT, words)
        if event and event.length > 1:
            verb = None  # Sample Delivery starts with one
        elif words[0].folded in context.forms or (verb and verb.fit <= Fit.WHOLE):
            is_verb = words[1:] and context.whole(terms.MUTATION_EVENT, words[1:])
            if is_verb or not (card and card.terms[0].value == MUTATION):
                return None
            return None if context.awaiting is Awaiting.MUTATION else context.awaiting
        if words[0].folded in context.names and words[1:] and words[1].folded not in LINKS:
            return None  # a player called Sydney starts a sentence
        if card is None:
            is_long = len(words[0].folded) >= _EVENT_LETTERS
            is_event = is_long and not verb and self._match(context.next_words["play"], words)
            return "play" if is_event else None
        held = card.terms[0].value
        if len(card.terms) > 1 or not isinstance(held, Event) or not context.holds(held):
            return context.awaiting
        if context.awaiting is Awaiting.DISCARD:
            raise AmbiguousWord(as_typed(words[: card.length]), [f"discard {held}", f"play {held}"])
        return "play"

    # The values

    def _read_value(self, form: Form) -> bool:
        """False where the step ends."""
        word, after = self.rest[0], self.rest[1:]
        if word.folded in LINKS:
            following = after_links(self.rest)
            is_comma = word.folded == "," and self._values and self.head != "draw"
            goes_on = (is_comma or self.takes_more) and word.folded != ";" and following
            needs_more = self.head == "draw" and self.takes_more
            if not (goes_on and (needs_more or self._goes_on(following))):
                return False
            links = [each.folded for each in self.rest[: -len(following)]]
            if "then" in links and self.head in _NOT_IN_TURN:
                raise Why.OUT_OF_PLACE.error(word="then")
            self.rest = following
        elif slot := self._key(form):
            self._check_key_has_value()
            if slot.field in self.said:
                raise Why.KEY_TWICE.error(key=slot.key)
            self.keyed, self.said[slot.field], self.rest = slot, [], after
        elif self._is_part_of_form(form):
            self.rest = after
        elif found := self._best_slot(self.rest):
            slot, match = found
            self._values.append((slot, match, self.rest))
            value = self._take(match).value
            self.said.setdefault(slot.field, []).append(value)
            self.keyed = self.keyed if slot.shape.many else None
        elif self._has_verb and word.folded == self.head == "infected":
            return False  # the set-up's next row
        else:
            raise self._misfit(form)
        return True

    def _goes_on(self, words: Sequence[Word]) -> bool:
        if words[0].is_key:
            return True
        found, verb = self._best_slot(words), self._match(self.context.next_words[""], words)
        return bool(found and not (verb and verb.fit <= Fit.WHOLE < found[1].fit))

    def _is_part_of_form(self, form: Form) -> bool:
        """The colon of `player medic: paris`, and the `to` of `drive to paris`."""
        word = self.rest[0].folded
        if word == ":":
            lists = [slot for slot in form.slots if slot.colon and slot.field not in self.said]
            after_verb = self._has_verb and not self.said
            return bool(lists) or after_verb or any(slot.shape is CUBES for slot in form.slots)
        if self.head.startswith("set"):
            return word in ("in", "to") and bool(self._best_slot(self.rest[1:]))
        small = "to" if form.entry in (Move, Go) else _BEFORE_CITY.get(self.head)
        found = word == small and self._best_slot(self.rest[1:])
        return bool(found and found[0] is form.slots[0])

    def _key(self, form: Form) -> Slot | None:
        """The slot whose key is the next word. Before a value, a key can do without its `=`."""
        word, keyed = self.rest[0], {slot.key: slot for slot in form.slots if slot.key}
        typed = word.folded.replace(" ", "-")
        if not word.is_key:
            is_value = self.keyed and not self.said[self.keyed.field]
            slot = None if is_value or not self.rest[1:] else keyed.get(typed)
            return None if slot and slot.signed else slot
        fitting = [typed] if typed in keyed else [key for key in keyed if key.startswith(typed)]
        if len(fitting) > 1:
            raise AmbiguousWord(printable(word.text), fitting)
        if not fitting:
            close = suggestions(word.folded, [terms.vocabulary("", keyed)])
            raise UnknownWord(f"{printable(word.text)}=", f"part of '{form.usage}'", close)
        return keyed[fitting[0]]

    def _check_key_has_value(self) -> None:
        if self.keyed and not self.said[self.keyed.field] and not self.keyed.shape.many:
            raise Why.KEY_NEEDS.error(key=self.keyed.key, noun=self.keyed.vocabulary.noun)

    def _best_slot(self, words: Sequence[Word]) -> tuple[Slot, Match] | None:
        """Slots are filled in order, except that a later one takes what fits it better."""
        found = [(s, match) for s in self.open_slots if (match := self._match(s.vocabulary, words))]
        return min(found, key=lambda pair: (-pair[1].length, pair[1].fit), default=None)

    def _match(self, vocabulary: Vocabulary, words: Sequence[Word]) -> Match | None:
        if not words:
            return None
        text, word = words[0].text, words[0].folded
        if vocabulary is terms.NAME:
            return Match((Term(text, tidy_name(text)),), Fit.CANONICAL, 1)
        if vocabulary is terms.NUMBER:
            number = re.fullmatch(r"([0-9]{1,4})\.?", text)
            return number and Match((Term(text, int(number[1])),), Fit.CANONICAL, 1)
        match = self.context.match(vocabulary, words)
        if match is None or match.fit <= Fit.WHOLE or match.length > 1:
            return match
        is_word = word in SMALL_WORDS or word in self.context.names or text.endswith("!")
        return None if is_word else match

    def _take(self, match: Match) -> Term:
        if len(match.terms) > 1:
            words = sorted(term.word for term in match.terms)
            raise AmbiguousWord(as_typed(self.rest[: match.length]), words)
        self.rest = self.rest[match.length :]
        return match.terms[0]

    def _check_ordinary_words(self) -> None:
        """`was mia` is two cities, but `was Paris` and `Paris n Lima` are not."""
        lists = [(match, words) for slot, match, words in self._values if slot.shape.many]
        has_whole = any(match.fit <= Fit.WHOLE for match, _ in lists)
        for match, (word, *_) in lists:
            is_ordinary = len(word.folded) == 1 or (has_whole and word.folded in ORDINARY_WORDS)
            if is_ordinary and match.fit > Fit.WHOLE and match.length == 1:
                names = [match.terms[0].word]
                raise AmbiguousWord(as_typed([word]), names, "an ordinary word").near(word.start)

    def _misfit(self, form: Form) -> NotationError:
        """The error for a word that no slot takes."""
        if self._values and self._values[-1][1].fit > Fit.WHOLE:
            # In "buenos aries" it is the second word that fails, and both that tell what was meant.
            slot, _, words = self._values[-1]
            error = self.context.unknown(words, [slot.vocabulary])
            if error.word == as_typed([words[0], self.rest[0]]):
                return error
        if self.open_slots:
            return self.context.unknown(self.rest, (slot.vocabulary for slot in self.open_slots))
        return Why.LEFT_OVER.error(word=as_typed(self.rest[:1]), usage=form.usage)
