"""One phone at one moment: all that its dialogues may look at."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Protocol

from advisor.notation import Go
from advisor.record import Game
from advisor.rules import entries as e
from advisor.rules.refusal import Refusal
from advisor.rules.state import State
from advisor.words import Fact
from tui.display.piece_style import PieceStyle
from tui.entry.calling import Effect, at_once
from tui.entry.history import forced
from tui.entry.intents import Entries, Option, entries_for
from tui.entry.questions import Dialogue, Question
from tui.entry.turn import reconsidered
from tui.live import saves
from tui.live.drill import Drill
from tui.live.game import LiveGame
from tui.live.own_cards import check_own_cards
from tui.live.places import Secrets
from tui.live.seating import Bystander, Phone, Seating
from tui.live.settings import Settings
from tui.live.setup import GameSetup
from tui.live.view import GameView
from tui.taps.study import Study
from tui.words.refusals import OnPhones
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
        return self.study.drill(self.host.live, self.phone)

    @property
    def live(self) -> LiveGame:
        if self.host.live is None:
            raise Refusal(OnPhones.NO_GAME())
        return self.host.live

    @cached_property
    def view(self) -> GameView:
        return self.live.view(self.phone.viewer, self.phone.key)

    @cached_property
    def style(self) -> PieceStyle:
        live = self.host.live
        style = PieceStyle(language=self.host.settings.language, controls="buttons")
        return style.at(live.state).naming(live.state) if live else style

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
        return bool(self.seating.owner(Bystander.TERRORIST))

    @cached_property
    def secrets(self) -> Secrets:
        return Secrets.of(self.host.live)

    def announce(self, news: Fact, but: Phone | None = None) -> None:
        """To the laptop, and to each phone until it has acknowledged that."""
        self.seating.tell(self.style.say(news), but)

    def check(self, entries: Iterable[e.Entry], state: State | None = None) -> None:
        """Refuses what this place may not enter, after `state` or else now."""
        entries = tuple(entries)
        for entry in map(e.unforced, entries):
            if isinstance(entry, Go):
                raise Refusal(OnPhones.NAME_MOVES())
            if isinstance(entry, e.NewGame) and state is None:
                raise Refusal(OnPhones.SECOND_GAME())
            if isinstance(entry, e.TerroristSign) and self.terrorist_has_phone:
                raise Refusal(OnPhones.TERRORISTS_LINE())
        check_own_cards(state or self.view.state, entries, self.closed_to_me)


def entering(
    context: TapContext, entries: Entries, marks: tuple[str, ...] = ()
) -> Dialogue[Effect]:
    """Asks first if the entries break a rule, or throw a cure away."""
    live, viewer, style = context.live, context.phone.viewer, context.style
    context.check(entries)
    try:
        live.preview(*entries, viewer=viewer)
    except Refusal as refusal:
        entries = yield from forced(entries, refusal, style)
        context.check(entries)
    if entries and (warning := live.warning(*entries, viewer=viewer)):
        entries = yield from reconsidered(entries, warning, style)
    return (yield from at_once(partial(live.enter, *entries, marks=marks, viewer=viewer)))


def answering(context: TapContext, question: Question[Option]) -> Dialogue[Effect]:
    return (yield from entering(context, (yield from entries_for(question))))


def opened(context: TapContext, setup: GameSetup) -> Dialogue[Effect]:
    return at_once(lambda: context.host.open_game(saves.in_library(Game()), setup))
