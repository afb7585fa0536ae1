from typing import Annotated

import typer

from advisor.rules.refusal import Refusal
from tui.cli.commands import options
from tui.cli.output import announce_compile, print_json, say


def command(
    game: Annotated[
        str, typer.Option(help="The options of a `game` line, such as 'brink=2013'.")
    ] = "",
    seconds: options.SecondsOption = None,
    threads: options.ThreadsOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Measure the search's speed, about a second for each figure, and print its signature."""
    from search.arena.bench import measure
    from search.arena.settings import SettingError, options_from
    from search.mcts.tuning import cores

    announce_compile()
    try:
        speeds = measure(options_from(game), seconds or 1.0, threads or cores())
    except (SettingError, Refusal) as error:
        raise typer.BadParameter(str(error)) from error
    if as_json:
        print_json(speeds)
        return
    ratio = speeds.kernel_actions / speeds.referee_actions
    gain = speeds.iterations_all_cores / speeds.iterations_one_core
    rows = (
        ("Random actions, referee", speeds.referee_actions, ""),
        ("Random actions, kernel", speeds.kernel_actions, f" ({ratio:,.0f} times the referee)"),
        ("Positions evaluated", speeds.positions_evaluated, ""),
        ("Search iterations, 1 core", speeds.iterations_one_core, ""),
        (
            f"Search iterations, {speeds.cores} core{'s' * (speeds.cores > 1)}",
            speeds.iterations_all_cores,
            f" ({gain:.2f}x)",
        ),
    )
    for title, rate, remark in rows:
        say(f"{title:<28}{rate:>12,.0f} a second{remark}")
    say(f"{'Signature':<28}{speeds.signature:>12}")
