"""The search's own Bio-Terrorist, lent to the dealer."""

from collections.abc import Sequence

from advisor.dealer import Strategy
from advisor.rules.entries import Deed, SecretAction
from advisor.rules.pieces import City
from advisor.rules.state import State
from search.kernel.game import terrorist_policy
from search.kernel.game.moves import fields_of
from search.kernel.game.world import World
from search.kernel.jit import new
from search.kernel.packing import CARDS, mask_of, number_of, pack


def competent(seed: int) -> Strategy:
    world, turn = new(World), None

    def choose(
        city: City, hand: tuple[City, ...], state: State, legal: Sequence[SecretAction]
    ) -> SecretAction:
        nonlocal turn
        position = pack(state)
        if turn != position.deck:
            turn = position.deck
            world.deeds_done, world.deeds_used, world.drove = 0, 0, False
        world.seed, world.hideout, world.secret_hand = seed, number_of(city), mask_of(hand)
        _, number, (target, *_), _ = fields_of(terrorist_policy.choose_deed(position, world))
        chosen = terrorist_policy.DeedCode(number)
        if chosen is terrorist_policy.DeedCode.DRIVE and not world.drove:
            world.drove = True
        else:
            world.deeds_done += 1
            world.deeds_used |= 1 << chosen
        deed = Deed.PASS if chosen is terrorist_policy.DeedCode.STOP else Deed[chosen.name]
        matching = (
            action
            for action in legal
            if action.deed is deed and action.city in (None, CARDS[target])
        )
        return next(matching, SecretAction(Deed.PASS))

    return choose
