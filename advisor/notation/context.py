"""What the game in progress adds to the meaning of a word."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Final

from advisor.notation import terms
from advisor.notation.errors import UnknownWord, either
from advisor.notation.form import Form, Slot
from advisor.notation.grammar import FORMS, NEXT_WORDS, SETUP_VERBS
from advisor.notation.vocabulary import Fit, Match, Term, Vocabulary, suggestions
from advisor.notation.words import Word, as_typed
from advisor.rules.board import CITIES
from advisor.rules.entries import Move, Way
from advisor.rules.pieces import Event, Role
from advisor.rules.state import Awaiting, State
from advisor.rules.status import awaiting

# When the table awaits one of these, the verb of the same name can be left out.
_CARDS_AWAITED: Final = frozenset(
    {
        Awaiting.DRAW,
        Awaiting.MUTATION,
        Awaiting.EPIDEMIC,
        Awaiting.DISCARD,
        Awaiting.INFECT,
        Awaiting.SEE,
        Awaiting.ORDER,
    }
)
_NAMES_OF_2008: Final = tuple(
    (city, place.name_2008) for city, place in CITIES.items() if place.name_2008 != place.name
)


@dataclass(frozen=True)
class Context:
    state: State | None
    language: str = "en"

    @cached_property
    def awaiting(self) -> Awaiting:
        return awaiting(self.state) if self.state else Awaiting.SETUP

    @property
    def bare_form(self) -> Form | None:
        """The line that cards without a verb stand for."""
        return FORMS[self.awaiting] if self.awaiting in _CARDS_AWAITED else None

    @property
    def bare_cards(self) -> list[Vocabulary]:
        """What such a line can start with."""
        slots = self.bare_form.slots if self.bare_form else ()
        return [slot.vocabulary for slot in slots if not slot.key]

    def holds(self, event: Event) -> bool:
        players = self.state.players if self.state else ()
        return any(event in player.hand or event is player.stored for player in players)

    def spoken(self, words: Vocabulary) -> Vocabulary:
        """A vocabulary with the names that this table uses."""
        if self.state is None:
            return words
        if words in (terms.PLAYER, terms.PLAYER_OR_NONE):
            players = self.state.players
            return terms.renamed(words, tuple((p.role, p.name) for p in players if p.name))
        if self.state.options.edition == 2008:
            return terms.renamed(words, _NAMES_OF_2008)
        return words

    def match(self, vocabulary: Vocabulary, words: Sequence[Word]) -> Match | None:
        """The reading of the first words, without the terms that have no place at this table."""
        spoken = self.spoken(vocabulary)
        match = spoken.match(words, self.language)
        if match is None or match.fit is Fit.CANONICAL or self.state is None:
            return match
        typed = " ".join(word.folded for word in words[: match.length])
        fits = spoken.completions(typed, self.language)
        likely = [term for term in fits if self.has_place_for(term, vocabulary)]
        if vocabulary is NEXT_WORDS[""]:
            likely = [term for term in likely if term.word == self.awaiting] or likely
        if not likely or (match.fit is Fit.WHOLE and len(match.terms) == 1):
            return match
        best = min(fits[term] for term in likely)
        return Match(tuple(term for term in likely if fits[term] is best), best, match.length)

    def whole(self, vocabulary: Vocabulary, words: Sequence[Word]) -> Match | None:
        """The one term that the first words name in full."""
        match = self.spoken(vocabulary).match(words, self.language)
        return match if match and match.fit <= Fit.WHOLE and len(match.terms) == 1 else None

    def unknown(self, words: Sequence[Word], expected: Sequence[Vocabulary]) -> UnknownWord:
        close = suggestions(words[0].folded, map(self.spoken, expected))
        nouns = list(dict.fromkeys(each.noun for each in expected))
        return UnknownWord(as_typed(words[:1]), either(nouns), close)

    def has_place_for(self, term: Term, vocabulary: Vocabulary) -> bool:
        if self.state is None:
            return True
        if vocabulary is NEXT_WORDS[""] and term.word in SETUP_VERBS:
            return self.awaiting is Awaiting.SETUP
        if isinstance(term.value, Role) and vocabulary is not terms.ROLE:
            return any(player.role is term.value for player in self.state.players)
        return term.value not in terms.left_in_the_box(self.state.options)

    def only_choices(
        self, form: Form, said: Mapping[Slot, Sequence[object]]
    ) -> dict[Slot, list[object]]:
        """The end of a bare `drive` or `shuttle` that can lead to one city only."""
        if form.entry is not Move or said or self.state is None or not self.state.players:
            return {}
        here = self.state.active.city
        ends = {Way.DRIVE: set(CITIES[here].links), Way.SHUTTLE: self.state.stations - {here}}
        cities = ends.get(Way(form.head), ())
        return {form.slots[0]: [*cities]} if len(cities) == 1 else {}
