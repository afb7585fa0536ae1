"""One phone at one moment: all that its dialogues may look at."""

from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, Protocol

from rich.text import Text

from advisor.notation import Go
from advisor.record import Game
from advisor.rules import entries as e
from advisor.rules.refusal import Refusal
from advisor.rules.state import State
from tui.display.piece_style import PieceStyle
from tui.entry.intents import Entries
from tui.entry.questions import Choice, Dialogue, Question, ask, confirm
from tui.live.drill import Drill
from tui.live.game import LiveGame
from tui.live.seating import Bystander, Phone, Seating, check_own_cards
from tui.live.settings import Settings
from tui.live.setup import GameSetup
from tui.live.view import GameView
from tui.taps.menus import Effect
from tui.taps.study import Study
from tui.worker.client import WorkerClient


class Host(Protocol):
    """Whoever owns the live game: the app, or the `serve` command."""

    live: LiveGame | None
    settings: Settings
    client: WorkerClient

    def adopt(self, settings: Settings) -> str | None: ...

    def open_game(self, game: Game, opening: GameSetup | None = None) -> None: ...


@dataclass(frozen=True)
class TapContext:
    host: Host
    seating: Seating
    study: Study
    phone: Phone

    @property
    def drill(self) -> Drill:
        return self.study.drill(self.host.settings)

    @property
    def live(self) -> LiveGame:
        if self.host.live is None:
            raise Refusal("No game is open.")
        return self.host.live

    @cached_property
    def view(self) -> GameView:
        return self.live.view(self.phone.viewer)

    @cached_property
    def style(self) -> PieceStyle:
        live = self.host.live
        style = PieceStyle(language=self.host.settings.language, controls="buttons")
        return style.at(live.state if live else None)

    @property
    def seat(self) -> int | None:
        return self.phone.post if isinstance(self.phone.post, int) else None

    @property
    def closed_to_me(self) -> list[int]:
        """The seats that enter their own cards."""
        seats = range(len(self.view.state.players)) if self.view.hands_hidden else ()
        return [seat for seat in seats if seat != self.seat and self.seating.is_taken(seat)]

    @property
    def terrorist_has_phone(self) -> bool:
        return self.seating.is_taken(Bystander.TERRORIST)

    def check(self, entries: Iterable[e.Entry], state: State | None = None) -> None:
        """Refuses what this place may not enter, after `state` or else now."""
        entries = tuple(entries)
        for entry in map(e.unforced, entries):
            if isinstance(entry, Go):
                raise Refusal("Name each move here, as in: drive CITY.")
            if isinstance(entry, e.NewGame) and state is None:
                raise Refusal("That would wipe this game out. Use “Another game” instead.")
            if isinstance(entry, e.TerroristSign) and self.terrorist_has_phone:
                raise Refusal("The Bio-Terrorist's own phone enters that.")
        check_own_cards(state or self.view.state, entries, self.closed_to_me)


def at_once(effect: Callable[[], object]) -> Dialogue[Effect]:
    """A dialogue with no question, and nothing to tell."""
    yield from ()

    def silently() -> None:
        effect()

    return silently


def nothing() -> None:
    """The effect of a dialogue that was left."""


def entering(
    context: TapContext, entries: Entries, marks: tuple[str, ...] = ()
) -> Dialogue[Effect]:
    """Asks first if the entries break a rule, or throw a cure away."""
    live, viewer, style = context.live, context.phone.viewer, context.style
    if not entries:
        return nothing
    context.check(entries)
    try:
        live.preview(*entries, viewer=viewer)
    except Refusal as refusal:
        entries = yield from forcing(context, refusal, entries)
        context.check(entries)
    if warning := live.warning(*entries, viewer=viewer):
        guide = [Text(style.say(warning), style.warning)]
        if (yield from confirm("Enter it?", "No", "Yes, all the same", guide)):
            return nothing
    return (yield from at_once(partial(live.enter, *entries, marks=marks, viewer=viewer)))


def forcing(
    context: TapContext, refusal: Refusal, entries: Entries
) -> Generator[Question[Any], Any, Entries]:
    if not refusal.can_force or len(entries) > 1:
        raise refusal
    guide = [Text(context.style.say(refusal), context.style.danger)]
    forced = Choice((e.Force(entries[0]),), "The table says otherwise: record it")
    return (yield from ask(Question("That does not fit", [forced], guide=guide, listed=True)))
