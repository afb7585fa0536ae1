"""Reads a line as people type it. Every word is accounted for, or the line is refused."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Final

from advisor.notation import deck_only, terms
from advisor.notation.context import Context, deck_cities
from advisor.notation.errors import AmbiguousWord, NotationError, UnknownWord, Why
from advisor.notation.form import LIST, Form, Go, Slot, Step
from advisor.notation.grammar import FORCE, NEXT_WORDS, canonical
from advisor.notation.meaning import meaning
from advisor.notation.pattern_matcher import Sentence
from advisor.notation.terse import Draft
from advisor.notation.tokens import LINKS, MARKS, Word, after_links, as_typed, fold, split, tokens
from advisor.notation.vocabulary import SMALL_WORDS, Vocabulary
from advisor.rules.deck_only.entries import CardLine, Verb
from advisor.rules.deck_only.state import DeckOptions, DeckState
from advisor.rules.entries import Entry, Force, Move, Way, unforced
from advisor.rules.pieces import UNANNOUNCED, Role
from advisor.rules.powers import Power, can
from advisor.rules.referee import apply
from advisor.rules.refusal import Refusal
from advisor.rules.state import AnyState, Awaiting
from advisor.words.refusals_and_notes.deck_only import OnDeck

_MOST_SLIPS: Final = 3  # that an offer mends
_NO_DECK: Final = DeckState(DeckOptions())


def parse(line: str, state: AnyState | None = None, language: str = "en") -> Entry:
    """The entry that a line of one step means, or a `NotationError`. It may still be illegal.

    The state adds the players' names, and lets the awaited cards go without their verb. It never
    decides between two cities. A prefix of a name in `language` counts as much as an English one.

    >>> parse("Drive to New York").city
    'new-york'
    """
    try:
        entry, *others = parse_steps(line, lambda: state, language)
    except Refusal as refusal:
        raise NotationError(refusal.fact) from None
    if others:
        raise Why.SEVERAL_STEPS.error()
    return entry


def parse_steps(
    line: str, position: Callable[[], AnyState | None], language: str = "en"
) -> Iterator[Entry]:
    """The entries of a line. Play each before asking for the next, which is read in `position()`.

    Raises `NotationError`, or `Refusal` if the line says something that is not so.
    """
    words, state = after_links(tokens(line)), position()
    if not words:
        raise Why.EMPTY.error()
    try:
        yield from _entries(words, position, language)
    except NotationError as error:
        if words[-1].text.endswith("?") and len(words[-1].text) > 1:
            raise Why.QUESTION.error(word=as_typed(words[-1:])) from None
        error.offer = _offer(words, lambda mended: _played(mended, state, language))
        raise


def parse_saved(line: str, in_deck_only_game: bool) -> Entry:
    """A canonical line. Those that both kinds of game have are read as this kind's."""
    plain = line.removeprefix(f"{FORCE} ")
    if not in_deck_only_game or plain.startswith("game"):
        return parse(line)
    if plain != line:
        return Force(parse_saved(plain, True))
    # The game that knows its own cities is not at hand, so every word is a card as it stands.
    words = split(line.removesuffix(deck_only.OUTSIDE))
    cards = [deck_only.card_for(word.text) for word in words]
    for verb in Verb:
        if cards[: len(head := verb.split())] == head:
            return CardLine(verb, tuple(cards[len(head) :]), line.endswith(deck_only.OUTSIDE))
    if (edit := " ".join(cards[:2])) in deck_only.EDITS:
        cities = deck_cities(tuple((card, card) for card in cards[2:3]))
        return deck_only.read_edit(edit, words[2:], cities, "en")
    return parse(line, _NO_DECK)


def parse_names(text: str, known: Vocabulary, language: str = "en") -> list[str]:
    """The values of a list of names, such as the cards of a hand."""
    form = Form("", Entry, (Slot("names", "NAME ...", known, LIST),))

    def names(words: Sequence[Word]) -> list[str]:
        draft = Draft(words, Context(None, language), form=form)
        if rest := [word for word in draft.rest if word.folded not in MARKS]:
            raise draft.context.unknown(after_links(rest) or rest, [known])
        return draft.said.get("names", [])

    words = after_links(tokens(text))
    try:
        return names(words)
    except NotationError as error:
        error.offer = _offer(words, lambda mended: " ".join(names(mended)))
        raise


def _entries(
    words: Sequence[Word],
    position: Callable[[], AnyState | None],
    language: str,
    bold: bool = False,
) -> Iterator[Entry]:
    """With `bold`, a sentence that may be only a remark is read too."""
    last, bare, terse = None, True, True
    walk: Move | Go | None = None  # the latest move by road, which a bare city goes on with
    subject: list[Role] = []
    moved_to: list[str] = []
    while words:
        forced = words[0].folded == FORCE and len(words) > 1
        start = words[forced:]
        verb = start[0].folded
        if verb in ("game", "concede") and last:
            raise Why.OWN_LINE.error(verb=verb)
        if verb == "game" and any(word.folded == "mode" for word in start):
            game = deck_only.read_game([word for word in start[1:] if word.folded not in MARKS])
            yield Force(game) if forced else game
            return
        _refuse_left_out(start)
        state = None if verb == "game" else position() or (_NO_DECK if verb == "deck" else None)
        context = Context(state, language, terse)
        on_foot = walk and (walk is last or not walk.pawn)
        step, is_terse = _step(start, context, bare, bool(on_foot or _has_verb(start[1:])))
        step.forced, terse = step.forced or forced, terse and is_terse
        said, read = step.said, start[: len(start) - len(step.rest)]
        if (said.pop("unsure", None) or _sounds_like_talk(read, step.head)) and not bold:
            raise Why.UNSURE.error(word=as_typed(read))
        if said.pop("again", None) and walk and walk.pawn:
            said["pawn"] = [walk.pawn]
        if last and verb in ("he", "she") and getattr(last, "pawn", None):
            raise Why.OUT_OF_PLACE.error(word=verb)  # either of two players
        if said.pop("there", None):
            if not (there := said["paid"] if step.head == "fly" else moved_to):
                raise Why.OUT_OF_PLACE.error(word="there")
            said["city" if step.head == "fly" else "place"] = there
        if subject and not step.head.startswith(("play", "discard", "terrorist")):
            said.setdefault("subject", subject)  # anybody may play or discard
        subject = said.get("subject", [])
        for entry in meaning(step, context, position):
            last = unforced(entry)
            yield entry
        moved_to = [city] if (city := getattr(last, "city", None)) else moved_to
        if isinstance(last, Move | Go):
            walk = last if isinstance(last, Go) or last.way is Way.DRIVE else None
        words = after_links(step.rest)
        links = {word.folded for word in step.rest[: len(step.rest) - len(words)]}
        if not words and links - MARKS:
            raise Why.UNFINISHED.error(word=as_typed(step.rest[-1:]))
        # After a comma, or in `Lima then Paris then Essen`, a bare card may be one too many.
        is_next = "then" in links and all(word.folded != "then" for word in read)
        bare = is_next or ";" in links or step.head == "discard"
        if step.head == "infected" and words and words[0].folded.isdigit():
            words = [read[0]._replace(text="infected", folded="infected"), *words]


def _refuse_left_out(words: Sequence[Word]) -> None:
    """Such a challenge in a `game` line, or its role in a `player` line."""
    verb = words[0].folded
    key = "challenges" if verb == "player" else ""
    for place, word in enumerate(words[:2] if key else words if verb == "game" else ()):
        if word.is_key:
            key = word.folded
        elif (match := terms.LEFT_OUT.match(words[place:], cut=False)) and key[:1] == "c":
            raise Why.LEFT_OUT.error(what=str(match.terms[0].value))


def _sounds_like_talk(words: Sequence[Word], head: str) -> bool:
    """`Game!`, and `Milan ?` for a draw."""
    first = words[0].folded
    if head == "draw" and words[-1].text == UNANNOUNCED:
        return first != UNANNOUNCED and not head.startswith(first)
    return head in ("game", "concede") and words[0].text.endswith("!")


def _has_verb(words: Sequence[Word]) -> bool:
    return any(word.folded in ("treat", "build", "cure", "drive") for word in words)


def _step(words: Sequence[Word], context: Context, bare: bool, route: bool) -> tuple[Step, bool]:
    """The longer of the terse reading and the sentence's, and whether it is the terse one."""
    terse, error = None, NotationError()
    try:
        terse = Draft(words, context, bare).step()
    except NotationError as found:
        error = found
    if terse and terse.head in deck_only.EDITS:
        return _edit(terse, context), True
    if terse and not terse.rest:
        return terse, True
    moments = {str(context.awaiting), *["team"] * (context.awaiting is not Awaiting.TERRORIST)}
    moments.add(f"draws-{context.cards_to_draw}")
    if context.state and context.awaiting is Awaiting.ACTION:
        moments |= {*["route"] * route}
        moments |= {*["no-samples"] * (not can(context.state.active.role, Power.SAMPLE))}
    sentence = Sentence(words, context, moments)
    if sentence.step and not (terse and len(terse.rest) <= len(sentence.step.rest)):
        return sentence.step, False
    if terse:
        return terse, True
    if context.deck_only and _is_verb(words, context, NEXT_WORDS[""]):
        raise Refusal(OnDeck.NEEDS_BOARD())
    other = sentence.failure()
    if error.at is None or isinstance(error, AmbiguousWord):
        raise error
    raise max(error, other, key=lambda each: (each.at, bool(getattr(each, "suggestions", ()))))


def _is_verb(words: Sequence[Word], context: Context, verbs: Vocabulary) -> bool:
    return bool(context.whole(verbs, words)) and not context.whole(context.next_words[""], words)


def _edit(step: Step, context: Context) -> Step:
    """A name of the table's own runs to a semicolon, or to a verb after a comma or the like."""
    words, verbs = step.rest, context.next_words[""]
    ends = (
        place
        for place, word in enumerate(words)
        if word.folded in LINKS - {"."}
        and (word.folded == ";" or context.whole(verbs, after_links(words[place:])))
    )
    end = next(ends, len(words))
    own = [word for word in words[:end] if word.folded not in MARKS]
    entry = deck_only.read_edit(step.head, own, context.spoken(terms.CITY), context.language)
    return replace(step, said={"entry": [entry]}, rest=words[end:])


def _offer(words: Sequence[Word], read: Callable[[Sequence[Word]], str]) -> str | None:
    """The canonical form of the one legal line that mending a few words gives."""
    offers, tries = set(), [(words, _MOST_SLIPS)]
    while tries:
        words, slips = tries.pop()
        try:
            offers.add(read(words))
        except (UnknownWord, AmbiguousWord) as error:
            likely = error.suggestions if isinstance(error, UnknownWord) else error.candidates
            place = next((i for i, word in enumerate(words) if word.start == error.at), None)
            is_clear = isinstance(error, UnknownWord) or len(likely) == 1
            if slips and is_clear and place is not None and fold(error.word) not in SMALL_WORDS:
                before, after = words[:place], words[place + len(error.word.split()) :]
                mended = (words[place]._replace(text=word, folded=fold(word)) for word in likely)
                tries += [([*before, word, *after], slips - 1) for word in mended]
        except (NotationError, Refusal):
            pass
    return offers.pop() if len(offers) == 1 else None


def _played(words: Sequence[Word], state: AnyState | None, language: str) -> str:
    lines: list[str] = []
    is_lost = state is None  # the way of a `go` is not known here
    for entry in _entries(words, lambda: state, language, bold=True):  # noqa: B023
        if isinstance(entry, Go) or is_lost:
            if lines and is_lost:
                raise Why.SEVERAL_STEPS.error()
            is_lost = True
        else:
            state, entry, _ = apply(state, entry)
        lines.append(canonical(entry))
    return "; ".join(lines)
