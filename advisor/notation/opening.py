"""Reads how a step starts: who takes it, and its verb."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from advisor.notation import everyday, terms
from advisor.notation.context import Context
from advisor.notation.errors import AmbiguousWord, NotationError
from advisor.notation.everyday import DOUBTFUL, FILLERS, LINKS, MOVES, OPENERS, SUBJECTS
from advisor.notation.grammar import FORCE, NEXT_WORDS, READABLE
from advisor.notation.idioms import reworded
from advisor.notation.vocabulary import Fit, Match, Term, Vocabulary
from advisor.notation.words import Word, as_typed
from advisor.rules.pieces import MUTATION, Event, Role
from advisor.rules.state import Awaiting

_VERBS: Final = NEXT_WORDS[""]
_EVERYDAY_VERBS: Final = terms.vocabulary(_VERBS.noun, everyday.VERBS)
_YIELDING: Final = MOVES | {"take", "play"}  # to the move after them: `take a shuttle`
_BEFORE_VERB: Final = FILLERS | DOUBTFUL | OPENERS
_MOST_BEFORE_VERB: Final = 6


class Verb(NamedTuple):
    head: str
    length: int


def whole_verb(words: Sequence[Word], context: Context) -> Verb | None:
    """The verb that the words start with, if it is written out, in whatever tense."""
    if not words or words[0].is_key:
        return None
    match = _VERBS.match(words, context.language)
    if match and match.fit <= Fit.WHOLE and len(match.terms) == 1:
        return Verb(match.terms[0].word, match.length)
    for stem in everyday.stems(words[0].folded):
        if head := everyday.VERBS.get(stem):
            gets = "draw" if context.awaiting is Awaiting.DRAW else "take"
            return Verb(gets if head == "get" else head, 1)
        if stem != words[0].folded and stem in tuple(Event):
            return Verb(f"play {stem}", 1)
    return None


def verb_ahead(words: Sequence[Word], context: Context) -> int | None:
    """How many words, such as `Anna is`, come before a whole verb or event. None if others do."""
    place = 0
    while place < min(len(words), _MOST_BEFORE_VERB):
        if place and words[place].mark in LINKS:
            break
        rest = words[place:]
        if whole_verb(rest, context) or context.whole(terms.EVENT, rest):
            return place
        if player := context.whole(terms.PLAYER, rest):
            place += player.length
        elif rest[0].folded in _BEFORE_VERB - LINKS:
            place += 1
        else:
            break
    return None


class StepOpening:
    """`rest` is what follows the head. `repeats` is the verb of a step that has none of its own."""

    def __init__(self, words: Sequence[Word], context: Context, repeats: str = "") -> None:
        self.context = context
        self.rest = list(words)
        self.head = repeats
        self.forced = False
        self.subject: Role | None = None
        self.before = ""  # the last word that was passed
        self.has_begun = False
        while self.rest and (following := NEXT_WORDS.get(self.head)):
            match = context.match(following, self.rest)
            if self.head in READABLE and not (match and match.fit is Fit.CANONICAL):
                break  # `set cubes` is a head as well as the start of one
            if self.head:
                self._read_next(following, match)
            elif plain := reworded(self.rest, context):
                self.rest = plain
            elif not self._pass_before_verb(match):
                self._read_verb(match)

    def _pass(self, length: int) -> None:
        self.before = self.rest[length - 1].folded
        self.has_begun = True
        del self.rest[:length]

    def _pass_before_verb(self, verb: Match | None) -> bool:
        context, word = self.context, self.rest[0].folded
        if [each.folded[:4] for each in self.rest[1:2]] == ["card"] and word == "player":
            self._pass(1)
            return True
        if verb and verb.fit <= Fit.WHOLE:
            return False
        card = self._bare_card()
        player = None if self.subject else context.whole(terms.PLAYER, self.rest)
        leads = verb_ahead(self.rest, context)
        if player and (leads or not (verb or card)):
            self.subject = Role(player.terms[0].word)
            self._pass(player.length)
            return True
        if whole_verb(self.rest, context) or (card and card.fit <= Fit.WHOLE):
            return False
        is_count = "x" in word and everyday.count(word)
        if is_count or context.whole(terms.COLOR, self.rest):
            place = 1 + any(each.folded in ("is", "was") for each in self.rest[1:2])
            if whole_verb(self.rest[place : place + 1], context):  # `2x treat`, `blue is cured`
                self.rest[: place + 1] = self.rest[place], self.rest[0]
                return True
        if word not in _BEFORE_VERB or len(self.rest) == 1 or (word == "to" and self.subject):
            return False
        if FORCE.startswith(word) or (card and not leads and self.before not in SUBJECTS):
            return False
        if verb and not (leads or context.bare_form):
            return False
        self._pass(1)
        return True

    def _read_verb(self, match: Match | None) -> None:
        context, verb = self.context, whole_verb(self.rest, self.context)
        is_remark = self.subject and {self.before, self.rest[0].folded} & {"is", "was", "in", "at"}
        if is_remark and context.bare_form:  # or `Ana is in Essen` would infect Istanbul and Essen
            raise NotationError(
                "Cards are due, and this reads as a remark about a player. Type the cards alone."
            )
        if implied := self._implied_verb(verb, match):
            self.head = implied
        elif verb:
            self._pass(verb.length)
            self._settle(verb.head)
        elif match:
            self._settle(self.take(match).word)
        elif self.subject and self.rest[0].folded == "to":
            self.head = "move"
        else:
            raise context.unknown(self.rest, [_VERBS, _EVERYDAY_VERBS, *context.bare_cards])

    def _settle(self, head: str) -> None:
        """Takes a verb, in the sense that the moment and the next words give it."""
        context = self.context
        rest = [word for word in self.rest if word.folded not in FILLERS - LINKS]
        after = whole_verb(rest, context) if rest and rest[0].mark not in LINKS else None
        in_setup = context.awaiting is Awaiting.SETUP
        if head == FORCE:
            self.forced, head = True, ""
        elif head in _YIELDING and after and after.head in MOVES - {"go", "move"}:
            self._pass(self.rest.index(rest[0]) + after.length)
            head = head if head in MOVES - {"go", "move"} and after.head == "fly" else after.head
        elif head == "pass" and rest and context.whole(terms.CITY, rest) and not rest[0].mark:
            head = "give"
        elif head == "infect" and in_setup and context.state:
            head = "infected"
        elif head == "infected" and not in_setup and not (rest and rest[0].folded.isdigit()):
            head = "infect"
        elif context.awaiting is Awaiting.TERRORIST and self.before != head and not rest:
            head = {"draw": "terrorist draw", "pass": "terrorist done"}.get(head, head)
        self.head = head

    def _read_next(self, following: Vocabulary, match: Match | None) -> None:
        """The second word of a head, such as the event after `play`."""
        word = self.rest[0].folded
        if word in FILLERS | {"is", "was"} and self.context.match(following, self.rest[1:]):
            self._pass(1)
        elif match:
            self.head += f" {self.take(match).word}"
        elif heads := [
            head for stem in everyday.stems(word) if (head := f"{self.head} {stem}") in READABLE
        ]:
            self.head = heads[0]
            self._pass(1)
        else:
            raise self.context.unknown(self.rest, [following])

    def take(self, match: Match) -> Term:
        if len(match.terms) > 1:
            words = sorted(term.word for term in match.terms)
            raise AmbiguousWord(as_typed(self.rest[: match.length]), words)
        self._pass(match.length)
        return match.terms[0]

    def _bare_card(self) -> Match | None:
        cards = (self.context.match(words, self.rest) for words in self.context.bare_cards)
        return next(filter(None, cards), None)

    def _implied_verb(self, whole: Verb | None, verb: Match | None) -> str | None:
        """The verb of a line that starts with an awaited card, or with an event."""
        context, card = self.context, self._bare_card()
        if whole and not (card and self._is_mutation_card(card)):
            return None
        event = context.match(terms.EVENT, self.rest)
        if event and (event.fit is Fit.FAR_PREFIX or len(self.rest[0].folded) < 3):
            event = None
        if card is None or context.bare_form is None or (verb and card.fit is Fit.FAR_PREFIX):
            return "play" if event and not verb else None
        held = card.terms[0].value
        if len(card.terms) > 1 or not isinstance(held, Event) or not context.holds(held):
            return context.bare_form.head
        if context.bare_form.head == "discard":
            typed = as_typed(self.rest[: card.length])
            raise AmbiguousWord(typed, [f"discard {held}", f"play {held}"])
        return "play"

    def _is_mutation_card(self, card: Match) -> bool:
        """`mutation` is an infection card as well as the verb of the Mutation events."""
        event = self.context.whole(terms.MUTATION_EVENT, self.rest[1:])
        is_verb = self.context.awaiting is Awaiting.MUTATION or event
        return card.terms[0].value == MUTATION and not is_verb
