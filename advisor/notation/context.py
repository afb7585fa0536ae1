"""What the game in progress adds to the meaning of a word."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Final

from advisor.notation import grammar, terms
from advisor.notation.errors import UnknownWord, Why
from advisor.notation.form import Form
from advisor.notation.tokens import Word, as_typed, fold
from advisor.notation.vocabulary import Fit, Match, Term, Vocabulary, suggestions
from advisor.rules.board import CITIES
from advisor.rules.deck_only.state import DeckState
from advisor.rules.drawing import CARDS_A_TURN, cards_to_draw
from advisor.rules.names import listing
from advisor.rules.pieces import Card, Event, Role
from advisor.rules.state import AnyState, Awaiting, State
from advisor.rules.status import awaited

# When the table awaits one of these, the verb of the same name can be left out.
_CARDS_AWAITED: Final = frozenset(Awaiting) - {
    *(Awaiting.SETUP, Awaiting.ACTION, Awaiting.TERRORIST, Awaiting.OVER)
}
_NAMES_OF_2008: Final = tuple(
    (city, place.name_2008) for city, place in CITIES.items() if place.name_2008 != place.name
)


@dataclass(frozen=True)
class Context:
    position: AnyState | None
    language: str = "en"
    terse: bool = True  # the line is so far, and its words may be cut short

    @property
    def deck_only(self) -> DeckState | None:
        return self.position.deck_only if self.position else None

    @cached_property
    def state(self) -> State | None:
        return self.position.board if self.position else None

    @cached_property
    def awaiting(self) -> Awaiting:
        return awaited(self.position)

    @property
    def cards_to_draw(self) -> int:
        return cards_to_draw(self.state) if self.state else CARDS_A_TURN

    @property
    def forms(self) -> Mapping[str, Form]:
        return grammar.DECK_FORMS if self.deck_only else grammar.READABLE

    @property
    def next_words(self) -> Mapping[str, Vocabulary]:
        return grammar.DECK_NEXT_WORDS if self.deck_only else grammar.NEXT_WORDS

    @property
    def bare_form(self) -> Form | None:
        """The line that cards without a verb stand for."""
        return self.forms[self.awaiting] if self.awaiting in _CARDS_AWAITED else None

    @cached_property
    def names(self) -> frozenset[str]:
        """The words of the players' names."""
        players = self.state.players if self.state else ()
        return frozenset(word for player in players for word in fold(player.name or "").split())

    def holds(self, event: Event) -> bool:
        players = self.state.players if self.state else ()
        return any(event in player.hand or event is player.stored for player in players)

    def spoken(self, words: Vocabulary) -> Vocabulary:
        """A vocabulary with the names that this table uses."""
        if self.state is None:
            return words
        if words is terms.SEEN_CARD:
            planning = self.state.looking is Event.RESOURCE_PLANNING
            words = terms.CARD if planning else terms.INFECTION_CARD
        if words in (terms.PLAYER, terms.PLAYER_OR_NONE):
            players = self.state.players
            return terms.renamed(words, tuple((p.role, p.name) for p in players if p.name))
        if (deck := self.deck_only) and words in (terms.CITY, terms.INFECTION_CARD):
            return deck_cities(tuple((c, own.name) for c, own in deck.own_cities.items()))
        if self.state.options.edition == 2008:
            return terms.renamed(words, _NAMES_OF_2008)
        return words

    def match(self, vocabulary: Vocabulary, words: Sequence[Word]) -> Match | None:
        """The reading of the first words, without the terms that have no place at this table."""
        spoken = self.spoken(vocabulary)
        match = spoken.match(words, self.language, self.terse)
        if match is None or match.fit is Fit.CANONICAL or self.state is None:
            return match
        typed = " ".join(word.folded for word in words[: match.length])
        fits = spoken.completions(typed, self.language)
        likely = [
            term
            for term in fits
            if fits[term] <= Fit.PREFIX and self.has_place_for(term, vocabulary)
        ]
        if vocabulary is self.next_words[""]:
            if not likely and {t.word for t in match.terms} <= terms.idle_verbs(self.state.options):
                return None
            likely = [term for term in likely if term.word == self.awaiting] or likely
        if not likely or (match.fit is Fit.WHOLE and len(match.terms) == 1):
            return match
        best = min(fits[term] for term in likely)
        return Match(tuple(term for term in likely if fits[term] is best), best, match.length)

    def whole(self, vocabulary: Vocabulary, words: Sequence[Word]) -> Match | None:
        """The one term that the first words name in full."""
        match = self.spoken(vocabulary).match(words, self.language, cut=False)
        return match if match and len(match.terms) == 1 else None

    def unknown(
        self, words: Sequence[Word], expected: Iterable[Vocabulary], whole: bool = False
    ) -> UnknownWord:
        """The error for the first word, or for two that are one misspelt name."""
        known = list(dict.fromkeys(map(self.spoken, expected)))
        typed = words[:1]
        close = suggestions(words[0].folded, known) if len(words[0].folded) > 2 else []
        pair = " ".join(word.folded for word in words[:2])
        if words[1:] and (both := [w for w in suggestions(pair, known, 0.75) if "-" in w]):
            typed, close = words[:2], both
        noun = listing(dict.fromkeys(each.noun for each in known), "or")
        is_short = whole and any(each.match(typed, self.language) for each in known)
        noun = str(Why.IN_FULL(noun=noun)) if is_short else noun
        return UnknownWord(as_typed(typed), noun, close).near(words[0].start)

    def has_place_for(self, term: Term, vocabulary: Vocabulary) -> bool:
        if self.state is None or self.deck_only:
            return True
        if vocabulary is grammar.NEXT_WORDS[""] and term.word in grammar.SETUP_VERBS:
            return self.awaiting is Awaiting.SETUP
        if vocabulary is grammar.NEXT_WORDS[""] and term.word in terms.idle_verbs(
            self.state.options
        ):
            return False
        if isinstance(term.value, Role) and vocabulary is not terms.ROLE:
            return any(player.role is term.value for player in self.state.players)
        return term.value not in terms.left_in_the_box(self.state.options)


@lru_cache(maxsize=16)
def deck_cities(own: tuple[tuple[Card, str], ...]) -> Vocabulary:
    ours = [Term(card, card, own_name=name) for card, name in own if card not in CITIES]
    return Vocabulary("a city of this deck", [*terms.CITY.terms, *ours])
