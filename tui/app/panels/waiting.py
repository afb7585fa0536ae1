"""What a panel says while the search has nothing for it."""

from tui.live.game import LiveGame
from tui.worker.jobs import Health, WeighIdea

HEALTH = {
    Health.COMPILING: "The advisor is compiling itself, on this first launch only. "
    "Go on entering: it will join in.",
    Health.RESTARTING: "The advisor is starting again…",
    Health.FAILED: "The advisor is not running. The game is safe.",
    Health.STARTING: "The advisor is starting…",
}


def waiting(live: LiveGame) -> str:
    latest = live.advice
    busy = "Weighing your idea…" if latest.client.is_working_on(WeighIdea) else "…"
    return latest.trouble or HEALTH.get(latest.client.health or Health.READY, busy)
