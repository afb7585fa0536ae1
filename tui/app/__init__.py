"""The full-screen app."""

import gc
import threading
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tui.app.app import AdvisorApp


def run(start: "Path | Callable[[AdvisorApp], object] | None" = None) -> None:
    """Opens the home screen, goes on with a saved game or a transcript, or calls `start`."""
    # The worker process imports this package too, and has no use for Textual.
    from rich.console import Console

    from tui.app.app import AdvisorApp
    from tui.worker.process import ProcessWorker

    gc.freeze()  # or a full collection would go through every module in the middle of a key
    worker = ProcessWorker()
    app = AdvisorApp(worker, start, Console(stderr=True).color_system == "truecolor")
    # `go` needs networkx, which is too slow to import either at the start or at that key.
    preload = threading.Timer(2, import_module, ["networkx"])
    preload.start()
    try:
        app.run()
    finally:
        preload.cancel()
        worker.close()
    if fates := [*app.unsaved_fates, *app.games.close()]:
        raise SystemExit("\n".join(fates))
    if app.return_code:
        raise SystemExit("The app failed. Every entry is saved: start it again, and resume.")
