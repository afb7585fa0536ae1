"""What the word that is being typed could become."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from advisor.notation import terms
from advisor.notation.context import Context
from advisor.notation.errors import NotationError
from advisor.notation.form import Form
from advisor.notation.grammar import NEXT_WORDS
from advisor.notation.names import local_name
from advisor.notation.possible import possible_heads, possible_values
from advisor.notation.terse import Draft
from advisor.notation.tokens import MAX_LINE, after_links, fold, tokens
from advisor.notation.vocabulary import LONGEST_NAME, Term, Vocabulary
from advisor.rules.board import CITIES
from advisor.rules.pieces import Event, Role
from advisor.rules.state import AnyState


@dataclass(frozen=True)
class Candidate:
    word: str  # what takes the place of the typed text, with any verb or key that it needs
    label: str  # its full name, as the table calls it
    possible: bool  # as far as the table knows; a mis-shuffled deck can still turn up the others


@dataclass(frozen=True)
class Completion:
    """Take a candidate with `text[:start] + candidate.word`."""

    start: int
    candidates: tuple[Candidate, ...] = ()  # those that are possible now come first
    usage: str = ""  # of the line, once its verb is known


@dataclass(frozen=True)
class _Source:
    """Words that could come next."""

    vocabulary: Vocabulary
    possible: Collection[object] | None  # None: nothing is known against any of them
    before: str = ""


def complete(text: str, state: AnyState | None = None, language: str = "en") -> Completion:
    """The candidates for the last word of `text`, or for a new one if it ends in a space."""
    context = Context(state, language)
    completion = Completion(len(text))
    if len(text) > MAX_LINE or "#" in text:
        return completion
    # The last few words may be one name. Try the longest such run first.
    starts = [word.start() for word in re.finditer(r"(?<![^\s,;:=/])(?:[^\s,;:=/]|$)", text)]
    for start in starts[-LONGEST_NAME:]:
        try:
            draft = Draft(tokens(text[:start]), context)
            while draft.rest and (after_links(draft.rest) or not draft.takes_more):
                draft = Draft(after_links(draft.rest), context)
        except NotationError:
            continue
        typed = fold(text[start:])
        if typed and text[-1].isspace():
            typed += " "
        candidates = _candidates(draft, typed, several_words=start != starts[-1])
        completion = Completion(start, candidates, draft.form.usage if draft.form else "")
        if candidates:
            break
    return completion


def _candidates(draft: Draft, typed: str, several_words: bool) -> tuple[Candidate, ...]:
    context = draft.context
    ranked = []
    for order, source in enumerate(_sources(draft)):
        words = context.spoken(source.vocabulary)
        if several_words and words.strict:
            continue
        for term, fit in words.completions(typed, context.language).items():
            in_game = context.has_place_for(term, source.vocabulary)
            if term.word == terms.SLASH or not (in_game or source.vocabulary is NEXT_WORDS[""]):
                continue
            possible = in_game and (source.possible is None or term.value in source.possible)
            candidate = Candidate(source.before + term.word, _label(term, context), possible)
            ranked.append(((not possible, fit, order, words.terms.index(term)), candidate))
    best: dict[str, Candidate] = {}
    for _, candidate in sorted(ranked, key=lambda pair: pair[0]):
        best.setdefault(candidate.word, candidate)
    return tuple(best.values())


def _sources(draft: Draft) -> list[_Source]:
    context = draft.context
    sources = _slot_sources(draft, draft.form) if draft.form else []
    if not draft.head and (bare := context.bare_form):
        sources += [
            _Source(slot.vocabulary, possible_values(context, bare, slot, {}), f"{bare.head} ")
            for slot in bare.slots[:1]
        ]
    if draft.head in NEXT_WORDS and not draft.said:
        sources.append(_Source(NEXT_WORDS[draft.head], possible_heads(context, draft.head)))
    if not draft.head:
        sources.append(_Source(terms.EVENT, possible_heads(context, "play"), "play "))
    return sources


def _slot_sources(draft: Draft, form: Form) -> list[_Source]:
    slots = dict.fromkeys(draft.open_slots, "")
    if not draft.keyed:
        unsaid = [slot for slot in form.slots if slot.key and slot.field not in draft.said]
        # A key that may be left out is written all the same, so that the word cannot be misread.
        slots |= {slot: f"{slot.key}=" for slot in unsaid}
    sources = []
    for slot, key in slots.items():
        possible = possible_values(draft.context, form, slot, draft.said)
        is_next = (
            all(earlier.field in draft.said for earlier in form.slots[:1]) or slot is form.slots[0]
        )
        if slot in draft.open_slots or (is_next and possible):
            sources.append(_Source(slot.vocabulary, possible, key))
    return sources


def _label(term: Term, context: Context) -> str:
    value = term.value
    if not isinstance(value, Role | Event) and value not in CITIES:
        return term.word
    name = local_name(str(value), context.language)
    if isinstance(value, Role) and term.own_name:
        return f"{term.own_name} ({name})"
    return term.own_name or name
