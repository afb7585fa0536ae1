from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Final, Literal

import typer

from advisor.notation import canonical
from advisor.record.atomic import write_atomically
from search.results import Budget
from tui.cli.commands import options
from tui.cli.output import announce_compile, print_json, say

if TYPE_CHECKING:
    from search.arena.games import Contestant, Deal, PlayedGame
    from search.arena.match import Standing

_TURN_SECONDS: Final = 0.04
_LAST_SEED: Final = 10**12  # training deals lie beyond


def _checked_gain(points: float | None) -> float | None:
    if points is not None and not 0 < points < 100:
        raise typer.BadParameter(f"{points:g} is not between 0 and 100 points.")
    return points


def command(
    games: Annotated[int, typer.Option(min=1, max=10**7, help="How many deals.")] = 100,
    game: Annotated[
        str, typer.Option(help="The options of a `game` line, such as 'epidemics=4 events=none'.")
    ] = "",
    players: Annotated[int, typer.Option(min=2, max=5, help="The team, with random roles.")] = 4,
    roles: Annotated[str, typer.Option(help="These roles instead, in seat order: a,b,c.")] = "",
    deals: Annotated[
        Path | None, typer.Option(help="A file of fixed deals, played in rotation.")
    ] = None,
    terrorist: Annotated[
        Literal["script", "lookahead"],
        typer.Option(help="The Bio-Terrorist that the search assumes, or that of practice games."),
    ] = "script",
    seconds: options.SecondsOption = None,
    iterations: options.IterationsOption = None,
    seed: Annotated[int, typer.Option(min=0, max=_LAST_SEED, help="The first deal.")] = 0,
    threads: options.ThreadsOption = None,
    settings: Annotated[
        str, typer.Option("--with", help="Search settings, such as weights=FILE,visits=1.")
    ] = "",
    versus: Annotated[
        str | None, typer.Option(help="A rival on the same deals: what it changes, as in --with.")
    ] = None,
    gain: Annotated[
        float | None,
        typer.Option(
            help="Stop once it is clear whether the rival is so many points better, or no better.",
            callback=_checked_gain,
        ),
    ] = None,
    calibrate: Annotated[
        bool, typer.Option("--calibrate", help="Compare the win chances shown with the results.")
    ] = False,
    save: Annotated[Path | None, typer.Option(help="A folder for the games' transcripts.")] = None,
    as_json: options.JsonOption = False,
) -> None:
    """Play whole games on hidden decks, following the advice. A turn gets 0.04 s by default."""
    from search.arena import settings as asked
    from search.arena.games import Contestant, Deal
    from search.mcts.tuning import cores
    from tui.cli.plain.arena import arena_document, arena_text

    if gain and versus is None:
        raise typer.BadParameter("--gain needs a rival: add --versus.")
    budget = Budget(_TURN_SECONDS) if seconds is iterations is None else Budget(seconds, iterations)
    try:
        contestants = [asked.changed(Contestant(budget), settings)]
        contestants += [] if versus is None else [asked.changed(contestants[0], versus)]
        chosen, team = asked.options_from(game), asked.team_from(roles) if roles else players
        if deals is None:
            asked.check(Deal(chosen, team, seed))
        fixed = [*asked.fixed_deals(deals, chosen)] if deals else [None]
    except asked.SettingError as error:
        raise typer.BadParameter(str(error)) from error
    if save:
        save.mkdir(parents=True, exist_ok=True)

    announce_compile()
    ahead = terrorist == "lookahead"
    dealt = (Deal(chosen, team, seed + n, fixed[n % len(fixed)], ahead) for n in range(games))
    standing = _play(dealt, games, contestants, min(threads or cores(), games), gain, save)
    if as_json:
        print_json(arena_document(standing, gain, calibrate))
    else:
        say(arena_text(standing, gain, calibrate))


def _play(
    deals: "Iterator[Deal]",
    games: int,
    contestants: "list[Contestant]",
    processes: int,
    gain: float | None,
    folder: Path | None,
) -> "Standing":
    from search.arena.match import Scorecard, Standing, play_deals
    from tui.cli.plain.arena import progress_text
    from tui.cli.progress import progress

    standing = Standing(tuple(Scorecard() for _ in contestants))
    with progress(games) as report:
        for deal, played in play_deals(deals, contestants, processes):
            standing.add(played)
            report(standing.deals, progress_text(standing))
            if folder:
                _save(folder, deal, played)
            if gain and standing.verdict(gain / 100) is not None:
                break
    return standing


def _save(folder: Path, deal: "Deal", played: "list[PlayedGame]") -> None:
    for side, game in zip(("", "-rival"), played, strict=False):
        lines = "".join(f"{canonical(entry)}\n" for entry in game.entries)
        write_atomically(folder / f"{deal.seed}{side}-{game.result}.txt", lines.encode())
