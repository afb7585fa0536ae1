"""Random games through the referee and the kernel at once.

The kernel deals, so the referee also checks that every card it turns can be there. For a long
run: python -m tests.search.kernel.lockstep 20000
"""

import random
import sys
from collections import Counter, defaultdict
from dataclasses import replace
from functools import lru_cache

import numba

from advisor.dealer import Dealer
from advisor.notation import parse
from advisor.rules import entries
from advisor.rules.audit import audit
from advisor.rules.board import CITIES
from advisor.rules.entries import Sign
from advisor.rules.legal import legal_entries
from advisor.rules.options import EventSet, Options
from advisor.rules.pieces import (
    EMERGENCIES,
    MUTATION,
    Challenge,
    Color,
    Disease,
    Event,
    MutationEvent,
    Role,
)
from advisor.rules.player_deck import piles_left, unseen_cards
from advisor.rules.referee import apply
from advisor.rules.repairs import SetDisease, SetHand, SetSamples
from harness.random_games import BOX_VARIANTS
from search.analysis.apply_entries import opening
from search.kernel.game import terrorist
from search.kernel.game.dealing import deal
from search.kernel.game.legal import list_legal
from search.kernel.game.moves import MoveKind, MoveList, fields_of
from search.kernel.game.position import Position, StepCode
from search.kernel.game.simulator import apply_move
from search.kernel.game.terrorist_turn import must_declare, next_sign
from search.kernel.game.turn import Wait, waiting_for
from search.kernel.game.world import sample_world
from search.kernel.jit import dtype_of, new
from search.kernel.lookahead.chance import Future
from search.kernel.packing import CARDS, COLORS, EFFECTS, pack, pack_window
from search.kernel.unpacking import entry_of, infection_card

V, M, B = Challenge.VIRULENT, Challenge.MUTATION, Challenge.BIOTERRORIST
VARIANTS = [Options(), Options(), Options(events=EventSet.NONE), Options(edition=2008)] + [
    Options(edition, 5, brink, frozenset(challenges))
    for edition, brink in [(2008, 2009), (2013, 2009), (2013, 2013), (2008, 2013)]
    for challenges in [(), (V,), (M,), (B,), (V, M), (V, B)]
]
RARE = (
    MoveKind.CURE,
    MoveKind.CURE_WITH_SAMPLES,
    MoveKind.CAPTURE,
    Event.RAPID_VACCINE_DEPLOYMENT,
    MoveKind.TREAT,
)


@lru_cache(1 << 16)
def kind_of(move):
    return fields_of(move)[0]


@numba.njit(_nrt=False)
def _ask(future, question, seed):
    position, world = future.position, future.world
    if question == 0:
        sample_world(world, position, seed, seed % 97 / 97)
    elif question == 1:
        return waiting_for(position)
    elif question == 2:
        return next_sign(position, world) if must_declare(position, world) else -1
    elif question == 3:
        return deal(position, world, waiting_for(position), future.scratch)
    return 0


class Lockstep:
    def __init__(self, seed, seen, variants=VARIANTS):
        self.rng, self.seen, self.moves = random.Random(seed), seen, new(MoveList)
        self.translated = defaultdict(dict)
        variant = options = variants[seed % len(variants)]
        if options.epidemics > 3:
            options = replace(options, epidemics=self.rng.randint(4, 7 if options.brink else 6))
        team = self.rng.randint(2, 5 if options.brink and B not in options.challenges else 4)
        team = options.seats or team
        self.state = opening(Dealer(seed).setup(options, team))
        self.note(variant, f"{team} players")
        if self.rng.random() < 0.5:
            # Random play hardly ever cures, so some games start further on.
            for color in self.rng.sample(options.colors, 3):
                self.state = apply(self.state, SetDisease(color, Disease.CURED)).state
            self.deal_a_cure()
        elif self.rng.random() < 0.1:
            self.run_the_deck_down()
        self.future = new(Future)
        self.position = self.future.position
        self.future.base["position"] = pack(self.state)
        self.future.world.hideout = self.rng.randrange(1, 48)
        self.future.world.spars = self.future.world.hideout % 2
        _ask(self.future, 0, seed)

    def note(self, *parts):
        self.seen.update((type(part), part) for part in parts)

    def deal_a_cure(self):
        state = self.state
        color = next(c for c in COLORS[:4] if state.diseases[c] is Disease.ACTIVE)
        cards = self.rng.sample(CARDS[12 * COLORS.index(color) :][:12], 6)
        if state.active.role in (Role.VIROLOGIST, Role.GENE_SPLICER):
            cards[3:] = self.rng.sample([card for card in CARDS[:48] if card not in cards], 3)
        event = self.rng.sample(state.options.event_pool, bool(state.options.event_pool))
        if Event.RAPID_VACCINE_DEPLOYMENT in state.options.event_pool and self.rng.random() < 0.3:
            event = [Event.RAPID_VACCINE_DEPLOYMENT]
        dealt = apply(state, SetHand(state.active.role, (*cards, *event))).state
        _, fits_no_piles = piles_left(dealt)
        self.state = state if fits_no_piles else dealt
        if state.active.role is Role.FIELD_OPERATIVE:
            self.state = apply(self.state, SetSamples((color,) * 3)).state

    def run_the_deck_down(self):
        """Nor does it live to see the last card."""
        cities = [card for card in unseen_cards(self.state) if card in CARDS[:48]]
        for line in (
            f"epidemics {self.state.options.epidemics}",
            "player-discard: " + " ".join(cities[3:]),
        ):
            self.state = apply(self.state, parse(f"set {line}")).state

    def play(self):
        while not self.state.result:
            if (sign := _ask(self.future, 2, 0)) != -1:
                self.chance(sign)
                continue
            wait = Wait(_ask(self.future, 1, 0))
            choices = self.compare_moves(wait)
            if choices and (wait < Wait.DRAW or self.rng.random() < 0.3):
                move, entry = self.choose(choices)
                apply_move(self.position, move)
                self.enter(entry)
            else:
                self.chance(_ask(self.future, 3, 0))
        self.note(self.state.result)

    def choose(self, choices):
        kinds = defaultdict(list)
        for move, entry in choices:
            kinds[getattr(entry, "event", None) or kind_of(move)].append((move, entry))
        kind = self.rng.choice(list(kinds))
        if (rare := [other for other in kinds if other in RARE]) and self.rng.random() < 0.5:
            kind = self.rng.choice(rare)
        self.note(kind)
        move, entry = self.rng.choice(kinds[kind])
        self.note_power(entry)
        return move, entry

    def note_power(self, entry):
        """Those that have no kind of move to themselves."""
        role = self.state.active.role
        if isinstance(entry, entries.Cure):
            is_special = len({CITIES[card].color for card in entry.cards}) > 1
            is_special &= entry.color is not Color.PURPLE
        elif isinstance(entry, entries.Give):
            is_special = entry.card != self.state.active.city
        elif isinstance(entry, entries.Move):
            is_special = entry.passenger
        else:
            is_special = isinstance(entry, entries.Treat | entries.Quarantine) and entry.city
        if is_special:
            self.note((role, type(entry)))

    def compare_moves(self, wait):
        list_legal(self.position, self.moves)
        choices = self.with_entries(self.moves.items[: self.moves.length].tolist())
        if wait is Wait.SEE and not self.state.forecast:
            return []  # the referee lets the Troubleshooter's look go unreported
        theirs = set(legal_entries(self.state))
        ours = {entry for _, entry in choices}
        if wait is Wait.INTENSIFY:
            # The referee has gone on past the window, and offers what follows it too.
            theirs = {e for e in theirs if getattr(e, "event", "") == "resilient-population"}
        elif self.state.before_intensify:
            theirs = {e for e in theirs if getattr(e, "event", "") != "resilient-population"}
            choices = [c for c in choices if getattr(c[1], "event", "") != "resilient-population"]
            ours = {entry for _, entry in choices}
        assert ours == theirs, (ours - theirs, theirs - ours)
        return choices

    def with_entries(self, moves):
        """Most moves recur many times in a game, and translating them is the slow part."""
        state = self.state
        known = self.translated[
            state.turn.seat, state.turn.hospital, *(p.role for p in state.players)
        ]
        known.update((move, entry_of(move, state)) for move in moves if move not in known)
        choices = [(move, known[move]) for move in moves]
        if not state.turn.hospital:
            return choices
        # Only the referee knows whether a drive without a removal declines one.
        return [
            (m, apply(state, e).entry if kind_of(m) is MoveKind.DRIVE else e) for m, e in choices
        ]

    def chance(self, move):
        kind, subject, (second, third, fourth, _, _), _ = fields_of(move)
        apply_move(self.position, move)
        match kind:
            case MoveKind.DRAW:
                drawn = tuple(CARDS[card] for card in (subject, second, third) if card >= 0)
                self.note(*(card for card in drawn if card in EMERGENCIES))
                self.enter(entries.Draw(drawn))
            case MoveKind.PEEK:
                cards = (subject, second, third, fourth)
                self.enter(entries.See(tuple(CARDS[card] for card in cards if card >= 0)))
            case MoveKind.EMERGENCY:
                self.enter(entries.EmergencyCard(infection_card(subject)))
            case MoveKind.EPIDEMIC:
                self.epidemic(infection_card(subject), second, third)
            case MoveKind.INTENSIFY:
                self.compare(pack(self.state))
            case MoveKind.MUTATE:
                event = list(MutationEvent)[subject]
                self.note(event)
                cards = self.more_cards(lambda: self.position.bottom_due)
                # The line names all three cards, even if the first one lost the game.
                deck = (card for layer in self.state.layers[::-1] for card in layer.cards)
                spare = [card for card in deck if card not in cards]
                self.enter(entries.Mutate(event, (*cards, *spare[: self.position.bottom_due])))
            case MoveKind.INFECT | MoveKind.BOTTOM:
                self.note(infection_card(subject))
                self.enter(entries.Infect((infection_card(subject),)))
            case MoveKind.SEE:
                rest = self.more_cards(lambda: self.position.looks_due)
                self.enter(entries.See((infection_card(subject), *rest)))
            case MoveKind.TERRORIST:
                self.sign(Sign[terrorist.SignCode(subject).name], second, third)

    def more_cards(self, due):
        cards = []
        while due() and not self.position.result:
            move = _ask(self.future, 3, 0)
            apply_move(self.position, move)
            cards.append(infection_card(fields_of(move)[1]))
        return tuple(cards)

    def epidemic(self, card, effect, strain):
        named = card != MUTATION and effect >= 0
        effect, strain = (EFFECTS[effect], COLORS[strain]) if named else (None, None)
        self.note(effect)
        entry = entries.Epidemic(card, effect, None if self.state.strain else strain)
        self.state = apply(self.state, entry).state
        window = pack_window(self.state)
        if window is not None and not self.state.result:
            self.note("window")
            self.compare(window)
        elif self.position.step == StepCode.INTENSIFY and not self.position.result:
            self.chance(_ask(self.future, 3, 0))
        else:
            self.compare(pack(self.state))

    def sign(self, sign, city, card):
        self.note(sign)
        cards = [CARDS[card]] if sign in (Sign.SABOTAGE, Sign.REVEALS) else []
        while sign is Sign.REVEALS and self.position.reveal_due:
            move = _ask(self.future, 2, 0)
            apply_move(self.position, move)
            cards.append(CARDS[fields_of(move)[2][1]])
        self.enter(entries.TerroristSign(sign, CARDS[city] if city >= 0 else None, tuple(cards)))

    def enter(self, entry):
        self.state = apply(self.state, entry).state
        self.note(self.state.active.role)
        self.compare(pack(self.state))

    def compare(self, expected):
        audit(self.state)
        ours, theirs = facts(self.position), facts(expected)
        assert ours == theirs, {k: (ours[k], theirs[k]) for k in ours if ours[k] != theirs[k]}


_FIELDS = dtype_of(Position).names
_ARRAYS = [name for name in _FIELDS if dtype_of(Position)[name].shape]
_AT_THE_END = ("result", "outbreaks", "cured", "pawn", "stations", "cubes", "supply")
_AT_THE_END += ("hand", "events")
_THIS_TURN = ("used", "rumor", "hospital", "ordered_seat", "revealed", "rate_effect_used")


def facts(position):
    """A position's fields, less what only one side keeps or tells apart."""
    known = dict(zip(_FIELDS, position.item(), strict=True))
    for name in _ARRAYS:
        known[name] = known[name].tolist()
    if known["result"]:
        return {name: known[name] for name in _AT_THE_END}

    def pile(cards):  # the two Mutation! cards are alike
        return cards & (1 << 48) - 1, (cards >> 48).bit_count()

    # A layer that is wholly in the terrorist's hand has no place in the deck's order.
    layers = list(zip(known["layer"], known["secret"], strict=True))[: known["layer_count"]]
    known["layer"] = [(pile(cards), held) for cards, held in layers if cards.bit_count() > held]
    known["secret"] = {cards for cards, held in layers if cards.bit_count() == held}
    known["infection_discard"] = pile(known["infection_discard"])
    known["emergencies_anywhere"] |= not known["epidemics_left"]  # in the last pile, it is the same
    emergencies = 0 if known["emergencies_anywhere"] else known["emergencies_left"]
    tops = known["pile_top"][: max(known["epidemics_left"], emergencies) + 1]
    known["pile_top"] = [min(top, known["deck"] - known["top_known"]) for top in tops]
    known["emergencies_anywhere"] &= known["emergencies_left"] > 0
    ignored = ["shuffle", "shuffles", "suspects", "solo_turns"]
    if known["step"] == StepCode.TERRORIST:
        ignored += _THIS_TURN
    if not known["forecast"]:
        ignored.append("looks_due")
    for name in ignored:
        del known[name]
    return known


def play_games(seeds, variants=VARIANTS):
    """Returns how often each variant, role, card and kind of move came up."""
    seen = Counter()
    for seed in seeds:
        try:
            Lockstep(seed, seen, variants).play()
        except Exception as error:
            error.add_note(f"in the game of seed {seed}")
            raise
    return seen


if __name__ == "__main__":
    games = int(sys.argv[1])
    older = games // 5
    play_games(range(games - older), BOX_VARIANTS)
    play_games(range(older))
    print(f"The referee and the kernel agree on {games} games, {older} without the later boxes.")
