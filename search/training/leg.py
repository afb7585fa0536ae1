"""One leg of a run: play a round of games while fitting the rounds before it, and again.

A leg begins with nothing but the networks. It fills the replay buffer before it fits, and its first
steps are small while the optimiser learns their scale again. So neither needs to be saved.
"""

from collections.abc import Mapping
from concurrent.futures import Executor, wait
from dataclasses import replace
from typing import Final

import numpy as np

from search.kernel.jit import Array, dtype_of, new, zeros
from search.kernel.lookahead.selfplay import SelfPlay, play_game
from search.kernel.network import storage
from search.kernel.network.backward import Example
from search.kernel.network.forward import Network, Weights
from search.kernel.workspace import workspace
from search.training import schedule
from search.training.checkpoint import Progress
from search.training.fitting import Fitter
from search.training.games import openings
from search.training.replay import ReplayBuffer, raw
from search.training.schedule import Stage
from search.training.takeovers import let_weak_table_play

NETWORKS: Final = ("learner", "player", "mean")
_TASK_GAMES: Final = 4
_GAME_EXAMPLES: Final = 1024  # more than a game can write
_HELD_OUT_EXAMPLES: Final = 4000


class Leg:
    """It moves `progress` and the `networks` on."""

    def __init__(
        self, progress: Progress, networks: Mapping[str, Network], specialist: bool, threads: int
    ) -> None:
        self._progress, self._networks, self._threads = progress, networks, threads
        self.games = min(schedule.LEG_GAMES, progress.games - progress.played)
        self._end = progress.played + self.games
        count = 64 + self.games // schedule.GAMES_AN_OPENING
        self._starts = openings(f"{progress.seed} {progress.played}", count, specialist, threads)
        self._fitter = Fitter(networks["learner"])
        self._replay = ReplayBuffer(schedule.MOST_EXAMPLES)
        self._sparring = schedule.SPARRING_SHARE * specialist
        self._rounds = self._steps = self._fitted = 0
        self._averages_on = self._stage().averages

    def play(self, players: Executor, fitters: Executor) -> float:
        """Returns the mean network's error on the last examples, which are not fitted yet."""
        if not self._averages_on:
            self._progress.averaged = 0
        while self._progress.played < self._end:
            self._round(players, fitters)
        replay = self._replay
        fresh = replay.written - self._fitted
        unfitted = replay.runs(np.random.default_rng(0), _HELD_OUT_EXAMPLES, fresh)
        return self._fitter.error(self._networks["mean"], replay.examples, unfitted)

    def _stage(self) -> Stage:
        progress = self._progress
        stage = schedule.stage(progress.played, progress.games, progress.origin is not None)
        return replace(stage, sparring=self._sparring)

    def _round(self, players: Executor, fitters: Executor) -> None:
        progress, replay, stage = self._progress, self._replay, self._stage()
        count = min(stage.games, self._end - progress.played)
        chance = np.random.default_rng([progress.seed, progress.played])
        weights, starts = storage.for_play(self._networks["player"]), self._starts
        begun = raw(starts)[chance.integers(0, len(starts), count)].view(starts.dtype)
        if replay.written and (restarts := int(stage.restarts * count)):
            # They are the shorter games, so they come last and even out the threads' work.
            raw(begun)[-restarts:] = raw(replay.contested(chance, restarts))
        seeds, weak = chance.integers(0, 1 << 60, count), np.arange(count) < stage.takeovers * count
        tasks = [slice(first, first + _TASK_GAMES) for first in range(0, count, _TASK_GAMES)]
        games = [
            players.submit(play_games, weights, stage, begun[at], seeds[at], weak[at])
            for at in tasks
        ]
        if self._threads == 1:
            wait(games)
        progress.played += count
        if replay.written >= stage.examples or progress.played == self._end:
            self._fit(fitters, stage, chance)
        played = [game.result() for game in games]
        for examples, _ in played:
            replay.add(examples)
        self._fitter.step_policy(*np.sum([gradients for _, gradients in played], axis=0))

    def _fit(self, fitters: Executor, stage: Stage, chance: np.random.Generator) -> None:
        replay, fitter = self._replay, self._fitter
        for _ in range(round((replay.written - self._fitted) * schedule.REUSE / stage.batch)):
            self._steps += 1
            rate = stage.rate * min(self._steps / schedule.WARM_UP_STEPS, 1)
            chosen = replay.runs(chance, stage.batch, stage.examples)
            fitter.step(fitters, replay.examples, chosen, rate, stage.favours_early)
        self._fitted = replay.written
        self._rounds += 1
        self._progress.averaged += 1
        learnt, player, mean = (storage.flat(self._networks[name]) for name in NETWORKS)
        player += np.float32(stage.follow) * (learnt - player)
        mean += (learnt - mean) / np.float32(self._progress.averaged)
        if stage.renews and self._rounds % schedule.RENEWAL_ROUNDS == 0:
            chosen = replay.runs(chance, schedule.RENEWAL_EXAMPLES * schedule.RUN, stage.examples)
            sample, seed = chosen[:: schedule.RUN].copy(), self._progress.played
            fitter.renew(self._networks["player"], replay.examples, sample, seed)


def play_games(
    weights: Weights, stage: Stage, starts: Array, seeds: Array, weak: Array
) -> tuple[Array, Array]:
    """Returns the examples, and the policy's slopes and curvatures. A weak table begins some."""
    for place in np.flatnonzero(weak).tolist():
        let_weak_table_play(weights, starts, place, seeds[place])
    play, examples = new(SelfPlay), zeros(dtype_of(Example), _GAME_EXAMPLES * len(starts))
    play.width, play.samples, play.stopping = stage.width, stage.samples, stage.stopping
    play.exploration, play.memory = stage.exploration, stage.memory
    play.unpruned, play.sparring = schedule.UNPRUNED_SHARE, stage.sparring
    with workspace() as memory:
        gradients = memory.planner.pruner.gradients
        gradients[:] = 0
        memory.planner.evaluator.cure_reward = stage.cure_reward
        for start, seed in zip(starts, seeds, strict=True):
            play_game(play, memory.planner, weights, start, seed, examples)
        memory.planner.evaluator.cure_reward = 0
        return examples[: play.written], gradients.copy()
