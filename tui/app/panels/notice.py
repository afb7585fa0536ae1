"""The lines above the prompt: whatever must not be missed."""

from collections.abc import Iterator, Sequence
from typing import Final

from rich.style import Style
from rich.text import Text

from advisor.record import GameStep
from advisor.rules.board import CITIES
from advisor.rules.entries import Epidemic, Move, Mutate, unforced
from advisor.rules.names import counted, listing
from advisor.rules.notes import Note, NoteKind
from advisor.rules.state import Cover
from search.wording import percent
from tui.app.panels.log import narrated, public_notes
from tui.display.lines import flow, spread, wrap
from tui.display.piece_style import SHAPES, PieceStyle
from tui.live.game import LiveGame
from tui.live.recent import CAUGHT_UP, last_cards, placed

_URGENT: Final = (NoteKind.EPIDEMIC, NoteKind.CURE, NoteKind.WARNING, NoteKind.RESULT)


def notice(live: LiveGame, width: int) -> list[Text]:
    """Whatever must not be missed, most urgent first."""
    style = live.style
    said = [
        Text(style.say(message.text), style.danger if message.alarm else "")
        for message in live.messages
    ]
    if live.refused:
        said.append(Text.assemble((" ^F ", style.chosen), " The table says otherwise: record it."))
    said += _alerts(live)
    lines = [line for text in said for line in wrap(text, width)]
    if not live.messages:
        lines += _table_tasks(live, width) if live.fresh else []
        lines += [line for text in _reminders(live) for line in wrap(text, width)]
        lines += [line for tip in _tips(live) for line in wrap(tip, width, indent=2)]
    return lines or [Text()]


def _alerts(live: LiveGame) -> Iterator[Text]:
    style, game, latest = live.style, live.game, live.advice
    if game.save_error:
        yield Text(f"{game.save_error} Type save-as.", style.danger)
    if conflicts := game.conflicts:
        yield Text(
            f"{counted(len(conflicts), 'conflict')} in the history: ^R shows it.", style.warning
        )
    if latest.client.notice:
        yield Text(latest.client.notice, style.warning)
    if mistake := latest.mistake:
        figures = f"from {percent(mistake.advised.win)} to {percent(mistake.idea.win)}"
        yield Text(
            f"Coach: that takes the chance of winning {figures}. ^Z takes it back.", style.warning
        )


def _table_tasks(live: LiveGame, width: int) -> list[Text]:
    """Which cubes to place. Those of this turn's earlier cards stay in view, but faint."""
    style, steps = live.style, live.game.steps
    newest = [step for step in steps[-live.fresh :] if step.turn and CAUGHT_UP not in step.marks]
    recent = max(last_cards(steps), newest, key=len)
    notes = _notes(recent, live)
    burst = [style.name(n.city) for n in notes if n.kind is NoteKind.OUTBREAK and n.city]
    alarm = f"Outbreak{'s' * (len(burst) > 1)} in {listing(burst)}!"
    parts = [Text(alarm, style.danger)] if burst else []
    earlier = recent[: len(recent) - len(newest)]
    cubes = [*_placements(earlier, style, fresh=False), *_placements(newest, style, fresh=True)]
    if cubes:
        parts = [Text(" Cubes ", style.chosen), *parts, *cubes]
    parts += [narrated(note, style) for note in notes if note.kind is NoteKind.NO_EFFECT]
    for step in newest:
        # What an Epidemic's notes say besides, such as to shuffle, is for the table to do.
        for_the_table = isinstance(unforced(step.entry), Epidemic | Mutate)
        wanted = (*_URGENT, NoteKind.INFO) if for_the_table else _URGENT
        parts += [narrated(note, style) for note in _notes([step], live) if note.kind in wanted]
    if parts:
        return flow(parts, width, gap=2)
    story = [note for note in _notes(newest, live) if note.kind is NoteKind.INFO]
    return [spread(Text(style.say(note.text), style.faint), Text(), width) for note in story[-1:]]


def _notes(steps: Sequence[GameStep], live: LiveGame) -> list[Note]:
    return [note for step in steps for note in public_notes(step, live.hands_hidden)]


def _placements(steps: Sequence[GameStep], style: PieceStyle, fresh: bool) -> Iterator[Text]:
    for (city, color), change in placed(steps).items():
        ink = style.disease(color) + Style(bold=True) if fresh else style.faint
        foreign = "" if CITIES[city].color is color else f" {color}"
        what = f"{change:+d}{SHAPES[color]}{foreign}".replace("-", "−")
        total = f" ({'now' if fresh else 'to'} {steps[-1].state.cubes.get((city, color), 0)})"
        yield Text.assemble((f"{style.name(city)} {what}", ink), (total, style.faint))


def _reminders(live: LiveGame) -> Iterator[Text]:
    """What can be entered now that the prompt does not ask for."""
    state, style = live.state, live.style
    if state.turn.may_look:
        yield Text(style.say("To report the Troubleshooter's look, type look."), style.faint)
    if state.terrorist is None or live.practice:
        return
    if state.result:
        yield Text("To check the Bio-Terrorist's log, enter its `log` lines.", style.faint)
        return
    maybe_met = any(state.terrorist.whereabouts.get(player.city) for player in state.players)
    moved = isinstance(live.game.steps[-1].entry, Move)
    if maybe_met and moved and state.terrorist.cover is Cover.HIDDEN:
        yield Text("If the Bio-Terrorist is there, type spotted.", style.faint)


def _tips(live: LiveGame) -> list[Text]:
    """Event advice for moments that will have passed before the cards are typed in."""
    latest, style = live.advice, live.style
    plan, plans = latest.shortlist.selected, latest.briefing and latest.briefing.advice.plans
    if not live.shows_advice or (plan and plans and plan.entries != plans[0].entries):
        return []
    return [
        Text.assemble((" Ahead ", style.chosen), " ", (style.say(tip.text), style.warning))
        for tip in latest.tips
    ]
