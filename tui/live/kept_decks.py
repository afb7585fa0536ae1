"""Named decks, which are kept from one deck-only game to the next.

Each is a short transcript in the folder `decks`. A game holds its own copy of the cards, so an old
game is the same however its deck has grown since.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from advisor.notation import canonical, parse
from advisor.notation.deck_only import card_for
from advisor.notation.words import split
from advisor.record import Game, RecordError, library, load
from advisor.record.atomic import write_atomically
from advisor.record.errors import cause
from advisor.rules.deck_only.editing import lines_to_build
from advisor.rules.deck_only.entries import NameDeck, UseDeck
from advisor.rules.deck_only.state import MOST_CARDS, DeckOptions, DeckState, OwnCity
from advisor.rules.entries import Entry, NewGame
from advisor.rules.names import listing
from advisor.rules.pieces import Card
from advisor.rules.refusal import Refusal


def path_of(name: str) -> Path:
    """Only letters, digits and hyphens of the name get into it."""
    return library.home() / "decks" / f"deck-{card_for(name)}.txt"


def is_taken(name: str) -> bool:
    with suppress(OSError):  # then it cannot be written either, which is reported
        return path_of(name).exists()
    return False


def kept_decks() -> tuple[list[DeckState], list[str]]:
    """The decks by name, and what is wrong with each file that holds none."""
    decks, problems = [], []
    for path in sorted(path_of("").parent.glob("deck-*.txt")):
        try:
            deck = _read(path)
            if path_of(deck.deck_name).name != path.name:
                raise RecordError(path, "It has no `deck name` line that fits the file's name.")
            decks.append(deck)
        except RecordError as error:
            problems.append(str(RecordError(path.name, error.reason, error.line)))
    return decks, problems


def _read(path: Path) -> DeckState:
    state = load(path).state
    if not isinstance(state, DeckState):
        raise RecordError(path, "This is not a deck. It starts with: game mode=deck-only", 1)
    return state


def _kept(name: str) -> DeckState | None:
    try:
        return _read(path_of(name)) if is_taken(name) else None
    except (RecordError, OSError) as error:
        raise Refusal(f"The deck {name} cannot be read. {error}") from error


def _write(name: str, contents: Counter[Card], cities: Mapping[Card, OwnCity]) -> None:
    if contents.total() > MOST_CARDS:
        raise Refusal(f"A deck can have at most {MOST_CARDS} cards.")
    lines = [NewGame(DeckOptions()), *lines_to_build(name, contents, cities)]
    path_of(name).parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path_of(name), "".join(f"{canonical(line)}\n" for line in lines).encode())


class DeckKeeper:
    """Carries a game's changes to its named deck, undos included."""

    def __init__(self, game: Game) -> None:
        self.error: str | None = None  # while a change has not reached the kept deck
        self._game = game
        self._followed = game.state

    def expand(self, lines: Sequence[str | Entry]) -> Iterator[str | Entry]:
        """The lines, with `deck use` spelt out. A name that another deck has is refused."""
        for line in lines:
            entry = line
            if isinstance(line, str) and _names_deck(line):
                entry = parse(line, self._game.state)
            if isinstance(entry, UseDeck):
                yield from _lines_to_use(entry.name)
                continue
            if isinstance(entry, NameDeck):
                self._check_free(entry.name)
            yield line

    def _check_free(self, name: str) -> None:
        state, kept = self._game.state, _kept(name)
        if kept and isinstance(state, DeckState) and kept.contents != state.contents:
            raise Refusal(
                f"Another deck is called {kept.deck_name}. Choose another name, "
                "or play with that one by `deck use`."
            )

    def follow(self) -> None:
        """Call it after every change of the game.

        Only the difference is carried over, so a correction to an old game undoes nothing that
        later games have added.
        """
        before, now = self._followed, self._game.state
        self.error = None
        if isinstance(now, DeckState) and (name := now.deck_name):
            same = isinstance(before, DeckState) and before.deck_name == name
            was = before.contents if same and isinstance(before, DeckState) else None
            try:
                if was != now.contents:
                    _carry_over(was, now)
            except (OSError, Refusal) as error:
                reason = f"{cause(error)}." if isinstance(error, OSError) else error
                self.error = f"The deck {name} could not be kept for other games: {reason}"
                return  # the next change tries again
        self._followed = now


def _carry_over(was: Counter[Card] | None, now: DeckState) -> None:
    kept = _kept(now.deck_name)
    if kept is None:
        _write(now.deck_name, now.contents, now.own_cities)
    elif was is not None and kept.contents != now.contents:
        contents = kept.contents + now.contents - was
        _write(now.deck_name, contents, {**kept.own_cities, **now.own_cities})


def _names_deck(line: str) -> bool:
    words = [word.folded for word in split(line)[:2]]
    return words[:1] == ["deck"] and words[-1][:1] in ("n", "u")


def _lines_to_use(name: str) -> Sequence[Entry]:
    if kept := _kept(name):
        return lines_to_build(kept.deck_name or name, kept.contents, kept.own_cities)
    names = [deck.deck_name for deck in kept_decks()[0]]
    others = f"The kept decks are: {listing(names)}." if names else "`deck name` keeps one."
    raise Refusal(f"No deck is called {name}. {others}")
