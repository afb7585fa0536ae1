"""The plans that weakened players would choose."""

from collections.abc import Sequence
from pathlib import Path

from advisor.rules.state import State
from search.analysis.evaluation import at_decision
from search.kernel.jit import dtype_of, zeros
from search.kernel.lookahead.root import Proposal
from search.kernel.lookahead.weakened import try_weakened
from search.kernel.workspace import weights
from search.levels.players import Weakness, faults_of
from search.mcts.proposals import CandidatePlan, planning


def tried_by(
    state: State, players: Sequence[Weakness], seed: int, file: Path | None = None
) -> list[CandidatePlan]:
    tries, root = zeros(dtype_of(Proposal), len(players)), at_decision(state)
    with planning(state) as planner:
        for place, player in enumerate(players):
            try_weakened(
                planner, weights(file), faults_of(player, 1), root, seed, place, tries[place]
            )
    return [
        CandidatePlan(state, (), tuple(line[:length].tolist()), end, float(value), int(key))
        for end, value, key, length, line in tries
    ]
