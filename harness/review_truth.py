"""Checks what a review says against the referee's replay of the game, one fact at a time.

A kind of sentence that has no check here is an error.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Any

from advisor.notation import parse
from advisor.record import GameStep
from advisor.rules import entries as e
from advisor.rules.board import CITIES
from advisor.rules.notes import NoteKind
from advisor.rules.pieces import STANDARD_COLORS, Color, Disease
from advisor.rules.player_deck import deck_size
from advisor.rules.referee import apply
from advisor.rules.state import Cover, Player, Result, State
from advisor.rules.status import cards_to_infect, held_events, is_cured, shield, supply
from advisor.words import Fact, Who, Words
from harness.why_truth import Checks, Why
from search.analysis.apply_entries import after
from search.analysis.risk import risk_after
from search.review import commentary, scale
from search.review.episodes import entries_of
from search.review.findings import DECISIONS, LUCK, Grade, Kind, Moment, Review
from search.review.narrative import narrative
from search.words.coach import Otherwise, Task, Where
from search.words.lessons import Needed, Sequel
from search.words.review import Cause, Graded, Tale


def falsehoods(steps: Sequence[GameStep], review: Review, seen: set[Words]) -> list[str]:
    """The sentences that do not hold. Every kind that was checked is added to `seen`."""
    game = _Game(steps, review, seen)
    found = [fact for fact in narrative(steps, review) if not game.holds(fact, game.tale)]
    for place in range(len(review.moments)):
        at = _At(game, place)
        found += [fact for fact in at.said() if not game.holds(fact, at.checks)]
    return [str(fact) for fact in found]


@dataclass(frozen=True)
class _Game:
    steps: Sequence[GameStep]
    review: Review
    seen: set[Words]

    def holds(self, fact: Fact, checks: Checks) -> bool:
        self.seen.add(fact.words)
        return bool(checks[fact.words](**fact.values))

    @cached_property
    def states(self) -> list[Any]:
        """After each number of steps, by the referee alone."""

        def play(state: Any, step: GameStep) -> Any:
            return state if step.conflict else apply(state, step.entry).state

        first = apply(None, self.steps[0].entry).state
        return [None, *accumulate(self.steps[1:], play, initial=first)]

    def at_turn(self, turn: int) -> Iterator["_At"]:
        places = enumerate(self.review.moments)
        return (_At(self, place) for place, moment in places if moment.episode.turn == turn)

    def first_turn(self, start: int, happens: Callable[[State, e.Entry], object]) -> int | None:
        later = zip(self.states[start + 1 :], self.steps[start:], strict=True)
        return next((step.turn for state, step in later if happens(state, step.entry)), None)

    def cure_turn(self, start: int, color: Color) -> int | None:
        return self.first_turn(
            start, lambda state, _: color in state.diseases and is_cured(state, color)
        )

    @cached_property
    def tale(self) -> Checks:
        end, last, moments = self.states[-1], self.steps[-1], self.review.moments
        chances = [self.review.start, *(moment.win for moment in moments)]
        lowest = min(*chances, *(moment.before.win for moment in moments), 1)
        luck = sum(m.win - m.before.win for m in moments if m.episode.kind in LUCK)
        own = [
            _At(self, at) for at, m in enumerate(moments) if m.judgement and not m.episode.advised
        ]
        cured = [self.cure_turn(1, color) for color in end.diseases]

        def counts(cures: Fact) -> bool:
            to_cure = tuple(color for color in STANDARD_COLORS if not is_cured(end, color))
            checks: Checks = {
                Tale.CURES: lambda found, left: (
                    left == to_cure and found == sum(turn is not None for turn in cured)
                )
            }
            return self.holds(cures, checks)

        def lost(result: Result) -> Callable[..., object]:
            return lambda turn, cures: (end.result, turn) == (result, last.turn) and counts(cures)

        def is_last_chance(turn: int, fall: Fact, old: float, later: bool) -> bool:
            for at in (at for at in self.at_turn(turn) if at.fell(fall)):
                rest, was = moments[at.place + 1 :], at.moment.before.win
                is_last = not any(
                    (m.flagged and m.before.win > 0.145) or m.win >= was for m in rest
                )
                return (
                    is_last
                    and (old, later) == (was, turn < last.turn)
                    and at.moment.flagged
                    and was >= 0.145
                    and chances[-1] == 0
                )
            return False

        def was_not_thrown(win: float, turn: int, late: bool, alive: float) -> bool:
            at = [at for at in self.at_turn(turn) if at.moment.before.win == win][-1]
            mistakes = [moment.before.win for moment in moments[at.place :] if moment.flagged]
            return bool(mistakes) == late and max(mistakes, default=0) < alive == 0.15

        def is_costliest(advice: Fact) -> bool:
            costs = {
                text.advice: sum(-at.points for at in own if at.lesson == kind)
                for kind, text in commentary.LESSONS.items()
            }
            return 0 < costs[advice] == max(costs.values())

        return {
            Tale.WON: lambda turn, outbreaks, cards: (
                (end.result, turn, outbreaks, cards)
                == (Result.WON, last.turn, end.outbreaks, deck_size(end))
            ),
            Tale.LOST_OUTBREAKS: lost(Result.LOST_OUTBREAKS),
            Tale.LOST_CUBES: lambda turn, color, cures: (
                lost(Result.LOST_CUBES)(turn, cures)
                and (not color or [c for c in end.diseases if not supply(end, c)] == [color])
            ),
            Tale.LOST_CARDS: lost(Result.LOST_CARDS),
            Tale.CONCEDED: lost(Result.CONCEDED),
            Tale.UNFINISHED: lambda turn, cures, win: (
                (end.result, turn, win) == (None, last.next_turn, chances[-1]) and counts(cures)
            ),
            Tale.MOMENT: lambda turn, fall: any(at.fell(fall) for at in self.at_turn(turn)),
            Tale.LAST_CHANCE: is_last_chance,
            Tale.NOT_THROWN: was_not_thrown,
            Tale.FOUND: lambda turn, who, task: any(
                at.is_by(who) and at.grade is Grade.EXCELLENT and at.sets_apart(task)
                for at in self.at_turn(turn)
            ),
            Tale.BEGAN: lambda win: win == chances[0],
            Tale.STEADY: lambda turn, win: 0.8 <= win == lowest,
            Tale.LOWEST: lambda turn, win: (
                win == lowest
                and any(win in (at.moment.before.win, at.moment.win) for at in self.at_turn(turn))
            ),
            Tale.CURED: lambda turns: set(turns) == set(filter(None, cured)),
            Tale.LUCK: lambda gain, mixed: luck >= 0.1 if gain else luck <= -0.1,
            Tale.NO_LUCK: lambda: abs(luck) < 0.1,
            Tale.TO_DO: is_costliest,
            Tale.NO_MISTAKE: lambda points: (
                not any(at.moment.flagged for at in own)
                and (lost_in_all := -sum(at.points for at in own)) >= 0
                and (points == lost_in_all or (not points and lost_in_all < 10))
            ),
        }


@dataclass(frozen=True)
class _At:
    game: _Game
    place: int

    @property
    def moment(self) -> Moment:
        return self.game.review.moments[self.place]

    @property
    def start(self) -> State:
        return self.game.states[self.moment.episode.start]  # type: ignore[no-any-return]

    @property
    def end(self) -> State:
        return self.game.states[self.moment.episode.end]  # type: ignore[no-any-return]

    @property
    def points(self) -> int:
        return round(scale.points(self.moment.win) - scale.points(self.moment.before.win))

    @property
    def grade(self) -> Grade | None:
        return self.moment.judgement.grade if self.moment.judgement else None

    @property
    def lesson(self) -> object:
        return (
            self.moment.judgement
            and self.moment.judgement.fault
            and self.moment.judgement.fault.lesson
        )

    @property
    def plans(self) -> tuple[tuple[e.Entry, ...], tuple[e.Entry, ...]]:
        """The better and the worse of the two that are compared."""
        judgement, played = self.moment.judgement, entries_of(self.game.steps, self.moment.episode)
        assert judgement is not None
        other = tuple(map(parse, (judgement.obvious or judgement.best).lines))
        return (played, other) if judgement.obvious else (other, played)

    def said(self) -> Iterator[Fact]:
        moment, review = self.moment, self.game.review
        yield commentary.verdict(moment)
        last = review.moments[self.place - 1].win if self.place else review.start
        yield from commentary.unexplained(last, moment)
        if judgement := moment.judgement:
            yield from (judgement.fault.text,) if judgement.fault else ()
            yield from judgement.reasons
        yield from commentary.sequel(self.game.steps, moment)

    def is_by(self, who: Who) -> bool:
        return who.role is self.start.players[self.moment.episode.seat].role

    def fell(self, fall: Fact) -> bool:
        def check(
            cause: Fact, gain: bool, old: float, new: float, task: Fact | None, firm: bool
        ) -> bool:
            if (old, new, gain) != (self.moment.before.win, self.moment.win, new > old):
                return False
            return self.game.holds(cause, self._causes) and (not task or self.sets_apart(task))

        return self.game.holds(fall, {Tale.FALL: check})

    @property
    def _causes(self) -> Checks:
        kind, start, end = self.moment.episode.kind, self.start, self.end
        entries = entries_of(self.game.steps, self.moment.episode)
        turned = tuple(
            card for each in entries if isinstance(each, e.Draw | e.Infect) for card in each.cards
        )

        def burst(outbreaks: Fact) -> bool:
            checks: Checks = {
                Cause.OUTBREAKS: lambda count, gain: count == end.outbreaks - start.outbreaks
            }
            return self.game.holds(outbreaks, checks)

        def alike(who: Who, epidemics: int, outbreaks: Fact, gain: bool) -> bool:
            return (
                self.is_by(who)
                and gain == (self.moment.swing > 0)
                and epidemics == end.epidemics - start.epidemics
                and burst(outbreaks)
            )

        special: Checks = {
            Cause.QUIET_DRAW: lambda who, cards, spared: self.is_by(who) and cards == turned,
            Cause.INFECTION: lambda cities, outbreaks: cities == turned and burst(outbreaks),
            Cause.REPAIR: lambda what: kind is Kind.REPAIR,
        }
        return {Cause[kind.name]: alike} | special

    def sets_apart(self, task: Fact) -> bool:
        """The better plan does it, and the worse does not."""
        if task.words is Needed.SURVIVE:
            self.game.seen.add(task.words)
            better, worse = (risk_after(self.start, plan).loss for plan in self.plans)
            return better < worse
        return [self._does(task, after(self.start, plan)) for plan in self.plans] == [True, False]

    def _does(self, task: Fact, end: State) -> bool:
        start = self.start

        def now(who: Who | None) -> Player:
            seats = [player.role for player in start.players]
            return end.players[seats.index(who.role) if who else start.turn.seat]

        def held(player: Player, color: str) -> int:
            return sum(card in CITIES and CITIES[card].color == color for card in player.hand)

        def gets(cards: Sequence[str], count: int, color: str, who: Who, **_: object) -> bool:
            [had] = (player for player in start.players if player.role is who.role)
            return (
                set(cards) <= set(now(who).hand)
                if cards
                else held(now(who), color) >= held(had, color) + count
            )

        def removed(cities: Sequence[str], color: str | None = None) -> int:
            heaps = [h for h in start.cubes if h[0] in (cities or CITIES) and color in (None, h[1])]
            return sum(start.cubes[heap] - end.cubes.get(heap, 0) for heap in heaps)

        def guards(city: str, **_: object) -> bool:
            shields = (shield(end, city, color) for where, color in start.cubes if where == city)
            return any(shields) or city in end.quarantines or removed([city]) > 0

        def goes(who: Who | None, where: Fact, **_: object) -> bool:
            here = now(who).city
            places: Checks = {
                Where.CITY: lambda city: here == city,
                Where.NEAR: lambda city: here in (city, *CITIES[city].links),
                Where.STATION: lambda: here in start.stations,
            }
            return self.game.holds(where, places)

        built, events = end.stations - start.stations, held_events(end)
        soon = [card for layer in end.layers[: cards_to_infect(end)] for card in layer.cards]
        tasks: Checks = {
            Task.WIN: lambda **_: end.result is Result.WON,
            Task.CURE: lambda color, **_: is_cured(end, color),
            Task.ERADICATE: lambda color, **_: end.diseases[color] is Disease.ERADICATED,
            Task.CAPTURE: lambda **_: end.terrorist and end.terrorist.cover is Cover.CAPTURED,
            Task.GET: gets,
            Task.KEEP: lambda count, color, who, **_: held(now(who), color) >= count,
            Task.TREAT: lambda cities, color, **_: removed(cities, color) > 0,
            Task.CLEAR: lambda count, color, cities, **_: removed(cities, color) >= count,
            Task.GUARD: guards,
            Task.GUARD_ON: guards,
            Task.DELAY: lambda city, **_: city not in soon,
            Task.BUILD: lambda cities, **_: set(cities) <= built if cities else built,
            Task.PLAY: lambda event, **_: event not in events,
            Task.HOLD: lambda event, **_: event in events,
            Task.RETRIEVE: lambda event, **_: event in events,
            Task.GO: goes,
            Task.EITHER: lambda tasks: any(self._does(each, end) for each in tasks),
        }
        return self.game.holds(task, tasks)

    def _explains(self, task: Fact, why: Fact | None) -> bool:
        return Why(self.start, self.plans[0], task, self.game.seen).holds(why) and self.sets_apart(
            task
        )

    def _follows(self, effect: Fact, figures: Fact) -> bool:
        """This turn's risks are exact. Later effects are sampled, and must only be worse."""
        other, subject = effect.values["other"], str(effect.values["subject"])
        self.game.seen.add(figures.words)
        own = figures.values["own"]
        risks = [risk_after(self.start, plan) for plan in self.plans]
        exact = {
            Otherwise.LOSS_NOW: [risk.loss for risk in risks],
            Otherwise.OUTBREAK_NOW: [risk.outbreak for risk in risks],
            Otherwise.CITY_OUTBREAK_NOW: [risk.outbreak_in(subject) for risk in risks],
            Otherwise.OUTBREAKS_NOW: [risk.expected_outbreaks for risk in risks],
        }
        if effect.words is Otherwise.LOSS_NOW and not figures.values["events"]:
            chances = self.moment.before.win, self.moment.win
            if any(win > 1.005 - loss for win, loss in zip(chances, (own, other), strict=True)):
                return False
        return own < other and exact.get(effect.words, [own, other]) == [own, other]  # type: ignore[call-overload, operator]

    @property
    def checks(self) -> Checks:
        moment, game, points, grade = self.moment, self.game, self.points, self.grade
        episode, old, new = moment.episode, moment.before.win, moment.win
        is_luck, judgement = episode.kind in LUCK, moment.judgement

        def moves(move: Fact) -> bool:
            def check(same: bool, **chances: float) -> bool:
                return chances == {"old": old, "new": new} and (not same or abs(old - new) < 0.01)

            return game.holds(move, {Graded.MOVE: check})

        def plays(event: str, entry: e.Entry) -> bool:
            return isinstance(entry, e.Play) and entry.event == event

        def bursts(city: str, turn: int) -> bool:
            later = range(episode.end, len(game.steps))
            steps = (
                at for at in later if game.steps[at].turn == turn and not game.steps[at].conflict
            )
            notes = (n for at in steps for n in apply(game.states[at], game.steps[at].entry).notes)
            return any((note.kind, note.city) == (NoteKind.OUTBREAK, city) for note in notes)

        def is_spared(city: str, over: bool) -> bool:
            last, until = game.steps[-1].turn, episode.turn + 2 * len(self.end.players)
            turns = range(episode.turn, last + 1 if over else until)
            is_known = game.states[-1].result if over else last >= until
            return bool(is_known) and not any(bursts(city, turn) for turn in turns)

        def costs(**said: Any) -> bool:
            is_graded = said["grade"] is grade is scale.grade_of(-points)
            return is_graded and said["points"] == -points > 0 and moves(said["move"])

        def saves(**said: Any) -> bool:
            assert judgement is not None and judgement.obvious is not None
            gap = round(scale.points(new) - scale.points(judgement.obvious.win))
            return points == 0 and said["points"] == gap > 0 and moves(said["move"])

        def is_luck_of(**said: Any) -> bool:
            luck = said["points"] * (1 if said["gain"] else -1)
            return is_luck and luck == points and moves(said["move"])

        return {
            Graded.AVERAGE: lambda move: is_luck and abs(points) < 5 and moves(move),
            Graded.LUCK: is_luck_of,
            Graded.NO_CARDS: lambda move: self.end.result is Result.LOST_CARDS and moves(move),
            Graded.NOT_GRADED: lambda move: episode.kind not in DECISIONS | LUCK and moves(move),
            Graded.EXCELLENT: saves,
            Graded.BEST: lambda move: grade is Grade.GOOD and points == 0 and moves(move),
            Graded.COST: costs,
            Graded.UNEXPLAINED: lambda old: (
                old == game.review.moments[self.place - 1].win != moment.before.win
            ),
            Needed.TASK: self._explains,
            Needed.BEST: lambda others, does, why: self._explains(does, why),
            Needed.FOUND: lambda does, why: self._explains(does, why),
            Needed.NOTHING: lambda: len({*self.plans}) == 2,
            Needed.INSTEAD: self._follows,
            Sequel.BURST: bursts,
            Sequel.SPARED: is_spared,
            Sequel.CURED: lambda color, turn: turn == game.cure_turn(episode.end, color),
            Sequel.PLAYED: lambda event, turn: (
                turn == game.first_turn(episode.end, lambda _, entry: plays(event, entry))
            ),
            Sequel.LOST: lambda: game.states[-1].result and game.steps[-1].turn == episode.turn,
        }
