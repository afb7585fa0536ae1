"""What a panel says while the search has nothing for it."""

from tui.live.game import LiveGame
from tui.worker.jobs import Health, WeighIdea

HEALTH = {
    Health.COMPILING: "The advisor is compiling itself, on this first launch only. "
    "Go on entering: it will join in.",
    Health.RESTARTING: "The advisor stopped, and is being started again. The game is safe.",
    Health.FAILED: "The advisor keeps stopping, and will try again after the next entry. The game "
    "is safe. `pandemic-advisor bench` shows the error.",
    Health.STARTING: "The advisor is starting…",
}


def waiting(live: LiveGame) -> str:
    latest = live.advice
    busy = "Weighing your idea…" if latest.client.is_working_on(WeighIdea) else "…"
    return latest.trouble or HEALTH.get(latest.client.health or Health.READY, busy)
