"""What a panel says while the search has nothing for it."""

from tui.live.view import GameView
from tui.worker.jobs import Health

COMPILING = "The advisor is compiling itself first. That takes about a minute, once."
_HEALTH = {
    Health.COMPILING: "The advisor is compiling itself, once only: {}% done. You can go on.",
    Health.RESTARTING: "The advisor is starting again…",
    Health.FAILED: "The advisor is not running. The game is safe.",
    Health.STARTING: "The advisor is starting…",
}


def health_text(health: Health | None, compiled: int) -> str | None:
    """None while all is well."""
    return _HEALTH[health].format(compiled) if health in _HEALTH else None


def waiting(view: GameView) -> str:
    busy = "Weighing your idea…" if view.advice.weighing else "…"
    return view.advice.trouble or health_text(view.advice.health, view.advice.compiled) or busy
