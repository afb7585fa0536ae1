"""Every command, for the app, the console and the phones. To add one, add a function and a row."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import Final

from advisor.record import library
from advisor.record.transcripts import write_transcript
from advisor.rules.pieces import UNANNOUNCED
from advisor.rules.refusal import Refusal
from advisor.rules.state import Step
from advisor.words.refusals_and_notes.history import Past
from search.analysis.apply_entries import after
from tui.entry import deck_only, position
from tui.entry.calling import Caller, Command, FrontEnd, Games, Outcome, Repairs, When, at_once
from tui.entry.catch_up import catch_up
from tui.entry.ending import is_over
from tui.entry.files import ask_path, export_dialogue
from tui.entry.intents import Entries, Option, entries_for, settle
from tui.entry.questions import Choice, Dialogue, Question, ask
from tui.entry.reading import read_line
from tui.entry.travel import ask_route
from tui.entry.tried_turn import IDEA, tried_turn
from tui.live.game import LiveGame
from tui.live.latest_advice import has_choice
from tui.live.visibility import Viewer
from tui.words.refusals import OnCommands


def _live(method: Callable[[LiveGame, Viewer], object]) -> Callable[[Caller], Dialogue[Outcome]]:
    return lambda caller: at_once(partial(method, caller.live, caller.viewer))


def _asking(
    method: Callable[[LiveGame, Viewer, Hashable], object],
) -> Callable[[Caller], Dialogue[Outcome]]:
    return lambda caller: at_once(partial(method, caller.live, caller.viewer, caller.desk))


def _override(caller: Caller) -> Dialogue[Outcome]:
    yield from ()
    return Repairs((caller.refused,) if caller.refused else ())


def _position(caller: Caller) -> Dialogue[Outcome]:
    entries = yield from position.edit(caller.state, caller.style)
    return Repairs(entries or (), goes_on=entries is not None)


def _catch_up(caller: Caller) -> Dialogue[Outcome]:
    asking = catch_up(caller.state, caller.style, hidden=caller.view.hands_hidden)
    return Repairs(*(yield from asking))


def _full_game(caller: Caller) -> Dialogue[Outcome]:
    assert caller.view.deck_only
    return deck_only.catch_up(caller.view.deck_only, caller.live.settings, caller.style)


def _type(caller: Caller) -> Dialogue[Outcome]:
    deck, style = caller.view.deck_only, caller.style
    read = deck_only.question(deck, style).read if deck else partial(read_line, caller.state, style)
    example = "deck add lima 2" if deck else "drive miami, treat"
    guide = [f"Any line that the app takes, such as: {example}"]
    return entries_for(Question("Type a line", read=read, guide=guide))


def _idea(caller: Caller) -> Dialogue[Outcome]:
    state = caller.state
    if not (entries := (yield from tried_turn(IDEA, state, caller.style, caller.question_at))):
        return ()
    # An idea leaves no trace, so it could be used to try out what the others hold.
    hands = zip(state.players, after(state, entries).players, strict=True)
    guessed = any(new.hand.count(UNANNOUNCED) < old.hand.count(UNANNOUNCED) for old, new in hands)
    if guessed and state is not caller.live.state:
        raise Refusal(OnCommands.UNSEEN_CARDS())
    return partial(caller.live.weigh, *entries, viewer=caller.viewer, desk=caller.desk)


def _route(caller: Caller) -> Dialogue[Outcome]:
    return ask_route(caller.state, caller.style)


def _reveal(caller: Caller) -> Dialogue[Outcome]:
    if not caller.view.sealed:
        return (yield from at_once(caller.live.reveal))
    return (yield from at_once(caller.live.open_hands)) if (yield from is_over()) else ()


def _export(caller: Caller) -> Dialogue[Outcome]:
    path = yield from export_dialogue(datetime.now())
    return partial(write_transcript, caller.live.game, path) if path else ()


def _save_as(caller: Caller) -> Dialogue[Outcome]:
    if not (path := (yield from ask_path("Save the game as", library.new_path().name))):
        return ()

    def save() -> str:
        caller.live.game.save_as(path)
        return f"From now on the game is saved in {path.resolve()}."

    return save


_with_board = partial(When, games=Games.FULL)
_BOARD: Final = _with_board()
_NO_BOARD: Final = When(games=Games.DECK_ONLY)
_UNDONE: Final = When(lambda c: c.view.can_redo, Past.NOTHING_TO_REDO())
_REFUSED: Final = When(lambda c: c.refused, OnCommands.NOTHING_REFUSED())
_SET_UP: Final = _with_board(lambda c: c.view.state.turn.step is not Step.SETUP)
_IN_PLAY: Final = _with_board(lambda c: c.view.in_play)
_REAL_CARDS: Final = _with_board(lambda c: c.view.in_play and not c.view.practice)
_CARD_DUE: Final = _with_board(lambda c: c.view.can_deal)
_HIDDEN: Final = _with_board(
    lambda c: c.view.hands_hidden or c.view.revealed or c.view.sealed, OnCommands.NOTHING_HIDDEN()
)
_NO_ADVICE: Final = OnCommands.NO_ADVICE()
_HINTS: Final = _with_board(lambda c: c.view.gives_hints and not c.view.shows_advice, _NO_ADVICE)
_ADVICE: Final = _with_board(lambda c: c.view.shows_advice, _NO_ADVICE)
_CHOICE: Final = _with_board(lambda c: c.view.gives_hints and has_choice(c.state), _NO_ADVICE)

_app = partial(Command, where=FrontEnd.APP)
_console = partial(Command, where=FrontEnd.CONSOLE)
_laptop = partial(Command, where=FrontEnd.APP | FrontEnd.CONSOLE)
_screens = partial(Command, where=FrontEnd.APP | FrontEnd.PHONES, button="")

COMMANDS: Final = [
    _console("show", "Describe the position"),
    _console("risk", "What can go wrong this turn, and in the round", when=_BOARD),
    _console("risk", "The odds, or those of the next N cards", when=_NO_BOARD, usage="[cards=N]"),
    _console("count", "The turns and cards left", when=_BOARD),
    _console(
        "advise",
        "The best plans, and the team plan",
        when=_BOARD,
        usage="[seconds=S] [iterations=N] [seed=K] [threads=T] [team-plan=off] [level=NAME]",
    ),
    _console("accept", "Enter the first of those plans, or another", when=_BOARD, usage="[N]"),
    Command("undo", "Undo the last entry or edit", _live(LiveGame.undo), key="ctrl+z", button=""),
    Command("redo", "Redo", _live(LiveGame.redo), _UNDONE, key="ctrl+y"),
    _app(
        "override",
        "The table says otherwise: record what was refused",
        _override,
        _REFUSED,
        key="ctrl+f",
    ),
    _screens(
        "history",
        "Change, insert or delete a past entry",
        key="ctrl+r",
        button="Change a past entry",
    ),
    _console("history", "List every entry, with its number"),
    _console("change", "Put an earlier entry right", usage="N LINE"),
    _console("insert", "Put a line before an earlier entry", usage="N LINE"),
    _console("delete", "Take an earlier entry out", usage="N"),
    _console("reassign", "Let an entry that was another player's count after all", usage="N"),
    _screens(
        "position",
        "Edit the position",
        _position,
        _SET_UP,
        key="ctrl+e",
        button="Correct the position",
    ),
    _screens(
        "catch-up",
        "Catch up after turns that nobody typed",
        _catch_up,
        _REAL_CARDS,
        button="Catch up with the table",
        long=True,
    ),
    Command(
        "catch-up",
        "Describe the board, and go on as a full game with advice",
        _full_game,
        _NO_BOARD,
        usage="ROLE ROLE ... (from whose turn it is)",
        button="Catch up, for advice",
        long=True,
    ),
    Command("type", "Type a line", _type, where=FrontEnd.PHONES),
    _console(
        "practice",
        "Start a game whose cards the advisor turns",
        when=_BOARD,
        usage="[players=N] [seed=K] [the options of a game line]",
    ),
    _laptop("deal", "Turn the next card", _live(LiveGame.deal), _CARD_DUE),
    _console("peek", "Take the Troubleshooter's look, in a practice game", when=_BOARD),
    _screens("hint", "Give a hint", _asking(LiveGame.hint), _HINTS, key="ctrl+g"),
    _console("hint", "The next hint for this turn", when=_BOARD, usage="[the options of advise]"),
    _screens("advice", "Show the plan", _asking(LiveGame.show_plans), _HINTS, key="f5"),
    _screens("think", "Think longer", _asking(LiveGame.think_longer), _ADVICE, key="ctrl+t"),
    _screens("why", "Why this plan? The figures behind it", when=_ADVICE, key="f3"),
    _console("why", "The figures behind the last advice", when=_BOARD),
    _console("coach", "Set the level of help", usage="advice|quiet|hints|compare|risk|record"),
    Command(
        "idea",
        "What about our idea?",
        _idea,
        _CHOICE,
        key="ctrl+o",
        usage="LINE; LINE ... [the options of advise]",
        button="",
    ),
    _laptop("route", "The ways to a city", _route, _IN_PLAY, usage="CITY [pawn=ROLE]"),
    _laptop("reveal", "Show what is hidden, until the next entry", _reveal, _HIDDEN, key="ctrl+k"),
    _screens("review", "Review this game", when=_BOARD, button="Review the game"),
    _laptop("export", "Write the game to a transcript", _export),
    _app("save-as", "Save the game somewhere else", _save_as),
    _console("save", "Save to a new file from now on", usage="FILE"),
    _app("phones", "Phones: let everybody join from a browser"),
    _app("settings", "Settings: level of help, coach, language, theme", key="f2"),
    _app("home", "Leave the game for the home screen"),
    _app("powers", "What each role and event does", when=_BOARD, key="f4"),
    _app("help", "Help", key="f1"),
    _console("help", "The lines that start with a word; help lines lists them all", usage="[WORD]"),
    _laptop("quit", "Quit", key="ctrl+q"),
]


def listed(front_end: FrontEnd, games: Games) -> dict[str, Command]:
    """By word, as the help shows them."""
    return {c.word: c for c in COMMANDS if front_end in c.where and games & c.when.games}


def known(front_end: FrontEnd, games: Games) -> dict[str, Command]:
    """With those of the other kind of game, which are refused with a reason."""
    return listed(front_end, ~games) | listed(front_end, games)


def applicable(caller: Caller) -> dict[str, Command]:
    commands = listed(caller.front_end, Games.of(caller.view))
    return {word: command for word, command in commands.items() if command.applies(caller)}


def or_command(
    question: Question[Option | Command], commands: dict[str, Command]
) -> Dialogue[Entries | Command]:
    """The table's question, to which a command's word is an answer too."""
    words = [Choice(c, word, (word,), c.title, minor=True) for word, c in commands.items()]
    option = yield from ask(replace(question, choices=[*question.choices, *words]))
    return option if isinstance(option, Command) else (yield from settle(option))
