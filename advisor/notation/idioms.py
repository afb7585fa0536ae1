"""Rewords a step whose first verb is not its action, such as `discard Paris to fly there`.

The new words are read and checked like any others.
"""

from collections.abc import Sequence
from itertools import takewhile
from typing import Final

from advisor.notation import terms
from advisor.notation.context import Context
from advisor.notation.everyday import FILLERS, LINKS, MOVES, VERBS, stems
from advisor.notation.words import Word
from advisor.rules.pieces import Role
from advisor.rules.state import Awaiting

_ARROWS: Final = frozenset({">", "→"})  # `->` is folded to the first
_PAID_FOR: Final = frozenset({"fly", "direct", "charter", "build"})
_PHRASAL: Final = {
    ("get", "rid"): "discard",
    ("skip", "rest"): "pass",
    ("skip", "turn"): "pass",
}


def reworded(words: Sequence[Word], context: Context) -> list[Word] | None:
    """`words` start where the verb is due, and may run on into later steps."""
    if context.state is None or not context.state.players:
        return None
    for rule in (_route, _payment_first, _event_last, _verb_by_object, _epidemic_drawn, _phrasal):
        if plain := rule(words, context):
            return plain
    return None


def _route(words: Sequence[Word], context: Context) -> list[Word] | None:
    """`Atlanta -> Miami -> Bogota`"""
    start = context.match(terms.CITY, words)
    if context.bare_form or not start or _folded(words, start.length) not in _ARROWS:
        return None
    plain, joint = _said("move from"), "to"
    for word in words:
        if word.folded in _ARROWS:
            plain, joint = plain + _said(joint), "then to"
        else:
            plain.append(word)
    return plain


def _payment_first(words: Sequence[Word], context: Context) -> list[Word] | None:
    """`use Paris to fly to Lima`, `discard Paris and build`"""
    if _head(words[0]) not in ("discard", "play") or context.awaiting is Awaiting.DISCARD:
        return None
    place = _after_fillers(words, 1)
    if not (city := context.whole(terms.CITY, words[place:])):
        return None
    card = words[place : place + city.length]
    action = words[_after_fillers(words, place + city.length) :]
    if not action or _head(action[0]) not in _PAID_FOR or ";" in action[0].mark:
        return None
    step = _step(action)
    if step[-1].folded == "there" and all(word.folded in FILLERS for word in step[1:]):
        step += [*_said("to"), *card]
    return [*step, *_said("with"), *card, *action[len(_step(action)) :]]


def _event_last(words: Sequence[Word], context: Context) -> list[Word] | None:
    """`build in Lima with Government Grant`"""
    if _head(words[0]) not in MOVES | {"build", "treat"}:
        return None
    for place, word in enumerate(_step(words)):
        if word.folded in ("with", "using"):
            start = _after_fillers(words, place + 1)
            if event := context.whole(terms.EVENT, words[start:]):
                end = start + event.length
                action = [words[0]._replace(mark=""), *words[1:place]]
                return [*_said("play"), *words[start:end], *action, *words[end:]]
    return None


def _verb_by_object(words: Sequence[Word], context: Context) -> list[Word] | None:
    """`take a cube` is a treatment, and `draw from the infection deck` is an infection."""
    assert context.state
    verbs, objects = set(stems(words[0].folded)), {word.folded for word in _step(words)}
    if verbs & {"take", "pick", "pull", "cure"} and objects & {"cube", "cubes"}:
        takes_samples = context.state.active.role is Role.FIELD_OPERATIVE
        return None if takes_samples or context.bare_form else [*_said("treat"), *words[1:]]
    if _head(words[0]) == "draw" and context.awaiting is Awaiting.INFECT:
        source = _said("from the infection deck")
        cards, ending = words[1 : -len(source)], words[-len(source) :]
        if [word.folded for word in ending] == [word.folded for word in source]:
            return [*_said("infect"), *cards]
    return None


def _epidemic_drawn(words: Sequence[Word], context: Context) -> list[Word] | None:
    """`Epidemic and Seoul` is a draw. `Epidemic, Seoul` may name the bottom card, so it is not."""
    is_pair = words[0].folded == "epidemic" and _folded(words, 1) == "and"
    if is_pair and context.awaiting is Awaiting.DRAW:
        return [*_said("draw"), words[0]._replace(mark=""), *words[1:]]
    return None


def _phrasal(words: Sequence[Word], context: Context) -> list[Word] | None:
    """`get rid of Essen`, `skip the rest`"""
    for stem in stems(words[0].folded):
        for place in (1, _after_fillers(words, 1)):
            if verb := _PHRASAL.get((stem, _folded(words, place))):
                return [*_said(verb), *words[place + 1 :]]
    return None


def _said(text: str) -> list[Word]:
    return [Word(word, word, 0) for word in text.split()]


def _folded(words: Sequence[Word], place: int) -> str:
    return words[place].folded if place < len(words) else ""


def _head(word: Word) -> str | None:
    return next((VERBS[stem] for stem in stems(word.folded) if stem in VERBS), None)


def _after_fillers(words: Sequence[Word], place: int) -> int:
    while _folded(words, place) in FILLERS:
        place += 1
    return place


def _step(words: Sequence[Word]) -> list[Word]:
    """The words up to the first place where another step could start."""
    return [words[0], *takewhile(lambda word: not {word.mark, word.folded} & LINKS, words[1:])]
