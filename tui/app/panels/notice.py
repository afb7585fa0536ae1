"""The lines above the prompt: whatever must not be missed."""

from collections.abc import Iterator, Sequence
from typing import Final

from rich.style import Style
from rich.text import Text

from advisor.record import Step
from advisor.rules.board import CITIES
from advisor.rules.entries import Epidemic, Move, Mutate, unforced
from advisor.rules.names import counted, listing
from advisor.rules.notes import Note, NoteKind
from advisor.rules.state import Cover
from search.wording import percent
from tui.app.panels.log import narrated, public_notes
from tui.app.panels.waiting import HEALTH
from tui.app.piece_style import SHAPES, Look
from tui.app.text_panel import flow, spread, wrap
from tui.live.game import Sitting
from tui.live.story import CAUGHT_UP, last_cards, placed
from tui.worker.jobs import Health

_URGENT: Final = (NoteKind.EPIDEMIC, NoteKind.CURE, NoteKind.WARNING, NoteKind.RESULT)


def notice(sitting: Sitting, width: int) -> list[Text]:
    """Whatever must not be missed, most urgent first."""
    look = sitting.look
    said = [
        Text(look.say(message.text), look.danger if message.alarm else "")
        for message in sitting.messages
    ]
    if sitting.refused:
        said.append(Text.assemble((" ^F ", look.chosen), " The table says otherwise: record it."))
    said += _alerts(sitting)
    lines = [line for text in said for line in wrap(text, width)]
    if not sitting.messages:
        lines += _chores(sitting, width) if sitting.fresh else []
        lines += [line for text in _reminders(sitting) for line in wrap(text, width)]
        lines += [line for tip in _tips(sitting) for line in wrap(tip, width, indent=2)]
    return lines or [Text()]


def _alerts(sitting: Sitting) -> Iterator[Text]:
    look, game, counsel = sitting.look, sitting.game, sitting.counsel
    if game.save_error:
        yield Text(f"{game.save_error} Type save-as.", look.danger)
    if conflicts := game.conflicts:
        yield Text(
            f"{counted(len(conflicts), 'conflict')} in the history: ^R shows it.", look.warning
        )
    if counsel.thinker.health is Health.FAILED and not sitting.shows_risk:
        yield Text(HEALTH[Health.FAILED], look.warning)
    if counsel.thinker.restarts > counsel.restarts_told:
        yield Text("The advisor stopped and was started again. Nothing is lost.", look.warning)
    if mistake := counsel.mistake:
        figures = f"from {percent(mistake.advised.win)} to {percent(mistake.idea.win)}"
        yield Text(
            f"Coach: that takes the chance of winning {figures}. ^Z takes it back.", look.warning
        )


def _chores(sitting: Sitting, width: int) -> list[Text]:
    """Which cubes to place. Those of this turn's earlier cards stay in view, but faint."""
    look, steps = sitting.look, sitting.game.steps
    latest = [step for step in steps[-sitting.fresh :] if step.turn and CAUGHT_UP not in step.marks]
    recent = max(last_cards(steps), latest, key=len)
    notes = _notes(recent, sitting)
    burst = [look.name(n.city) for n in notes if n.kind is NoteKind.OUTBREAK and n.city]
    alarm = f"Outbreak{'s' * (len(burst) > 1)} in {listing(burst)}!"
    parts = [Text(alarm, look.danger)] if burst else []
    earlier = recent[: len(recent) - len(latest)]
    cubes = [*_placements(earlier, look, fresh=False), *_placements(latest, look, fresh=True)]
    if cubes:
        parts = [Text(" Cubes ", look.chosen), *parts, *cubes]
    parts += [narrated(note, look) for note in notes if note.kind is NoteKind.NO_EFFECT]
    for step in latest:
        # What an Epidemic's notes say besides, such as to shuffle, is for the table to do.
        chore = isinstance(unforced(step.entry), Epidemic | Mutate)
        wanted = (*_URGENT, NoteKind.INFO) if chore else _URGENT
        parts += [narrated(note, look) for note in _notes([step], sitting) if note.kind in wanted]
    if parts:
        return flow(parts, width, gap=2)
    story = [note for note in _notes(latest, sitting) if note.kind is NoteKind.INFO]
    return [spread(Text(look.say(note.text), look.faint), Text(), width) for note in story[-1:]]


def _notes(steps: Sequence[Step], sitting: Sitting) -> list[Note]:
    return [note for step in steps for note in public_notes(step, sitting.hands_hidden)]


def _placements(steps: Sequence[Step], look: Look, fresh: bool) -> Iterator[Text]:
    for (city, color), change in placed(steps).items():
        style = look.disease(color) + Style(bold=True) if fresh else look.faint
        foreign = "" if CITIES[city].color is color else f" {color}"
        what = f"{change:+d}{SHAPES[color]}{foreign}".replace("-", "−")
        total = f" ({'now' if fresh else 'to'} {steps[-1].state.cubes.get((city, color), 0)})"
        yield Text.assemble((f"{look.name(city)} {what}", style), (total, look.faint))


def _reminders(sitting: Sitting) -> Iterator[Text]:
    """What can be entered now that the prompt does not ask for."""
    state, look = sitting.state, sitting.look
    if state.turn.may_look:
        yield Text(look.say("To report the Troubleshooter's look, type look."), look.faint)
    if state.terrorist is None or sitting.practice:
        return
    if state.result:
        yield Text("To check the Bio-Terrorist's log, enter its `log` lines.", look.faint)
        return
    maybe_met = any(state.terrorist.whereabouts.get(player.city) for player in state.players)
    moved = isinstance(sitting.game.steps[-1].entry, Move)
    if maybe_met and moved and state.terrorist.cover is Cover.HIDDEN:
        yield Text("If the Bio-Terrorist is there, type spotted.", look.faint)


def _tips(sitting: Sitting) -> list[Text]:
    """Event advice for moments that will have passed before the cards are typed in."""
    counsel, look = sitting.counsel, sitting.look
    plan, plans = counsel.shortlist.selected, counsel.briefing and counsel.briefing.advice.plans
    if not sitting.shows_advice or (plan and plans and plan.entries != plans[0].entries):
        return []
    return [
        Text.assemble((" Ahead ", look.chosen), " ", (look.say(tip.text), look.warning))
        for tip in counsel.tips
    ]
