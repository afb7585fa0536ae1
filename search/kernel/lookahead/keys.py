"""Telling when two orders of moves have reached the same position."""

from search.kernel.bits import mix
from search.kernel.game.hands import by_card_number
from search.kernel.game.position import Position
from search.kernel.jit import compiled


@compiled
def key_of(position: Position) -> int:
    """A hash of all that the team's own moves can change."""
    key = position.actions | position.used << 8 | position.cured << 16 | position.stored + 1 << 24
    key |= position.step << 32 | position.ordered_seat + 1 << 36 | position.cover << 40
    key |= position.hospital << 44 | position.forecast << 45 | position.just_cured + 1 << 48
    # Summed, so that no hash waits for the one before.
    key = mix(key, position.stations) + mix(position.treated, position.infection_discard)
    low, high = by_card_number(position.player_discard, position.event_discard)
    key += mix(high | 1 << 60, low)
    for seat in range(position.seats):
        low, high = by_card_number(position.hand[seat], position.events[seat])
        player = position.pawn[seat] | position.role[seat] << 8 | high << 16 | seat + 1 << 52
        key += mix(player, low)
    for color in range(position.colors):
        stacks = position.cubes[color]
        cubes = stacks[0] + 7 * stacks[1] + 61 * stacks[2]
        key += mix(position.samples[color] | color + 1 << 56, cubes)
    for layer in range(max(position.layer_count - 6, 0), position.layer_count):
        key += mix(layer + 1 << 44, position.layer[layer])
    later = position.running | position.rumor << 32 | position.responded << 33
    if later | position.marked | position.player_top:
        key += mix(mix(later, position.marked + 7 * position.fresh), position.player_top)
    return key
