"""Arguments and options that several commands take."""

from typing import Annotated

import typer

from search.levels.model import Level
from search.results import MAX_ITERATIONS, MAX_SECONDS, MAX_SEED, MAX_THREADS


def checked_seconds(seconds: float | None) -> float | None:
    if seconds is not None and not 0 < seconds <= MAX_SECONDS:  # nan fails this too
        raise typer.BadParameter(f"{seconds:g} is not above 0 and at most {MAX_SECONDS} seconds.")
    return seconds


GameArgument = Annotated[
    str, typer.Argument(metavar="GAME", help="A saved game, a transcript, or - for standard input.")
]
LevelOption = Annotated[
    Level | None,
    typer.Option("--level", case_sensitive=False, help="The level of your chance on your own."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
SecondsOption = Annotated[
    float | None, typer.Option("--seconds", help="How long to think.", callback=checked_seconds)
]
IterationsOption = Annotated[
    int | None,
    typer.Option(
        "--iterations",
        min=0,
        max=MAX_ITERATIONS,
        help="How much to think. With a seed and one thread, the answer repeats exactly.",
    ),
]
SeedOption = Annotated[
    int, typer.Option("--seed", min=0, max=MAX_SEED, help="Chooses the sampled futures.")
]
ThreadsOption = Annotated[
    int | None,
    typer.Option(
        "--threads", min=1, max=MAX_THREADS, help="How many cores to use; all by default."
    ),
]
