"""One game in progress. Every front end changes it here, and shows what `view` gives it."""

import time
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import Final, TypeAlias

from advisor.notation import NotationError
from advisor.record import Game, GameStep
from advisor.record.history import Cause, Change
from advisor.rules.entries import Entry, Force
from advisor.rules.options import Options
from advisor.rules.refusal import Refusal
from advisor.rules.state import Awaiting, State
from advisor.rules.status import awaiting
from advisor.words import Fact
from advisor.words.refusals_and_notes.cards import OnCards
from search.review.episodes import own_turns
from tui.live.coaching import Coaching
from tui.live.desk import Desk
from tui.live.grading import BackgroundGrading
from tui.live.kept_decks import DeckKeeper
from tui.live.latest_advice import LatestAdvice
from tui.live.past_games import group_before
from tui.live.practice import Practice
from tui.live.recap import Correction, Difference, Recap, of_the_plan
from tui.live.recent import cure_warnings, peeked, planner
from tui.live.settings import HelpLevel, Settings
from tui.live.setup import GameSetup
from tui.live.terrorist import SecretPlay
from tui.live.view import GameView
from tui.live.visibility import OPENED, WATCHED, Audience, Mask, MaskedSteps, Viewer, plays_closed
from tui.words.refusals import OnCommands, OnHistory
from tui.worker.client import WorkerClient

Line: TypeAlias = str | Entry
Steps: TypeAlias = tuple[GameStep, ...]
SCREEN: Final = Audience.SCREEN


class LiveGame:
    """Call it from one thread, such as an event loop's. A change is on disk when it returns.

    What is refused raises `Refusal` or `NotationError`, and changes nothing. The reason, and the
    steps that are returned, give away nothing that the `viewer` may not see. `game` and `state`
    hold every secret.
    """

    def __init__(
        self,
        game: Game,
        settings: Settings,
        client: WorkerClient,
        may_be_empty: bool = False,
        grades_ahead: bool = False,
        searches: bool = True,
    ) -> None:
        self.game = game
        self.settings = settings
        self.advice = LatestAdvice(client, self.notify)
        self.grading = BackgroundGrading(
            game, client, group_before(game.path, settings), grades_ahead
        )
        self.practice = Practice.of(game)
        self.secret_play = SecretPlay(  # of a Bio-Terrorist with a phone
            game, self._as_the_terrorist_sees, partial(self.preview, viewer=Audience.TERRORIST)
        )
        self.guesses = 0  # how often a viewer was refused because of something hidden
        self.decks = DeckKeeper(game)
        # It starts from the clock, so that no number from before a restart comes round again.
        self.revision = time.time_ns() // 1000
        self._may_be_empty = may_be_empty  # otherwise the `game` line cannot be taken back
        self._added = 0
        self._correction: Correction | None = None
        self._recaps: dict[Mask | None, Recap] = {}
        self._to_move: dict[Mask | None, tuple[Difference, ...]] = {}
        self._revealed = False
        self._searches = searches  # for the risk and the plans, unasked
        self._masked: dict[Mask, MaskedSteps] = {}
        self._subscribers: list[Callable[[], object]] = []
        self._ask(None)

    # Looking

    @property
    def state(self) -> State:
        return self.game.board or State(Options())

    @property
    def opened(self) -> bool:
        """The game is over, and the table has confirmed that. Nothing is secret any more."""
        return bool(self.state.result and self.game.meta.get(OPENED))

    @property
    def sealed(self) -> bool:
        """The game has ended, but maybe by a slip, so its secrets stay until `open_hands`."""
        has_secrets = plays_closed(self.game, self.settings) or self.secret_play.begun
        return self.state.result is not None and has_secrets and not self.opened

    @property
    def corrected_by(self) -> Cause | None:
        """The kind of the last change, unless it was a new entry."""
        return self._correction.cause if self._correction else None

    def view(self, viewer: Viewer = SCREEN, desk: Hashable = None) -> GameView:
        """`desk` tells apart the phones that have the same viewer."""
        mask, steps = self._mask(viewer), tuple(self.game.steps)
        if mask and mask not in self._masked:
            self._masked[mask] = MaskedSteps(steps, mask)
        if self._correction and mask not in self._recaps:
            self._recaps[mask] = self._correction.recap(self.game.state, mask)
        if mask not in self._to_move:
            self._to_move[mask] = () if self.practice else of_the_plan(steps, self._added, mask)
        coaching = self.coaching(viewer, desk)
        return GameView(
            revision=self.revision,
            state=mask.state(self.state) if mask else self.state,
            steps=self._masked[mask] if mask else steps,
            conflicts=self.game.conflicts,
            added=self._added,
            help=self.settings.help,
            hands_hidden=mask is not None,
            peek_hidden=mask is not None and mask.peek,
            revealed=self._revealed and viewer is SCREEN,
            shows_risk=coaching.shows_risk,
            gives_hints=coaching.gives_hints,
            shows_advice=coaching.shows_plans,
            practice=self.practice is not None,
            can_deal=self.practice is not None and Practice.deals_now(self.state),
            can_redo=self.game.can_redo,
            save_error=self.game.save_error or self.decks.error,
            advice=coaching.view(),
            deck_only=self.game.deck_only,
            sealed=self.sealed,
            recap=self._recaps.get(mask),
            to_move=self._to_move[mask],
        )

    def subscribe(self, changed: Callable[[], object]) -> Callable[[], None]:
        """`changed` is called whenever a view may differ. Returns the way to unsubscribe."""
        self._subscribers.append(changed)
        return lambda: self._subscribers.remove(changed)

    def notify(self) -> None:
        self.grading.use_spare_time()
        for changed in tuple(self._subscribers):
            changed()

    # Entering

    def set_up(self, opening: GameSetup, seed: int, viewer: Viewer = SCREEN) -> Steps:
        """Starts the game. `seed` shuffles the cards of a practice game."""
        entries, meta = opening.start(seed)
        self.preview(*entries, viewer=Audience.PROGRAM)  # a refusal must leave no seed behind
        self.game.set_meta(**meta)
        self.practice = Practice.of(self.game)
        return self.enter(*entries, marks=opening.marks, viewer=viewer)

    def preview(
        self, *lines: Line, viewer: Viewer = SCREEN, at: int | None = None
    ) -> tuple[Entry, ...]:
        """The entries that the lines stand for, now or `at` a place in the history."""
        with self._discreetly(viewer, len(self.game.steps) if at is None else at, lines):
            steps = self.game.preview(*lines, at=at, spell_out=self.decks.spell_out)
            return tuple(step.entry for step in steps)

    def warning(self, *lines: Line, viewer: Viewer = SCREEN) -> Fact | None:
        """What to ask before entries of the players' own that would cost a cure."""
        if self.coaching(viewer).gives_hints or self.settings.coach:
            with suppress(Refusal, NotationError):  # `enter` will say why
                steps = self.game.preview(*lines)
                if not self.advice.is_shown(tuple(step.entry for step in steps)):
                    return next(cure_warnings(steps), None)
        return None

    def enter(self, *lines: Line, marks: Iterable[str] = (), viewer: Viewer = SCREEN) -> Steps:
        """Records all of the lines or none. Returns them with whatever was dealt after them."""
        entries = self.preview(*lines, viewer=viewer)
        if not self.practice:
            entries = self.secret_play.with_declarations(entries)
        steps = self.game.enter(*entries, marks=marks)
        if self.practice and steps:
            if steps[0].before is None:
                self.practice.rewind()
            steps += self.practice.carry_on()
        return self._changed(viewer, steps, entered=True) if steps else ()

    def deal(self, viewer: Viewer = SCREEN) -> Steps:
        """Turns the next card of a practice game."""
        steps = self._practice().deal() + self._practice().carry_on()
        return self._changed(viewer, steps, entered=True)

    def peek(self, viewer: Viewer = SCREEN) -> Steps:
        """The Troubleshooter's look, in a practice game."""
        return self.enter(self._practice().peek(), viewer=viewer)

    # Putting right

    def undo(self, viewer: Viewer = SCREEN, depth: int = 0) -> Steps:
        """Returns the steps that were taken back. `Game.undo` says what `depth` is."""
        check_side(self.game.undos[-depth - 1 :][:1], viewer)
        return self._correct(partial(self.game.undo, depth), Cause.UNDO, viewer)

    def redo(self, viewer: Viewer = SCREEN) -> Steps:
        check_side(self.game.redos[-1:], viewer)
        return self._correct(self.game.redo, Cause.REDO, viewer)

    def change(self, index: int, *lines: Line, viewer: Viewer = SCREEN) -> None:
        """Replaces an entry, and replays the rest."""
        self.preview(*lines, viewer=viewer, at=index)
        self._correct(partial(self.game.change, index, *lines))

    def insert(self, index: int, *lines: Line, viewer: Viewer = SCREEN) -> None:
        self.preview(*lines, viewer=viewer, at=index)
        self._correct(partial(self.game.insert, index, *lines))

    def delete(self, index: int) -> None:
        self._correct(partial(self.game.delete, index))

    def override(self, index: int, viewer: Viewer = SCREEN) -> None:
        """Records an entry that no longer fits all the same."""
        with self._discreetly(viewer, index, [Force(self.game.steps[index].entry)]):
            self._correct(partial(self.game.override, index))

    def reassign(self, index: int) -> None:
        """Lets a conflict fall to another player after all."""
        self._correct(partial(self.game.reassign, index))

    # Asking

    def desk(self, viewer: Viewer = SCREEN, desk: Hashable = None) -> Desk:
        return self.advice.desk((viewer, desk))

    def hint(self, viewer: Viewer = SCREEN, desk: Hashable = None) -> None:
        """The next hint, at that level of help. At any other, the plans."""
        if self.settings.help is HelpLevel.HINTS:
            self.desk(viewer, desk).hints += 1
        if self.settings.help is not HelpLevel.HINTS or self.coaching(viewer, desk).shows_plans:
            self.desk(viewer, desk).asked = True
        self.notify()

    def show_plans(self, viewer: Viewer = SCREEN, desk: Hashable = None) -> None:
        self.desk(viewer, desk).asked = True
        self.notify()

    def think_longer(self, viewer: Viewer = SCREEN, desk: Hashable = None) -> None:
        self.advice.think_longer(self.desk(viewer, desk), self.state, self.settings.seconds)
        self.show_plans(viewer, desk)

    def weigh(self, *idea: Line, viewer: Viewer = SCREEN, desk: Hashable = None) -> None:
        entries = self.preview(*idea, viewer=viewer)
        self.advice.weigh(self.desk(viewer, desk), entries, self.settings.seconds)
        self.show_plans(viewer, desk)

    def drop_idea(self, viewer: Viewer = SCREEN, desk: Hashable = None) -> None:
        """Goes back to the advice, so that no key or tap plays the players' idea."""
        if not self.desk(viewer, desk).follows_advice or self.desk(viewer, desk).shortlist.idea:
            self.advice.drop_idea(self.desk(viewer, desk))
            self.desk(viewer, desk).asked = False
            self.notify()

    def select(self, place: int, viewer: Viewer = SCREEN, desk: Hashable = None) -> None:
        self.advice.select(self.desk(viewer, desk), place)
        self.notify()

    def reveal(self) -> None:
        """The shared screen shows what is hidden until the next change, or hides it again."""
        self._revealed = not self._revealed
        self._ask(())

    def open_hands(self) -> None:
        """The table confirms that the game is over."""
        if self.state.result:
            self.game.set_meta(**{OPENED: 1})
            self.notify()

    def adopt(self, settings: Settings) -> None:
        self.settings = settings
        self.grading.group = group_before(self.game.path, settings)
        self._ask(())

    # Inside

    def _mask(self, viewer: Viewer) -> Mask | None:
        if self.game.deck_only:
            return None
        if self.opened or viewer is Audience.PROGRAM or (viewer is SCREEN and self._revealed):
            return None
        is_terrorist = viewer is Audience.TERRORIST
        if not (is_terrorist or plays_closed(self.game, self.settings)):
            return None
        if isinstance(viewer, int):
            return Mask(viewer, has_planned=planner(self.game.steps) == viewer)
        may_hunt = viewer is not SCREEN and self.state.terrorist is not None  # as a watcher
        watched = is_terrorist or may_hunt or WATCHED in self.game.meta
        return Mask(peek=watched and bool(self.state.player_top or peeked(self.game.steps)))

    def _as_the_terrorist_sees(self, state: State) -> State:
        mask = self._mask(Audience.TERRORIST)
        return mask.state(state) if mask else state

    @property
    def _in_play(self) -> bool:
        return awaiting(self.state) not in (Awaiting.SETUP, Awaiting.OVER)

    def coaching(self, viewer: Viewer, desk: Hashable = None) -> Coaching:
        mine, mask = self.desk(viewer, desk), self._mask(viewer)
        return Coaching(self.advice, mine, self.settings, self.state, viewer, mask)

    @contextmanager
    def _discreetly(self, viewer: Viewer, index: int, lines: Sequence[Line]) -> Iterator[None]:
        """Rewords a refusal of lines that were to follow the first `index` steps."""
        try:
            yield
        except (Refusal, NotationError) as error:
            mask, steps = self._mask(viewer), self.game.steps
            if mask is None or not 0 < index <= len(steps):
                raise
            seen = mask.error(steps[index - 1].board, lines, error)
            self.guesses += isinstance(seen, Refusal) and seen.fact.words is OnCards.HIDDEN
            raise seen from None

    def _practice(self) -> Practice:
        if self.practice is None:
            raise Refusal(OnCommands.NOT_PRACTICE())
        return self.practice

    def _correct(
        self, change: Callable[[], Steps], cause: Cause = Cause.EDIT, viewer: Viewer = SCREEN
    ) -> Steps:
        old, steps = tuple(self.game.steps), change()
        if self.game.state is None and not self._may_be_empty:
            (self.game.redo if cause is Cause.UNDO else self.game.undo)()
            raise Refusal(OnHistory.ONLY_SETUP())
        self._correction = Correction.of(cause, old, self.game.steps, self._correction)
        return self._changed(viewer, () if cause is Cause.EDIT else steps)

    def _changed(self, viewer: Viewer, steps: Steps, entered: bool = False) -> Steps:
        self._correction, self._recaps = None if entered else self._correction, {}
        self._to_move = {}
        self.revision += 1
        if self.game.meta.get(OPENED) and not self.state.result:
            self.game.set_meta(**{OPENED: 0})
        self._revealed, self._masked, self._added = False, {}, len(steps) if entered else 0
        if self.practice and not entered:
            self.practice.rewind()
        self._ask(tuple(step.entry for step in steps) if entered else None)
        if entered and self.settings.checks_moves and self._in_play:
            self.advice.check_moves(self.game.steps)
        mask = self._mask(viewer)
        return tuple(map(mask.step, steps)) if mask else steps

    def _ask(self, entered: tuple[Entry, ...] | None) -> None:
        self.game.language = self.settings.language
        self.grading.move_on()
        # This game's turns bear on the stakes, but must not move its chances.
        self.advice.level = self.grading.group.level()
        self.advice.own_turns = own_turns(self.game.steps)
        self.advice.move_on(self.state, entered)
        coaching = self.coaching(Audience.PROGRAM)  # a seat may see what the screen may not
        if coaching.gives_hints and self._searches:
            self.advice.advise(self.state, self.settings.seconds)
        if coaching.shows_risk and self._searches:
            self.advice.assess(self.state)
        self.notify()


def check_side(changes: Iterable[Change], viewer: Viewer) -> None:
    """Taking a public sign back would take the secret move back with it."""
    is_theirs = any(change.by == Audience.TERRORIST.value for change in changes)
    if is_theirs and viewer not in (Audience.TERRORIST, Audience.PROGRAM):
        raise Refusal(OnHistory.TERRORISTS_MOVE())
