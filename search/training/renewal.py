"""Bold steps switch some units off for good. Started afresh, they can learn something again."""

from typing import Final

from search.kernel.network import storage
from search.kernel.network.forward import Network

# Each layer: the parts with a column for each of its units, and those that read them
_LAYERS: Final = (
    (("stack.",), ("stacks_to_color",)),
    (("holding.", "handover."), ("cards_to_color",)),
    (("seat.",), ("team_to_trunk",)),
    (("disease.", "stacks_to_color", "cards_to_color"), ("colors_to_trunk",)),
    (("table.", "colors_to_trunk", "team_to_trunk"), ("trunk_to_head", "trunk_to_odds")),
    (("trunk_to_head", "head_bias"), ("head_to_odds",)),
)


def renew_idle_units(network: Network, gradients: Network, seed: int) -> int:
    """A unit is idle if no example behind `gradients` switched it on. Returns how many were.

    Nothing reads a renewed unit at first, so the network's opinions stay as they were.
    """
    parts, fresh, felt = map(storage.parts, (network, storage.untrained(seed), gradients))
    for found in (parts, felt):
        found |= {name: found[name].T for name in ("trunk_to_odds", "head_to_odds")}
    idle = [~felt[readers[-1]].any(axis=1) for _, readers in _LAYERS]
    for units, (sources, _) in zip(idle, _LAYERS, strict=True):
        for name in parts:
            if name.startswith(sources):
                parts[name][:, units] = fresh[name][:, units]
    for units, (_, readers) in zip(idle, _LAYERS, strict=True):
        for name in readers:
            parts[name][units] = 0
    return sum(int(units.sum()) for units in idle)
