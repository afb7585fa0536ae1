"""The full-screen app."""

from pathlib import Path


def run(path: Path | None = None) -> None:
    """Opens the home screen, or goes on with a saved game or a transcript."""
    # The worker process imports this package too, and has no use for Textual.
    from rich.console import Console

    from tui.app.app import AdvisorApp
    from tui.app.thinking.process import ProcessWorker

    worker = ProcessWorker()
    app = AdvisorApp(worker, path, Console(stderr=True).color_system == "truecolor")
    try:
        app.run()
    finally:
        worker.close()
    if app.return_code:
        raise SystemExit(app.return_code)
