"""What the review screen asks: another try, and how to play on from a branch."""

from advisor.rules.referee import apply
from advisor.rules.state import Awaiting, State
from advisor.rules.status import awaiting
from search.review.episodes import ends_decision
from tui.app.entry.events import event_choices
from tui.app.entry.questions import Dialogue, confirm
from tui.app.entry.turn import idea
from tui.app.entry.wishes import Entries
from tui.app.look import Look

_MUST_DECIDE = (Awaiting.ACTION, Awaiting.DISCARD, Awaiting.ORDER)


def another_try(start: State, look: Look) -> Dialogue[Entries]:
    """The whole decision again. Where an event is a choice, holding it is an answer too."""
    state: State = start
    entries: Entries = ()
    while (yield from _goes_on(state, look, bool(entries))):
        more = yield from idea(state, look)
        for entry in more:
            state, entries = apply(state, entry).state, (*entries, entry)
            if ends_decision(start, state):
                return entries
        if not more or awaiting(state) is not Awaiting.INFECT:
            break
    return entries


def _goes_on(state: State, look: Look, begun: bool) -> Dialogue[bool]:
    if awaiting(state) in _MUST_DECIDE and not begun:
        return True
    if not event_choices(state, look):
        return False
    return not (yield from confirm("Play an event now?", "No, carry on", "Yes"))


def who_deals() -> Dialogue[bool]:
    """True if the app is to."""
    guide = ["The branch is saved as a new game, and this one stays as it is."]
    return confirm("Play on from here?", "The app deals the cards", "We turn real cards", guide)
