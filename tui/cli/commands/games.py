import os
from pathlib import Path

from advisor.notation import canonical
from advisor.record import library
from advisor.record.library import SavedGame
from advisor.rules.endings import RESULTS
from advisor.rules.entries import NewGame
from tui.cli.commands.options import JsonOption
from tui.cli.output import print_json, say
from tui.cli.plain.position import who
from tui.display.deck_only import describe


def command(as_json: JsonOption = False) -> None:
    """List the saved games, the last played first."""
    games = library.saved_games()
    if as_json:
        print_json(
            {"folder": _unicode(library.folder()), "games": [_document(game) for game in games]}
        )
    else:
        say("\n".join(map(_text, games)) or f"There is no saved game in {library.folder()}.")


def _document(game: SavedGame) -> dict[str, object]:
    return {
        "path": _unicode(game.path),
        "modified": game.modified.isoformat(timespec="seconds"),
        "game": game.options and canonical(NewGame(game.options)),
        "players": [{"role": player.role, "name": player.name} for player in game.players],
        "turn": game.turn,
        "result": game.result,
        "problem": game.problem,
    }


def _unicode(path: Path) -> str:
    """JSON cannot hold a name that is in another encoding."""
    return os.fsencode(path).decode(errors="replace")


def _text(game: SavedGame) -> str:
    standing = f"The team {RESULTS[game.result]}." if game.result else f"Turn {game.turn}."
    team = ", ".join(map(who, game.players)) or "No players yet"
    if game.options and game.options.deck_only:
        team = describe(game.options.deck_only)
    return f"{game.modified:%Y-%m-%d %H:%M}  {game.problem or f'{team}. {standing}'}\n  {game.path}"
