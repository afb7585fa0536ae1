"""Every sentence of a review is checked against the record. One that no check knows fails.

The chances are made up, so that every kind of verdict comes up whatever the network thinks.
"""

import re
from collections import Counter
from functools import cache
from random import Random

import pytest

from advisor.notation import canonical
from advisor.record import ADVISED, Game
from advisor.rules import entries as e
from advisor.rules.board import CITIES
from advisor.rules.names import card_name, player_name
from advisor.rules.pieces import EVENTS, Color
from advisor.rules.referee import apply
from advisor.rules.refusal import Refusal
from advisor.rules.state import Awaiting
from advisor.rules.status import awaiting, cards_for_cure, is_cured, shield
from advisor.words import Voice, percent
from harness.random_games import VARIANTS, choose, random_game
from search.analysis.apply_entries import after
from search.levels.estimate import Evidence
from search.levels.model import Level, Standing, shipped_fit
from search.review import scale
from search.review.episodes import beginning, entries_of, episodes, is_open, position
from search.review.findings import (
    DECISIONS,
    FLAGGED,
    Fault,
    Grade,
    Judgement,
    Kind,
    Lesson,
    Moment,
    Priced,
    Review,
)
from search.review.lessons import differences
from search.review.own_scale import Group
from search.review.story import Story
from search.words.review import Better

SEEDS = range(24)
CHANCE = r"(under 1%|over 99%|\d+%)"
GROUPS = [Group(), Group(picked=Level.EXPERT), Group(fixed=Level.REGULAR), Group((Evidence(9, 2),))]
CITY_OF = {name: city for city, at in CITIES.items() for name in (at.name, at.name_2008)}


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


def made_up(steps, rng):
    moments, win = [], rng.uniform(0.2, 0.9)
    opening = Standing.of(win, position(steps, beginning(steps)))
    for episode in episodes(steps):
        start, end = position(steps, episode.start), position(steps, episode.end)
        was, win = (
            win,
            min(max(win + rng.choice((0, 0.01, 0.1, 0.3)) * rng.gauss(0, 1), 0.01), 0.99),
        )
        judgement = regret = None
        if episode.kind in DECISIONS:
            gain, was = max(win - was, 0), max(was, win)
            own = Priced(tuple(map(canonical, entries_of(steps, episode))), win)
            grade = scale.grade(was, win, 0.01)
            fault = Fault(rng.choice(list(Lesson)), Better.OTHER()) if grade in FLAGGED else None
            judgement = Judgement(grade, own, Priced((), was), 0.01, fault=fault, gain=gain)
            if gain > 0.1 and not episode.advised:
                judgement = Judgement(Grade.EXCELLENT, own, own, obvious=Priced((), win - gain))
            regret = None if episode.advised else rng.expovariate(5)
        elif end.result:
            win = float(end.result == "won")
        ends = Standing.of(was, start), Standing.of(win, end)
        moments.append(Moment(episode, win - was, win, *ends, judgement, regret))
    return Review(opening.win, tuple(moments), opening)


@cache
def story_of(seed):
    return Story(played(seed), made_up(played(seed), Random(seed)), group=GROUPS[seed // 4 % 4])


def check(sentence, checks):
    """Exactly one pattern must match the whole sentence, and its check must hold."""
    [(found, holds)] = [(m, f) for p, f in checks.items() if (m := re.fullmatch(p, sentence))]
    assert holds(*found.groups()), sentence
    return found.re.pattern


def own_steps(steps):
    return [step for step in steps if step.before and ADVISED not in step.marks]


def turns_with(steps, advised):
    """Those in which every action was advised, or those in which one was not."""
    acted = [m for m in episodes(steps) if m.kind is Kind.ACTIONS]
    own = {m.turn for m in acted if m.passed}
    own |= {m.turn for m in acted for s in steps[m.start : m.end] if ADVISED not in s.marks}
    return {m.turn for m in acted} - own if advised else own


@pytest.mark.parametrize("seed", SEEDS)
def test_the_opening(seed):
    story = story_of(seed)
    own, turns = story.own, len(turns_with(story.steps, advised=False))
    points = {share.label: share.points for share in story.shares}
    play, luck = points.get("Play, against usual"), points.get("Luck")
    bases = {
        "At the regular level, which was asked for": story.group.fixed,
        f"At your usual level, {own.usual.name}": story.group.games,
        "At the expert level, which you picked": story.group.picked,
        "At that level": own.usual == own.shown,
        "At the casual level, which is assumed": story.group == Group() and turns < 5,
    }
    start = percent(own.usual.chance(story.review.opening)), percent(story.review.start)
    checks = {
        r"Too few turns were your own .*": lambda: turns < 5,
        r"Your level in this game, by your (\d+) own turns: (\w+).* about (\d+)% .*simulated.*": (
            lambda count, name, wins: (
                (int(count), int(wins) / 100) == (turns, shipped_fit().reference_wins[name])
            )
        ),
        rf"(.*), you started with {CHANCE} on your own, and {CHANCE} following the advice\.": (
            lambda basis, *chances: bases[basis] and chances == start
        ),
        r"Your decisions cost about as much as .*": lambda: abs(play) < 5,
        r"Your decisions cost (\d+) points (more|less) than .*": (
            lambda count, side: play == int(count) * (1 if side == "less" else -1)
        ),
        r"Good and bad cards came out about even\.": lambda: abs(luck) < 5,
        r"The cards (gave|cost) you (\d+) points\.": (
            lambda verb, count: luck == int(count) * (1 if verb == "gave" else -1)
        ),
    }
    for sentence in story.opening:
        check(sentence, checks)
    assert story.headline.endswith(f"turn {story.steps[-1].turn}") or not story.state.result


@pytest.mark.parametrize("seed", SEEDS)
def test_the_ledger_and_the_turns_add_up(seed):
    story = story_of(seed)
    *parts, end = story.shares
    points = {share.label: share.points for share in parts}
    assert sum(points.values()) == end.points
    skipped = any(isinstance(step.entry, e.Skip) for step in story.steps)
    assert ("Forgotten infect step" in points) is skipped
    assert {turn.turn for turn in story.own_turns} >= turns_with(story.steps, advised=False)
    verb, total, usual = re.fullmatch(
        r"Together they (\w+) (\d+) points? against the advice(?:, where .* cost (\d+))?\.",
        story.own_turns_total,
    ).groups()
    total = int(total) * (1 if verb == "gained" else -1)
    assert total == sum(turn.points for turn in story.own_turns)
    assert usual is None or int(usual) + total == points["Play, against usual"]


@pytest.mark.parametrize("seed", SEEDS)
def test_the_lessons_are_the_costliest_of_the_tables_own_mistakes(seed):
    story, costs, counts = story_of(seed), Counter(), Counter()
    for moment in story.review.moments:
        if moment.flagged and not moment.episode.advised:
            costs[moment.judgement.fault.lesson] -= story.own.change(moment)
            counts[moment.judgement.fault.lesson] += 1
    assert [told.lesson for told in story.lessons] == [kind for kind, _ in costs.most_common(3)]
    for told in story.lessons:
        often = {1: "once", 2: "twice"}.get(counts[told.lesson], f"{counts[told.lesson]} times")
        cost = round(100 * costs[told.lesson])
        assert told.extent.startswith(f"{often}, for {cost or 'under 1'} point")
        assert story.review.moments[told.example].judgement.fault.lesson is told.lesson


def verdict_checks(story, moment):
    judgement, chance = moment.judgement, story.own.usual.chance
    swing = round(100 * (chance(moment.after) - chance(moment.before)))
    if judgement is None:
        return {
            r"About as good as the average .*": lambda: abs(swing) <= 2,
            r"(Good|Bad) luck: (\d+) points (above|below) the average .*": lambda word, n, side: (
                (word, side, int(n))
                == (("Good", "above", swing) if swing > 0 else ("Bad", "below", -swing))
            ),
            r"Not graded\.": lambda: swing == 0,
            r"Not graded\. It (gave|cost) (\d+) points?\.": (
                lambda verb, n: swing == int(n) * (1 if verb == "gave" else -1)
            ),
        }
    rival = judgement.obvious.win if judgement.obvious else judgement.best.win - judgement.gain
    wins = judgement.played.win, rival
    own = tuple(percent(chance(Standing(w, moment.after.deck, moment.after.acting))) for w in wins)
    advised = tuple(map(percent, wins))
    both, aside = (
        f"{CHANCE} on your own, against {CHANCE}",
        rf"(?: \({CHANCE} against {CHANCE} .*)?",
    )

    def agree(*shown):
        return shown[:2] == own and (shown[2:] == advised or (not shown[2] and own == advised))

    return {
        rf"Excellent: {both} for the obvious plan{aside}\.": agree,
        rf"(Inaccuracy|Mistake|Blunder): {both}{aside}\.": (
            lambda grade, *shown: grade.lower() == judgement.grade and agree(*shown)
        ),
        rf"Good: {CHANCE} on your own\.": lambda shown: (shown, shown) == own,
        rf"Good: {both} for the advisor's plan\.": lambda *shown: shown == own and judgement.gain,
        rf"Unclear: {both}, but .*": lambda *shown: shown == own and judgement.grade == "unclear",
        rf"(?:Good|Playable): {both} at best\.": lambda *shown: shown == own and judgement.loss,
    }


def test_the_verdicts_and_titles():
    seen = set()
    for story in map(story_of, SEEDS):
        for place, moment in enumerate(story.review.moments):
            verdict, episode = story.verdict(moment), moment.episode
            seen.add(check(verdict, verdict_checks(story, moment)))
            assert place not in story.own.turning_points or "About as good" not in verdict
            marked = [ADVISED in step.marks for step in story.steps[episode.start : episode.end]]
            assert story.title(moment).startswith(f"Turn {episode.turn}: ")
            assert "advice" not in story.title(moment) or all(marked)
    assert len(seen) == 10


@pytest.mark.parametrize("seed", SEEDS)
def test_the_habits_and_the_accuracy(seed):
    story = story_of(seed)
    steps, own = story.steps, own_steps(story.steps)
    ways = ("direct", "charter", "ops-flight")
    fares = [s for s in own if isinstance(s.entry, e.Move) and s.entry.way in ways]
    dropped = [s for s in own if isinstance(s.entry, e.Discard) and s.entry.card in CITIES]
    used = {step.entry.event for step in steps if isinstance(step.entry, e.Play)}
    passes = [s for s in own if isinstance(s.entry, e.Pass)]

    def spent(spenders):
        gone = [(set(s.state.player_discard) - set(s.before.player_discard), s) for s in spenders]
        cures = [is_cured(s.before, CITIES[c].color) for cs, s in gone for c in cs if c in CITIES]
        return lambda n, wanted: (n, wanted) == (str(len(cures)), str(cures.count(False) or "none"))

    def never_played(names):
        return all(card_name(event) not in names for event in used) and own

    checks = {
        r"Burnt (\d+) city cards? on flights, (\w+) of a colour .*": spent(fares),
        r"Discarded (\d+) city cards? at the hand limit, (\w+) of a colour .*": spent(dropped),
        r"Never played (.*)\.": never_played,
        r"Left (\d+) actions? unused\.": (
            lambda n: int(n) == sum(step.before.turn.actions_left for step in passes)
        ),
        r"Broke a rule or forgot a step once\.": lambda: steps[-1].line == "skip infect",
    }
    for habit in story.habits:
        check(habit, checks)
    [(_, said)] = story.accuracies(by_player=False)
    advised, others = (len(turns_with(steps, each)) for each in (True, False))
    assert (f"; {advised} of {advised + others} turn" in said) is bool(advised)
    blunders = sum(m.judgement.grade == "blunder" for m in story.review.moments if m.judgement)
    assert (f"with {blunders} blunder" in said) is bool(blunders)


def random_plan(start, rng):
    plan, state = [], start
    while is_open(start, state):
        state, entry, _ = apply(state, choose(state, rng))
        plan.append(entry)
    return plan


def fault_checks(start, own_plan, better_plan):
    own, better = after(start, own_plan), after(start, better_plan)
    names = {Voice.of(start).term(card): card for card in (*CITIES, *EVENTS)}

    def cards(text):
        return [names[name] for name in re.split(", | and ", text)]

    def seat(who):
        return [player_name(player) for player in start.players].index(who)

    def held(state):
        return {card for player in state.players for card in (*player.hand, player.stored)}

    def plays(plan, event):
        return any(isinstance(entry, e.Play) and entry.event == event for entry in plan)

    def leaves(verb, text, who, lacking, color):
        was, has, would = (state.players[seat(who)] for state in (start, own, better))
        count = sum(card in CITIES and CITIES[card].color == color for card in would.hand)
        return int(lacking or 0) == max(cards_for_cure(better, would, color) - count, 0) and all(
            card in would.hand and card not in has.hand and (card in was.hand) is (verb == "keeps")
            for card in cards(text)
        )

    def is_unguarded(state, city):
        return any(state.cubes.get((city, c)) == 3 and not shield(state, city, c) for c in Color)

    return {
        r"cures (.*)": lambda colors: all(
            is_cured(better, color) and not is_cured(own, color)
            for color in re.split(", | and ", colors)
        ),
        r"plays (.*)": lambda text: all(
            plays(better_plan, card) and not plays(own_plan, card) for card in cards(text)
        ),
        r"does not discard (.*)": lambda text: all(
            e.Discard(card) in own_plan and e.Discard(card) not in better_plan
            for card in cards(text)
        ),
        r"(keeps|brings in) (.*), which leaves (.*?) (?:(\d) cards? from|with the cards for) "
        r"the (\w+) cure": leaves,
        r"keeps (?!.*which)(.*)": lambda text: all(
            card in held(start) and card in held(better) - held(own) for card in cards(text)
        ),
        r"does not leave (.*) unguarded with three cubes": lambda text: all(
            is_unguarded(own, city) and not is_unguarded(better, city) for city in cards(text)
        ),
        r"builds in (.*)": lambda text: set(cards(text)) <= better.stations - own.stations,
        r"leaves (the \w+(?: [A-Z]\w+)?) in (.*), not (.*)": lambda who, there, here: (
            [state.players[seat(who)].city for state in (better, own)]
            == [CITY_OF[there], CITY_OF[here]]
        ),
        r"takes other cubes off the board": lambda: own.cubes != better.cubes,
        r"changes which cities are infected next": lambda: own.layers != better.layers,
        r"makes other use of the team's cards and actions": lambda: own != better,
    }


def test_what_the_better_plan_is_said_to_do():
    seen = set()
    for seed in SEEDS:
        rng = Random(seed)
        states = (position(played(seed), each.start) for each in episodes(played(seed)))
        for state in (s for s in states if awaiting(s) in (Awaiting.ACTION, Awaiting.DISCARD)):
            try:
                plans = random_plan(state, rng), random_plan(state, rng)
            except Refusal:
                continue
            for own, better in (plans, plans[::-1]):
                if after(state, own) != after(state, better):
                    for fault in differences(state, own, better):
                        said = str(fault.text).removeprefix("The better plan ").removesuffix(".")
                        seen.add(check(said, fault_checks(state, own, better)))
    assert len(seen) >= 8
