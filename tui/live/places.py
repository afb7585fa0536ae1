"""Which places at the table hold secrets, and whose consent it takes to sit there."""

from enum import Enum, auto
from typing import NamedTuple

from advisor.rules.pieces import UNANNOUNCED
from tui.live.game import LiveGame
from tui.live.seating import Bystander, Phone, Post, Seating
from tui.live.visibility import plays_closed


class Consent(Enum):
    NONE = auto()
    OWNER = auto()  # a code from the place's phone, or from the laptop
    TABLE = auto()  # a code from the laptop
    CROSSING = auto()  # the same, because of what this phone has seen


class Secrets(NamedTuple):
    closed: bool = False  # the hands
    hunted: bool = False  # somebody plays the Bio-Terrorist
    shown_at: frozenset[Post] = frozenset()  # the places that show a secret just now

    @classmethod
    def of(cls, live: LiveGame | None) -> "Secrets":
        if live is None or live.opened or not live.state.players:
            return cls()
        closed, players = plays_closed(live.game, live.settings), live.state.players
        hunted = live.state.terrorist is not None and live.practice is None
        shown: set[Post] = {Bystander.TERRORIST} if live.secret_play.begun else set()
        if closed:
            shown |= {seat for seat, p in enumerate(players) if set(p.hand) - {UNANNOUNCED}}
        elif hunted:
            shown |= {*range(len(players)), Bystander.TABLE, Bystander.WATCHER}
        return cls(closed, hunted, frozenset(shown))

    def is_private(self, post: Post) -> bool:
        return self.closed if isinstance(post, int) else self.hunted and post is Bystander.TERRORIST

    def are_opposed(self, one: Post, other: Post) -> bool:
        """A watcher who sees open hands is on the team's side."""
        is_neutral = self.closed and Bystander.WATCHER in (one, other)
        differ = (one is Bystander.TERRORIST) != (other is Bystander.TERRORIST)
        return self.hunted and differ and not is_neutral

    def note_who_sees(self, seating: Seating) -> None:
        phones = seating.phones.values()
        if new := [(p, p.post) for p in phones if p.post in self.shown_at and p.post not in p.seen]:
            for phone, post in new:
                phone.seen += [] if post is None else [post]
            seating.save()

    def consent_for(self, seating: Seating, phone: Phone, post: Post) -> Consent:
        if any(self.are_opposed(seen, post) for seen in phone.seen):
            return Consent.CROSSING
        if seating.locked and (phone.post is not None or phone.is_guest):
            return Consent.TABLE
        if not self.is_private(post) or (owner := seating.owner(post)) == phone.key:
            return Consent.NONE
        if owner:
            return Consent.OWNER
        # Only a phone can have begun a secret log, so that has an owner even if the file is lost.
        if owner is not None or (post is Bystander.TERRORIST and post in self.shown_at):
            return Consent.TABLE
        return Consent.CROSSING if any(map(self.is_private, phone.seen)) else Consent.NONE

    def awaited(self, seating: Seating, seats: int) -> list[Post]:
        """Who has yet to confirm that the game is over: each owner of a secret, and the team."""
        posts: list[Post] = [*range(seats), Bystander.TERRORIST]
        owned = [p for p in posts if self.is_private(p) and seating.owner(p) is not None]
        waiting = [post for post in owned if post not in seating.agreed]
        has_team = bool({*seating.agreed, *waiting} - {Bystander.TERRORIST})
        return waiting if has_team else [Bystander.TABLE, *waiting]
