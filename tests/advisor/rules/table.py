"""A table for the rule tests, driven through the notation.

Besides what a test asserts, each line is checked for what holds of all lines: the state passes the
audit, something is narrated, the resolved line does the same, a decision is in the legal list,
and a refusal knows whether `force` would help.
"""

import pytest

from advisor.notation import canonical, parse
from advisor.rules import entries, status
from advisor.rules.audit import audit
from advisor.rules.legal import legal_entries
from advisor.rules.player_deck import STARTING_HAND, unannounced
from advisor.rules.referee import apply
from advisor.rules.refusal import Refusal

NINE = (
    "infected 3: bogota mumbai shanghai; infected 2: buenos-aires chennai hong-kong; "
    "infected 1: mexico-city st-petersburg ho-chi-minh-city"
)
DECISIONS = (
    *(entries.Move, entries.Build, entries.Treat, entries.Give, entries.Take, entries.Consult),
    *(entries.Cure, entries.Retrieve, entries.Sample, entries.ReturnSample, entries.Capture),
    *(entries.Pass, entries.Play, entries.Order, entries.Quarantine, entries.Respond),
)
BLUE = "chicago essen london madrid milan"
RED = "osaka seoul sydney taipei tokyo"


class Table:
    def __init__(self, lines=""):
        self.state = None
        self.history = []
        self.notes = ()
        self(lines)

    def __call__(self, lines):
        """Enter lines, separated by semicolons."""
        for line in filter(str.strip, lines.split(";")):
            before = self.state
            self.state, entry, self.notes = apply(before, parse(line.strip(), before))
            self.line = canonical(entry)
            self.history.append((entry, self.state))
            audit(self.state)
            assert self.notes or line.split()[0] == "log"
            assert apply(before, parse(self.line))[:2] == (self.state, entry)
            if isinstance(entry, DECISIONS) and not unannounced(before) and not before.result:
                assert entry in legal_entries(before)
        return self

    def refuses(self, line, reason):
        entry = parse(line, self.state)
        with pytest.raises(Refusal, match=reason) as refused:
            apply(self.state, entry)
        assert self.state is None or entry not in legal_entries(self.state)
        if refused.value.can_force:
            audit(apply(self.state, entries.Force(entry)).state)
        else:
            with pytest.raises(Refusal):
                apply(self.state, entries.Force(entry))
        return refused.value

    def infect(self, cards):
        """Jump to an infect step that starts with these cards."""
        return self(f"set infection-top: {cards}; set step infect; infect {cards}")

    def player(self, role):
        return self.state.players[status.seat_of(self.state, role)]

    def hand(self, role):
        return " ".join(self.player(role).hand)

    def legal(self, start=""):
        lines = map(canonical, legal_entries(self.state))
        return sorted(line for line in lines if line.startswith(start))

    @property
    def cubes(self):
        return {f"{city} {color}": count for (city, color), count in self.state.cubes.items()}

    @property
    def awaiting(self):
        return status.awaiting(self.state)

    @property
    def turn(self):
        return self.state.active.role

    @property
    def actions(self):
        return self.state.turn.actions_left

    @property
    def layers(self):
        return [" ".join(layer.cards) for layer in self.state.layers]

    @property
    def said(self):
        return " ".join(note.text for note in self.notes)


def dealt(roles, options=""):
    """A game just set up, with unannounced hands. The first seat starts."""
    roles = roles.split()
    hand = "? " * STARTING_HAND[len(roles)]
    seats = "; ".join(f"player {role}: {hand}" for role in roles)
    return Table(f"game {options}; {seats}; {NINE}; first {roles[0]}")


def game(roles="scientist dispatcher", lines="", options=""):
    """A game with an empty board, empty hands and no discards, followed by the lines."""
    table = dealt(roles, options)
    table("; ".join(f"set hand {role}:" for role in roles.split()))
    return table(f"set cubes none; set infection-discard:; {lines}")


def brink(roles="scientist dispatcher", lines="", printing=2013, challenges=""):
    """With all 13 events in the deck."""
    challenges = f"challenges={challenges}" if challenges else ""
    return game(roles, lines, f"brink={printing} event-count=13 {challenges}")


def boxed(roles="scientist dispatcher", lines="", challenges="quarantines"):
    """With every box, and all of their events in the deck."""
    events = 22 + ("quarantines" in challenges)
    options = f"brink=2013 boxes=lab,emergency event-count={events} challenges={challenges}"
    return game(roles, lines, options)


def fill(color, cities, count=3):
    return "; ".join(f"set cubes {city} {color} {count}" for city in cities.split())


both_printings = pytest.mark.parametrize("printing", [2009, 2013])
