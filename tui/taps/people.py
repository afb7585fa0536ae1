"""What the phones call each other, and their places."""

from typing import Final

from advisor.rules.state import State
from advisor.words import Fact
from tui.live.seating import Bystander, Post
from tui.words.table import Place, Somebody

LAPTOP: Final = "laptop"  # the author of what is entered there while phones are served

_PLACES: Final = {
    Bystander.TERRORIST: Place.TERRORIST(),
    Bystander.TABLE: Place.TABLE(),
    Bystander.WATCHER: Place.WATCHING(),
}
_AUTHORS: Final = {
    Bystander.TERRORIST: Somebody.TERRORIST(),
    Bystander.TABLE: Somebody.TABLE(),
    Bystander.WATCHER: Somebody.WATCHER(),
    LAPTOP: Somebody.LAPTOP(),
    str(None): Somebody.NEW(),
}


def place_name(post: Post, state: State) -> Fact:
    return Place.SEAT(who=person(str(post), state)) if isinstance(post, int) else _PLACES[post]


def person(author: str, state: State) -> Fact:
    """Whoever has that name in the game's history."""
    seats = {str(seat): player for seat, player in enumerate(state.players)}
    if author in seats:
        return Somebody.PLAYER(who=seats[author])
    return _AUTHORS.get(author.partition(" ")[0], Somebody.UNKNOWN())
