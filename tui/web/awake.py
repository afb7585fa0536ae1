"""Keeps the laptop from falling asleep while nobody touches it, because all are on their phones."""

import logging
import threading
from typing import Final

MAY_SLEEP: Final = "This computer could not be kept awake, so turn its automatic sleep off."


class StayAwake:
    """On a thread of its own, because asking the system can take seconds."""

    def __init__(self) -> None:
        self.failed = False
        self.settled = threading.Event()  # the system has answered
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._hold, daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stop.set()
        self._thread.join(timeout=2)

    def _hold(self) -> None:
        logging.getLogger("wakepy").addHandler(logging.NullHandler())  # or it writes over the app
        try:
            from wakepy import keep

            with keep.running(on_fail="error"):
                self.settled.set()
                self._stop.wait()
        except Exception:  # whatever the system makes of it, the game goes on
            self.failed = True
            self.settled.set()
