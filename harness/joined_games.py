"""Joins games that were followed from the start, to compare the odds with those of full knowledge.

Averaged over the games that could have led to a position, the followed games' odds are the truth.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from advisor.record import GameStep
from advisor.rules.board import CITIES
from advisor.rules.referee import apply
from advisor.rules.repairs import SetReshuffled
from advisor.rules.state import State
from search.analysis.risk import risk


@dataclass
class Tally:
    cases: int = 0
    joined: float = 0
    followed: float = 0

    def add(self, joined: float, followed: float) -> None:
        self.cases += 1
        self.joined += joined
        self.followed += followed

    @property
    def means(self) -> tuple[float, float]:
        return self.joined / self.cases, self.followed / self.cases


def compare(games: Iterable[Sequence[GameStep]], every: int, samples: int) -> dict[str, Tally]:
    """Joins each game at every so many turns. A card that is called illegal raises `Refusal`."""
    tallies = defaultdict[str, Tally](Tally)
    for steps in games:
        starts = [at for at, step in enumerate(steps) if step.starts_turn and step.state.epidemics]
        for at in starts[::every]:
            joined, turns = apply(steps[at].state, SetReshuffled()).state, 0
            _add(tallies, "at the join", joined, steps[at].state, samples)
            for step in steps[at + 1 :]:
                joined = apply(joined, step.entry).state
                turns += step.starts_turn
                if turns == 2:
                    _add(tallies, "two turns later", joined, step.state, samples)
                    break
    return tallies


def _add(
    tallies: dict[str, Tally], when: str, joined: State, followed: State, samples: int
) -> None:
    if followed.result:
        return
    ours, truth = risk(joined, samples=samples), risk(followed, samples=samples)
    tallies[f"{when}: an outbreak"].add(ours.outbreak, truth.outbreak)
    for city in CITIES.keys() - {*followed.infection_discard, *followed.infection_removed}:
        said, true = (x.cities[city].drawn if city in x.cities else 0 for x in (ours, truth))
        cubes, fifth = followed.cubes.get((city, CITIES[city].color), 0), min(int(said * 5), 4)
        tallies[f"{when}: a city with {cubes} cubes is drawn"].add(said, true)
        tallies[f"a card is drawn, at {fifth * 20} to {fifth * 20 + 20}%"].add(said, true)
