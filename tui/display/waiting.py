"""What a panel says while the search has nothing for it."""

from tui.live.view import GameView
from tui.worker.jobs import Health

HEALTH = {
    Health.COMPILING: "The advisor is compiling itself, on this first launch only. "
    "Go on entering: it will join in.",
    Health.RESTARTING: "The advisor is starting again…",
    Health.FAILED: "The advisor is not running. The game is safe.",
    Health.STARTING: "The advisor is starting…",
}


def waiting(view: GameView) -> str:
    busy = "Weighing your idea…" if view.advice.weighing else "…"
    return view.advice.trouble or HEALTH.get(view.advice.health or Health.READY, busy)
