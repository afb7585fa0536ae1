"""A worker that answers at once, in the test's own process, and always the same."""

from dataclasses import replace

from advisor.rules.board import CITIES
from advisor.rules.entries import Cure, Discard, Move, Order, Treat, Way
from advisor.rules.legal import legal_actions, legal_entries
from advisor.rules.pieces import Color, Role
from advisor.rules.player_deck import piles_left
from advisor.rules.referee import apply
from advisor.rules.state import Awaiting, Player
from advisor.rules.status import awaiting, infection_rate
from advisor.words import Words
from search.analysis.counting import Counting
from search.briefing import Briefing, Verdict
from search.levels.plans import plans_at
from search.results import Advice, CityRisk, Gap, Plan, Risk, Stake, Stakes, gap_between
from search.schedule.errands import label
from search.schedule.timeline import PlannedTurn, TeamPlan
from search.words.plans import Title
from search.words.team import Team
from tui.worker.jobs import Advise, Assess, Health, RiskReport, Schedule, WeighIdea
from tui.worker.serve import JobQueue


class MadeUp(Words):
    CUT = "Treating here cuts this turn's outbreak risk from 46% to 8%."
    NEAR = "It ends next to {city}, where the {scientist} can take the card next turn."
    LOOK = "Look at the black cubes."
    NEEDED = "Treat {city}."
    WORSE = "Your idea is a little worse."
    TASK = "next turn{colon} take {city}, cure black."
    COLLECTS = "Blue{colon} the {medic} collects it, after {count} decisions."


REASONS = MadeUp.CUT(), MadeUp.NEAR(city="cairo")
HINTS = MadeUp.LOOK(), MadeUp.NEEDED(city="cairo")


class StandIn:
    def __init__(self, plans=None, health=Health.READY):
        self.plans = plans or rough_plans  # from a state to the entries of each plan
        self.best_win, self.idea_win = 0.64, 0.55
        self.tips = self.needs = ()
        self.stakes = Stakes(Stake.MATTERS, 0.04)
        self.paused = health is not Health.READY
        self.jobs = []
        self.closed = False
        self._health = health

    def start(self, listener):
        self.listener = listener
        self._queue = JobQueue(self._answers, listener)
        listener(self._health)

    def send(self, request):
        self.jobs += [request.job] * bool(request.job)
        self._queue.take(request)
        if not self.paused:
            self.work()

    def work(self):
        while self._queue.busy:
            self._queue.advance()

    def close(self):
        self.closed = True

    def _answers(self, job):
        match job:
            case Assess(state):
                yield RiskReport(rough_risk(state, 1), rough_risk(state, len(state.players)))
            case Advise(state, seconds, level, _, pinned):
                lines = list(dict.fromkeys([*self.plans(state), *pinned]))
                plans = [_priced(state, line, 0.64 - 0.03 * i) for i, line in enumerate(lines)]
                plans[1:] = [replace(plan, gap=Gap.CLEAR) for plan in plans[1:]]
                plans[0] = replace(plans[0], needs=self.needs)
                advice = Advice(plans_at(state, plans, level), seconds=seconds)
                team = _team_plan(state, lines[0])
                told = level.name, self.stakes, HINTS, team, self.tips
                yield Briefing(advice, Counting({}, ()), *told, final=True)
            case Schedule(state, entries):
                yield _team_plan(state, entries)
            case WeighIdea(state, entries):
                advised = _priced(state, self.plans(state)[0], self.best_win)
                idea = _priced(state, entries, self.idea_win)
                idea = replace(idea, gap=gap_between(advised, idea))
                yield Verdict(idea, advised, entries, MadeUp.WORSE())


def rough_risk(state, turns):
    top = state.layers[0].cards
    drawn = min(turns * infection_rate(state) / len(top), 1.0)
    cities = {
        city: CityRisk(drawn, drawn * (state.cubes.get((city, CITIES[city].color)) == 3))
        for city in top
        if city in CITIES
    }
    outbreak = min(sum(city.outbreak for city in cities.values()), 0.97)
    pile = next(iter(piles_left(state)[0]), None)
    epidemic = min(2 * turns / pile.size, 1.0) if pile and pile.has_epidemic else 0.0
    return Risk(epidemic, outbreak, outbreak, 0.0, cities, exact=turns == 1)


def rough_plans(state):
    """Three turns that cure, treat, and otherwise drive toward cubes."""
    if awaiting(state) is not Awaiting.ACTION:
        forced = [e for e in legal_entries(state) if isinstance(e, Discard | Order)]
        return [(entry,) for entry in forced[:3]] or [()]
    return [_rough_turn(state, nth) for nth in range(3)]


def _rough_turn(state, nth):
    entries, seen = [], {state.active.city}
    while awaiting(state) is Awaiting.ACTION:
        legal = legal_actions(state)
        here = [e for kind in (Cure, Treat) for e in legal if isinstance(e, kind)]
        drives = [e for e in legal if isinstance(e, Move) and e.way is Way.DRIVE and not e.pawn]
        drives.sort(key=lambda e: (e.city in seen, -_cubes(state, e.city), e.city))
        options = [*here, *drives] or legal
        state, entry, _ = apply(state, options[0 if entries else nth % len(options)])
        entries.append(entry)
        seen.add(state.active.city)
    return tuple(entries)


def _cubes(state, city):
    return sum(count for (where, _), count in state.cubes.items() if where == city)


def _priced(state, entries, win):
    for entry in entries:
        state = apply(state, entry).state
    title = Title.WHOLE(main=Title.GO(city=state.active.city), extra=None)
    reasons = REASONS if entries else ()
    return Plan(entries, win, 0.02, 0.01, rough_risk(state, 1), reasons, title=title)


def _team_plan(state, entries):
    text = Team.TURN(who=label(Player(Role.SCIENTIST)), task=MadeUp.TASK(city="cairo"))
    turn = PlannedTurn(1, state.active.role, (), text)
    collecting = (MadeUp.COLLECTS(count=len(entries)),)
    collectors = {Color.BLUE: state.players[0].role}
    return TeamPlan(tuple(entries), (turn,), collecting=collecting, collectors=collectors)
