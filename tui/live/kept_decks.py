"""Named decks, which are kept from one deck-only game to the next.

Each is a short transcript in the folder `decks`. A game holds its own copy of the cards, so an old
game is the same however its deck has grown since.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from advisor.notation import canonical
from advisor.notation.deck_only import card_for
from advisor.record import Game, RecordError, from_lines, library
from advisor.record.encodings import split_lines
from advisor.record.small_files import Store
from advisor.rules.board import CITIES
from advisor.rules.deck_only.editing import Deck, lines_to_build
from advisor.rules.deck_only.entries import NameDeck, UseDeck
from advisor.rules.deck_only.state import MOST_CARDS, MOST_UNCOUNTED, DeckOptions, DeckState
from advisor.rules.entries import Entry, NewGame
from advisor.rules.refusal import Refusal
from advisor.words.refusals_and_notes.deck_only import OnDeck
from advisor.words.refusals_and_notes.lines import OnLines
from tui.words.refusals import OnOwnDecks


def _named(state: DeckState | None) -> Deck | None:
    return Deck.of(state) if state and state.deck_name else None


class _DeckFile(Store[Deck | None]):
    after_damage = "Correct it, or edit the deck in a game that has it, which writes it afresh."

    def empty(self) -> None:
        return None

    def parse(self, text: str) -> Deck:
        deck = _named(from_lines(split_lines(text), self.path).deck_only)
        # The name is written last, so a file that was cut short has none.
        if deck is None:
            raise RecordError(self.path, "It has no `deck name` line, and may have been cut short.")
        if (place := path_of(deck.deck_name)) != self.path:
            raise RecordError(self.path, f"The deck {deck.deck_name} belongs in {place.name}.")
        return deck

    def dump(self, value: Deck | None) -> bytes | None:
        if value is None:
            return None
        lines = [NewGame(DeckOptions()), *lines_to_build(value)]
        return "".join(f"{canonical(line)}\n" for line in lines).encode()


def path_of(name: str) -> Path:
    """Only letters, digits and hyphens of the name get into it."""
    return library.home() / "decks" / f"deck-{card_for(name)}.txt"


def is_taken(name: str) -> bool:
    with suppress(OSError):  # then it cannot be written either, which is reported
        return path_of(name).exists()
    return False


def kept_decks() -> tuple[list[Deck], list[str]]:
    """The decks by name, and what is wrong with each file that holds none."""
    files = [_DeckFile(path) for path in sorted(path_of("").parent.glob("deck-*.[tT][xX][tT]"))]
    decks = [deck for file in files if (deck := file.read())]
    return decks, [file.damage for file in files if file.damage]


def _kept(name: str) -> Deck | None:
    file = _DeckFile(path_of(name))
    deck = file.read()
    if file.damage:
        raise Refusal(OnOwnDecks.UNREADABLE(name=name, damage=file.damage))
    return deck


class DeckKeeper:
    """Carries a game's changes to its named deck, undos included."""

    def __init__(self, game: Game) -> None:
        self.error: str | None = None  # what went wrong in keeping the last change
        self._game = game
        self._followed = _named(game.deck_only)
        game.on_change = self.follow

    def spell_out(self, entry: Entry) -> Sequence[Entry]:
        """`deck use` stands for that deck's cards. A name that another deck has is refused."""
        if isinstance(entry, NameDeck):
            self._check_free(entry.name)
        return _lines_to_use(entry.name) if isinstance(entry, UseDeck) else [entry]

    def _check_free(self, name: str) -> None:
        state = self._game.deck_only
        if state is None or path_of(state.deck_name) == path_of(name):
            return
        if (kept := _kept(name)) and kept.contents != state.contents:
            exists = OnOwnDecks.DECK_EXISTS(name=kept.deck_name)
            raise Refusal(OnOwnDecks.USE_OR_RENAME(exists=exists))

    def follow(self) -> None:
        """Only the difference is carried over, so a correction to an old game undoes nothing that
        later games have added."""
        before, now = self._followed, _named(self._game.deck_only)
        self.error = None
        if now and now != before:
            try:
                self._keep(before, now)
            except Refusal as refusal:
                self.error = f"The deck {now.deck_name} could not be kept. {refusal}"
                return  # the next change tries again
        self._followed = now

    def _keep(self, before: Deck | None, now: Deck) -> None:
        name = now.deck_name
        if before and path_of(before.deck_name) == path_of(name):
            self._change(name, partial(_carried_over, before, now))
        elif before and before.contents == now.contents and not is_taken(name):  # a new name
            old = _DeckFile(path_of(before.deck_name)).read()
            self._change(name, lambda kept: kept or (old or now)._replace(deck_name=name))
            if old:
                self._change(old.deck_name, lambda kept: None if kept == old else kept)
        else:
            self._change(name, lambda kept: kept or now)

    def _change(self, name: str, edit: Callable[[Deck | None], Deck | None]) -> None:
        file = _DeckFile(path_of(name))
        file.after_damage = "It is written afresh from this game's cards."
        file.change(edit)
        if file.save_error:
            raise Refusal(OnLines.AS_TYPED(words=file.save_error))
        self.error = self.error or file.damage


def _carried_over(before: Deck, now: Deck, kept: Deck | None) -> Deck:
    if kept is None:
        return now
    contents = kept.contents + now.contents - before.contents
    if contents.total() > MOST_CARDS:
        raise Refusal(OnDeck.TOO_MANY(n=MOST_CARDS))
    cities = {card: city for card, city in now.own_cities.items() if card not in CITIES}
    cities |= kept.own_cities
    for card in CITIES.keys() & before.own_cities.keys() - now.own_cities.keys():
        cities.pop(card, None)
    cities |= (pair for pair in now.own_cities.items() if pair not in before.own_cities.items())
    starters = (kept.starters + now.starters - before.starters) & contents
    changed = before.uncounted ^ now.uncounted
    uncounted = (kept.uncounted - changed) | (now.uncounted & changed)
    if sum(contents[card] for card in uncounted) > MOST_UNCOUNTED:
        raise Refusal(OnDeck.TOO_MANY_UNCOUNTED(n=MOST_UNCOUNTED))
    track = kept.track if now.track == before.track else now.track
    return Deck(now.deck_name, contents, cities, starters, uncounted, track)


def _lines_to_use(name: str) -> Sequence[Entry]:
    if kept := _kept(name):
        return lines_to_build(kept)
    names = [OnLines.AS_TYPED(words=deck.deck_name) for deck in kept_decks()[0]]
    raise Refusal(OnOwnDecks.UNKNOWN(name=name, kept=names))
