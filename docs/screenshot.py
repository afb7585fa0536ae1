"""Draws docs/screenshot.svg: the real app with the real advice, part-way through a game.

python docs/screenshot.py
"""

import asyncio
import os
import re
import tempfile
from pathlib import Path

from advisor.record import library, load
from tui.app.app import AdvisorApp
from tui.worker.process import ProcessWorker

DOCS = Path(__file__).parent
GAME = DOCS.parent / "fixtures" / "games" / "base.txt"
TURN = 11
SIZE = 120, 36


async def picture() -> str:
    game = load(GAME)
    app = AdvisorApp(ProcessWorker(), game.branch(sum(step.turn < TURN for step in game.steps)))
    async with app.run_test(size=SIZE) as pilot:
        await pilot.pause(0.5)
        while not app.client.idle:
            await pilot.pause(0.2)
        await pilot.pause(0.2)
        svg = app.export_screenshot(simplify=True)
    # A picture in a web page cannot fetch a font, so name those that systems have.
    svg = re.sub(r"@font-face \{.*?\}\s*", "", svg, flags=re.DOTALL)
    svg = svg.replace("<svg ", '<svg xml:space="preserve" ', 1)  # or some viewers close up words
    return svg.replace("Fira Code, monospace", "DejaVu Sans Mono, Menlo, Consolas, monospace")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ[library.HOME_VARIABLE] = home
        os.environ.pop("NO_COLOR", None)
        (DOCS / "screenshot.svg").write_text(asyncio.run(picture()), encoding="utf-8")
