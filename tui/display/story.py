"""The entries as a story, and what the last of them ask the table to do."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Final

from rich.style import Style
from rich.text import Text

from advisor.record import ADVISED, GameStep
from advisor.rules.board import CITIES
from advisor.rules.entries import (
    Draw,
    EmergencyCard,
    Entry,
    Epidemic,
    Force,
    Mutate,
    Play,
    Skip,
    unforced,
)
from advisor.rules.notes import Note, NoteKind
from advisor.rules.pieces import EMERGENCIES, Event
from advisor.rules.status import held_events
from advisor.words import Fact
from advisor.words.refusals_and_notes.events import OnEvents
from advisor.words.refusals_and_notes.infection import OnCubes, OnInfection
from tui.display.phrases import phrase
from tui.display.piece_style import SHAPES, PieceStyle
from tui.display.recap import move_parts, recap_parts
from tui.live.recent import CAUGHT_UP, last_cards, placed
from tui.live.view import GameView
from tui.live.visibility import MASKED

_RESILIENT: Final = Event.RESILIENT_POPULATION
_URGENT: Final = (NoteKind.EPIDEMIC, NoteKind.CURE, NoteKind.WARNING, NoteKind.RESULT)


def headline(step: GameStep, style: PieceStyle) -> Text:
    """The entry, marked if it departs from the rules, was advised, or no longer fits."""
    line = phrase(step.entry, style).copy()
    if step.conflict:
        line.stylize(Style(strike=True))
        why = f" {conflict(step, style)}"
        return Text.assemble(("✗ ", style.danger), line, (why, style.danger))
    if isinstance(step.entry, Force | Skip):
        return Text.assemble(("! ", style.warning), line)
    return line.append(" ✓", style.faint) if ADVISED in step.marks else line


def conflict(step: GameStep, style: PieceStyle) -> str:
    """Why an entry no longer fits. It is in the past, so there is nothing to type next."""
    return replace(style, controls="buttons").say(step.conflict) if step.conflict else ""


def story(step: GameStep, style: PieceStyle) -> Iterator[Text]:
    plain = step.conflict or isinstance(step.entry, Force | Skip)
    if plain or not step.notes or MASKED in step.marks:
        yield headline(step, style)
    for note in step.notes:
        yield narrated(note, style)


def narrated(note: Note, style: PieceStyle) -> Text:
    styles = {
        NoteKind.OUTBREAK: style.danger,
        NoteKind.EPIDEMIC: style.danger,
        NoteKind.WARNING: style.warning,
        NoteKind.CURE: style.good,
        NoteKind.RESULT: style.strong,
        NoteKind.TURN: style.accent,
        NoteKind.NO_EFFECT: style.faint,
    }
    sign = style.cubes(note.color) + " " if note.color and note.cubes else ""
    return Text.assemble(sign, (style.say(note.fact), styles.get(note.kind, "")))


def table_tasks(view: GameView, style: PieceStyle) -> list[Text]:
    """Which cubes to place. Those of this turn's earlier cards stay in view, but faint."""
    if view.recap:
        return recap_parts(view.recap, view.state, style)
    steps, newest = view.steps, _newest(view)
    recent = max(last_cards(steps), newest, key=len)
    notes = [note for step in recent for note in step.notes]
    burst = [n.city for n in notes if n.kind is NoteKind.OUTBREAK and n.city]
    parts = [Text(style.say(OnCubes.ALARM(cities=burst)), style.danger)] if burst else []
    earlier = recent[: len(recent) - len(newest)]
    cubes = [*_placements(earlier, style, fresh=False), *_placements(newest, style, fresh=True)]
    if view.to_move:
        parts = move_parts(view.to_move, view.state, style)
    elif cubes:
        parts = [Text(" Cubes ", style.chosen), *parts, *cubes]
    spared = {note.fact: note for note in notes if note.kind is NoteKind.NO_EFFECT}
    parts += [narrated(note, style) for note in spared.values()]
    pause = _pause(view)
    for step in newest:
        # What an Epidemic's notes say besides, such as to shuffle, is for the table to do.
        wanted = (*_URGENT, NoteKind.INFO) if _is_for_the_table(unforced(step.entry)) else _URGENT
        parts += [
            Text(style.say(pause), style.warning)
            if pause and _is_shuffle(note)
            else narrated(note, style)
            for note in step.notes
            if note.kind in wanted or _is_shuffle(note)
        ]
    return parts


def _is_for_the_table(entry: Entry) -> bool:
    has_emergency = isinstance(entry, Draw) and not EMERGENCIES.isdisjoint(entry.cards)
    return has_emergency or isinstance(entry, Epidemic | Mutate | EmergencyCard)


def _is_shuffle(note: Note) -> bool:
    return note.fact.words is OnInfection.INTENSIFY


def _pause(view: GameView) -> Fact | None:
    """Resilient Population comes before the shuffle, which cannot be taken back."""
    state, advice = view.state, view.advice
    if not (view.shows_advice and state.before_intensify and _RESILIENT in held_events(state)):
        return None
    first = view.plan.entries[0] if view.plan else None
    if isinstance(first, Play) and first.event is _RESILIENT and first.city:
        return OnEvents.RESILIENT_FIRST(city=first.city)
    if advice.thinking:
        return OnEvents.RESILIENT_PENDING()
    return None


def last_remark(view: GameView) -> Fact | None:
    """What the last entry did, for when it leaves the table nothing to do."""
    notes = [note for step in _newest(view) for note in step.notes if note.kind is NoteKind.INFO]
    return notes[-1].fact if notes else None


def _newest(view: GameView) -> list[GameStep]:
    added = view.steps[-(view.added or 1) :]
    return [step for step in added if step.turn and CAUGHT_UP not in step.marks]


def _placements(steps: Sequence[GameStep], style: PieceStyle, fresh: bool) -> Iterator[Text]:
    for (city, color), change in placed(steps).items():
        ink = style.disease(color) + Style(bold=True) if fresh else style.faint
        foreign = "" if CITIES[city].color is color else f" {color}"
        what = f"{change:+d}{SHAPES[color]}{foreign}".replace("-", "−")
        total = f" ({'now' if fresh else 'to'} {steps[-1].board.cubes.get((city, color), 0)})"
        yield Text.assemble((f"{style.name(city)} {what}", ink), (total, style.faint))
