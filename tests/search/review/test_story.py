"""Every sentence of a review is checked against the referee's replay.

Most of the chances are made up, so that every kind comes up whatever the network thinks.
"""

from dataclasses import replace
from functools import cache
from random import Random
from unittest.mock import patch

import pytest

from advisor.notation import canonical
from advisor.record import ADVISED, Game, load
from advisor.rules import entries as e
from advisor.rules.board import CITIES
from advisor.rules.status import is_cured
from harness.random_games import VARIANTS, random_game
from harness.review_truth import falsehoods
from search.coach.coach import Coach
from search.levels.estimate import Evidence
from search.levels.model import Level
from search.review import account, commentary, scale, summary
from search.review.episodes import entries_of, episodes, position
from search.review.findings import (
    DECISIONS,
    SEARCHED,
    Fault,
    Grade,
    Judgement,
    Kind,
    Lesson,
    Priced,
    Weighing,
)
from search.review.habits import habits
from search.review.own_scale import Group, OwnScale
from search.review.story import Story
from search.words.lessons import Habits, Needed, Sequel
from search.words.review import Cause, Graded, Opening, Tale
from tests.search.review.games import CURE, LIGHT, last_turn, reviewed, thrown_away
from tests.search.review.test_grading import CERTAIN_LOSS, HAND_OVER, TAKE, TO_LIMA, reviewed_beside
from tests.search.review.test_mistakes import BURSTING, NEXT_TURN_WINS, ONE_CARD_SHORT
from tests.tables import FIRST_TURN, FIXTURES, game_after

SEEDS = range(16)
GROUPS = [Group(), Group(picked=Level.EXPERT), Group(fixed=Level.REGULAR), Group((Evidence(9, 2),))]


@cache
def played(seed):
    """A random game in which some turns are marked as advised, and some steps are forgotten."""
    rng, game = Random(seed), Game()
    advised = {turn for turn in range(40) if rng.random() < seed % 4 / 3}
    for entry, _ in random_game(VARIANTS[seed % len(VARIANTS)], rng):
        is_advised = isinstance(entry, e.DECISIONS) and game.steps[-1].next_turn in advised
        if isinstance(entry, e.Infect) and not game.state.turn.revealed and rng.random() < 0.05:
            game.enter("skip infect")
            break
        game.enter(entry, marks=[ADVISED] * is_advised)
    return game.steps


def made_up(steps, rng, calm=False):
    looks, win = [], 0.95 if calm else rng.uniform(0.2, 0.9)
    for episode in episodes(steps):
        step = 0 if calm else rng.choice((0, 0.01, 0.1, 0.3)) * rng.gauss(0, 1)
        was = min(max(win + 0.3 * (rng.random() < 0.03 * (not calm)), 0.01), 0.99)
        win = min(max(was - abs(step) if episode.kind in SEARCHED else was + step, 0.01), 0.99)
        if result := position(steps, episode.end).result:
            win = float(result == "won")
            was = win if win else was
        look = Weighing(episode, was, win, error=rng.choice((0, 2)))
        if episode.kind in DECISIONS:
            own = Priced(tuple(map(canonical, entries_of(steps, episode))), win)
            other, fault = Priced(("concede",), was), Fault(rng.choice([*Lesson]), Needed.NOTHING())
            judgement = Judgement(Grade.GOOD, own, other, fault=fault)
            regret = None if episode.advised else rng.expovariate(5)
            look = replace(look, judgement=judgement, regret=regret)
        looks.append(look)
    return account.settled(steps, looks, win)


@cache
def story_of(seed):
    return Story(played(seed), made_up(played(seed), Random(seed)), group=GROUPS[seed // 4 % 4])


def reviews():
    yield from ((story.steps, story.review) for story in map(story_of, SEEDS))
    won = load(FIXTURES / "games" / "base.txt").steps
    yield from ((won, made_up(won, Random(seed), calm=not seed)) for seed in range(4))
    late = ["set hand medic: forecast", "set infection-top: lima sydney", "infect lima"]
    six = "sydney tokyo osaka seoul taipei manila"
    for lines in (
        ["concede"],
        [*NEXT_TURN_WINS, "pass", "draw lima lagos", "infect essen cairo", "cure blue"],
        FIRST_TURN[3:],
        ["pass", "set outbreaks 7"],
        ["pass", "draw paris epidemic", "epidemic lagos"],
        [*CERTAIN_LOSS, *late, "play forecast"],
        [*CERTAIN_LOSS, late[0], "play forecast", f"see {six}", f"order {six}"],
    ):
        steps = game_after(*lines).steps
        yield from ((steps, made_up(steps, Random(seed))) for seed in range(12))
    for game in (
        thrown_away(),
        last_turn(CURE),
        last_turn(*ONE_CARD_SHORT, "discard paris", "pass", "draw"),
        held := game_after(*CERTAIN_LOSS, "infect sydney"),
        burst := game_after(*BURSTING, "pass", "draw lima lagos", "infect miami"),
        game_after(*BURSTING, "pass", "draw lima lagos", "concede"),
    ):
        yield game.steps, reviewed(game, LIGHT)
    missed = Coach.missed
    for game, found in (
        (held, lambda *asked: (need := missed(*asked)) and replace(need, is_firm=False)),
        (burst, lambda *_: None),
    ):
        with patch.object(Coach, "missed", found):
            review = reviewed(game)
        yield game.steps, review
    game = last_turn(*HAND_OVER, *TAKE)
    yield game.steps, reviewed_beside(game, *TO_LIMA)


def test_every_kind_of_sentence_is_true():
    seen = set()
    for steps, review in reviews():
        assert falsehoods(steps, review, seen) == []
    verdicts = [each for each in Graded if "{move}" in each.value]
    kinds = {*Tale, *Cause, *Needed, *Sequel, *verdicts, Graded.UNEXPLAINED}
    assert kinds - seen == set()


def test_the_check_finds_a_false_sentence():
    game = thrown_away()
    review = reviewed(game)
    first = review.moments[0]
    judgement = replace(first.judgement, best=Priced(("drive chicago", "pass"), 1.0))
    forged = replace(review, moments=(replace(first, judgement=judgement), *review.moments[1:]))
    assert any("win now" in each for each in falsehoods(game.steps, forged, set()))


@pytest.mark.parametrize("seed", SEEDS)
def test_the_story_is_short_and_names_a_mistake_if_there_is_one(seed):
    story = story_of(seed)
    moments = story.review.moments
    assert len(story.narrative) in (5, 6) or story.steps[-1].turn < 5
    assert any(m.flagged for m in moments) == any(
        moments[at].flagged for at in story.turning_points
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_grades_costs_and_lessons_are_on_one_scale(seed):
    story = story_of(seed)
    moments = story.review.moments
    *parts, end = story.shares
    assert sum(share.percent for share in parts) == end.percent
    for moment in (moment for moment in moments if moment.judgement):
        assert moment.judgement.grade is scale.grade_of(-summary.points(moment))
    own = [m for m in moments if m.flagged and not m.episode.advised]
    costs = {
        kind: -sum(summary.points(m) for m in own if m.judgement.fault.lesson is kind)
        for kind in Lesson
    }
    told = [costs[each.lesson] for each in story.lessons]
    assert told == sorted(filter(None, costs.values()), reverse=True)[:3]
    assert all(each.extent.endswith(f"for {costs[each.lesson]} points") for each in story.lessons)


def turns_with(steps, advised):
    """Those in which every action was advised, or those in which one was not."""
    acted = [m for m in episodes(steps) if m.kind is Kind.ACTIONS]
    own = {m.turn for m in acted if m.passed}
    own |= {m.turn for m in acted for s in steps[m.start : m.end] if ADVISED not in s.marks}
    return {m.turn for m in acted} - own if advised else own


@pytest.mark.parametrize("seed", SEEDS)
def test_the_level_and_the_accuracy(seed):
    story = story_of(seed)
    own, group = OwnScale(story.review, story.group), story.group
    advised, turns = (len(turns_with(story.steps, each)) for each in (True, False))
    level, start = commentary.level(own.shown), commentary.start(own).values
    assert level.values.get("turns") == (turns if turns >= 5 else None)
    bases = {
        Opening.ASKED: group.fixed,
        Opening.USUAL: group.games,
        Opening.PICKED: group.picked,
        Opening.SHOWN: own.usual == own.shown,
        Opening.ASSUMED: group == Group() and turns < 5,
    }
    assert bases[start["basis"].words]
    assert start["own"] == own.usual.chance(story.review.opening) <= start["advised"]
    [(_, said)] = story.accuracies(by_player=False)
    assert (f"actions in {advised} of {advised + turns} turn" in said) is bool(advised)
    blunders = summary.tally(story.review.moments)[Grade.BLUNDER]
    assert (f"with {blunders} blunder" in said) is bool(blunders)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_habits(seed):
    steps = played(seed)
    own = [step for step in steps if step.before and ADVISED not in step.marks]
    ways = ("direct", "charter", "ops-flight")
    fares = [s for s in own if isinstance(s.entry, e.Move) and s.entry.way in ways]
    dropped = [s for s in own if isinstance(s.entry, e.Discard) and s.entry.card in CITIES]
    used = {step.entry.event for step in steps if isinstance(step.entry, e.Play)}
    unused = sum(s.before.turn.actions_left for s in own if isinstance(s.entry, e.Pass))

    def spent(spenders):
        gone = [(set(s.state.player_discard) - set(s.before.player_discard), s) for s in spenders]
        cures = [is_cured(s.before, CITIES[c].color) for cs, s in gone for c in cs if c in CITIES]
        return lambda count, wanted: (
            (count, wanted.values["count"]) == (len(cures), cures.count(False))
        )

    checks = {
        Habits.FLIGHTS: spent(fares),
        Habits.DISCARDS: spent(dropped),
        Habits.IDLE_EVENTS: lambda events: used.isdisjoint(events) and own,
        Habits.UNUSED_ACTIONS: lambda count: count == unused,
        Habits.SLIPS: lambda count: (count, steps[-1].line) == (1, "skip infect"),
    }
    for habit in habits(steps):
        assert checks[habit.text.words](**habit.text.values), habit
