"""How a game begins: from the table's own cards, from the dealer, or from another game."""

from dataclasses import dataclass, replace
from typing import Final

from advisor.dealer import Dealer
from advisor.notation import NotationError, canonical, parse
from advisor.record import Game
from advisor.record.files import CLOSED
from advisor.rules.entries import Entry, NewGame, Seat
from advisor.rules.options import Options
from advisor.rules.referee import apply
from advisor.rules.refusal import Refusal
from search.levels.estimate import TableLevel
from tui.live.practice import SEED
from tui.live.settings import HelpLevel, Settings
from tui.live.visibility import WATCHED

BRANCH: Final = "branch"  # a key of the `meta` of a game that was played on from a review


@dataclass(frozen=True)
class GameSetup:
    options: Options
    team_size: int
    watched: bool = False  # a Bio-Terrorist can see the screen
    entries: tuple[Entry, ...] = ()  # none in a practice game, where the app deals
    marks: tuple[str, ...] = ()
    closed: bool = False  # each player names their own cards, on their own phone
    seats: tuple[Seat, ...] = ()  # without cards: of a practice game, or the last game's players
    level: TableLevel | None = None  # the group's, for the chances that the set-up shows
    last_names: tuple[str, ...] = ()  # to offer again
    owned: Options | None = None  # the group's boxes
    help: HelpLevel | None = None  # if the set-up asked

    def start(self, seed: int) -> tuple[tuple[Entry, ...], dict[str, int]]:
        """The first entries, and the game's `meta`."""
        meta = {key: 1 for key, is_so in ((WATCHED, self.watched), (CLOSED, self.closed)) if is_so}
        if self.entries:
            return self.entries, meta
        names = {seat.role: seat.name for seat in self.seats}
        dealt = Dealer(seed).setup(self.options, list(names) or self.team_size)
        named = (replace(e, name=names.get(e.role)) if isinstance(e, Seat) else e for e in dealt)
        return tuple(named), meta | {SEED: seed}


def last_options(settings: Settings) -> Options:
    return _options_in(settings.last_game) or Options()


def owned(settings: Settings) -> Options | None:
    return _options_in(settings.owned)


def _options_in(line: str) -> Options | None:
    try:
        entry = parse(line)
        apply(None, entry)
    except (NotationError, Refusal):
        return None
    return entry.options if isinstance(entry, NewGame) else None


def last_names(settings: Settings) -> tuple[str, ...]:
    return tuple(settings.last_names.splitlines())


def remember(settings: Settings, setup: GameSetup) -> Settings:
    """A game without names, such as a quick practice, leaves the last ones as they are."""
    if setup.options.deck_only:
        return settings
    seats = (entry for entry in (*setup.entries, *setup.seats) if isinstance(entry, Seat))
    names = "\n".join(seat.name for seat in seats if seat.name) or settings.last_names
    game = canonical(NewGame(replace(setup.options, piles=None)))
    boxes = canonical(NewGame(setup.owned)) if setup.owned else settings.owned
    if setup.help:
        settings = replace(settings, help=setup.help, asks_help=False)
    return replace(settings, last_game=game, owned=boxes, last_names=names)


def branch(game: Game, count: int, seed: int | None) -> Game:
    """The first steps as a game of their own. With a seed, the app deals from there on."""
    copy = game.branch(count)
    copy.set_meta(**{BRANCH: 1})
    if seed is not None and SEED not in copy.meta:
        copy.set_meta(**{SEED: seed})
    return copy
