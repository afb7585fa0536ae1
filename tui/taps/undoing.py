"""Undo and redo, where several people enter."""

from collections.abc import Sequence
from functools import partial
from itertools import takewhile

from advisor.record import Game, GameStep
from advisor.words import Fact
from tui.display.phrases import phrases
from tui.entry.calling import Effect, at_once
from tui.entry.questions import Choice, Dialogue, Question, ask
from tui.live.game import check_side
from tui.taps.context import TapContext
from tui.taps.people import person
from tui.words.table import AtTable

_LISTED = 6  # entries


def undo(context: TapContext) -> Dialogue[Effect]:
    live, phone, state = context.live, context.phone, context.view.state
    depth = _own_depth(live.game, phone.author)
    if depth is None and live.game.undos and (change := live.game.undos[-1]).keep:
        check_side([change], phone.viewer)
        what = "A correction of the history"
        if not change.records:
            what = _listed(context.view.steps[change.keep :], context)
        yield from _sure(AtTable.ASK_UNDO(who=person(change.by, state)), what, "Undo it", context)
    return (yield from at_once(partial(live.undo, phone.viewer, depth or 0)))


def redo(context: TapContext) -> Dialogue[Effect]:
    live, phone, state = context.live, context.phone, context.view.state
    if (change := live.game.redos[-1]).by != phone.author:
        check_side([change], phone.viewer)
        recap = context.view.recap
        what = phrases(recap.removed[:_LISTED], context.style).plain if recap else ""
        yield from _sure(AtTable.ASK_REDO(who=person(change.by, state)), what, "Redo it", context)
    return (yield from at_once(partial(live.redo, phone.viewer)))


def _own_depth(game: Game, author: str) -> int | None:
    """How many changes of others lie on the author's last, if that can go by itself."""
    depth = len([*takewhile(lambda undo: undo.by != author, reversed(game.undos))])
    if depth == len(game.undos):
        return None
    turns = {step.turn for step in game.steps[game.undos[-depth - 1].keep :]}
    return depth if not depth or (len(turns) == 1 and game.can_lift(depth)) else None


def _listed(steps: Sequence[GameStep], context: TapContext) -> str:
    listed = phrases((step.entry for step in steps[:_LISTED]), context.style).plain
    return listed + " …" * (len(steps) > _LISTED)


def _sure(prompt: Fact, what: str, yes: str, context: TapContext) -> Dialogue[None]:
    return ask(Question(context.style.say(prompt), (), Choice(None, yes), guide=[what]))
