"""Telling when two orders of moves have reached the same position."""

from search.kernel.bits import mix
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
    key += mix(1 << 60, position.player_discard)
    for seat in range(position.seats):
        player = position.pawn[seat] | position.role[seat] << 8 | seat + 1 << 52
        key += mix(player, position.hand[seat])
    for color in range(position.colors):
        stacks = position.cubes[color]
        cubes = stacks[0] + 7 * stacks[1] + 61 * stacks[2]
        key += mix(position.samples[color] | color + 1 << 56, cubes)
    for layer in range(max(position.layer_count - 6, 0), position.layer_count):
        key += mix(layer + 1 << 44, position.layer[layer])
    return key
