"""What an event does in a plan, and why it is played now."""

from contextlib import suppress
from typing import Final

from advisor.rules.drawing import CARDS_A_TURN
from advisor.rules.entries import Cure, Give, Play, Take
from advisor.rules.pieces import City, Event
from advisor.rules.player_deck import epidemics_left
from advisor.rules.powers import Power, can
from advisor.rules.refusal import Refusal
from advisor.rules.state import Step
from advisor.rules.status import hand_limit, over_limit
from advisor.words import Fact
from search.analysis.defences import TIMED
from search.analysis.risk import ROUGH_SAMPLES, risk_after
from search.coach.at_once import used_at_once
from search.coach.knacks import knack
from search.coach.story import Story
from search.results import Aim, Goal
from search.schedule.replay import Played
from search.words.coach import Because

_SKIPPING: Final = (Event.ONE_QUIET_NIGHT, Event.COMMERCIAL_TRAVEL_BAN)
_THREAT: Final = 0.1  # of an outbreak in one city


def why_played(story: Story, event: Event) -> Fact | None:
    plays = [(play, step) for play, step in story.each(Play) if play.event is event]
    if not plays:
        return None
    play, step = plays[0]
    if over_limit(step.before) is not None and over_limit(step.after) is None:
        return Because.MAKES_ROOM()
    who = story.player(play.pawn) if play.pawn else step.before.active
    site = Goal(Aim.BUILD, (play.city or "",))
    removes = Because.REMOVES(cities=list(dict.fromkeys(city for city, _ in play.cubes)))
    work = _work_in(story, step, play.city) if event is Event.AIRLIFT else None
    told = {
        Event.AIRLIFT: Because.AIRLIFT(who=who, city=play.city, work=work),
        Event.GOVERNMENT_GRANT: Because.GRANT(city=play.city, use=used_at_once(story, site)),
        Event.ONE_QUIET_NIGHT: Because.QUIET_NIGHT(),
        Event.FORECAST: Because.FORECAST(),
        Event.RESILIENT_POPULATION: Because.RESILIENT(city=play.city),
        Event.BORROWED_TIME: Because.BORROWED_TIME(),
        Event.NEW_ASSIGNMENT: Because.NEW_ROLE(who=who, role=play.role, knack=knack(play.role)),
        Event.REEXAMINED_RESEARCH: Because.RETURNS(city=play.city, who=who),
        Event.SPECIAL_ORDERS: Because.ORDERS(who=who),
        Event.COMMERCIAL_TRAVEL_BAN: Because.TRAVEL_BAN(),
        Event.MOBILE_HOSPITAL: Because.HOSPITAL(),
        Event.REMOTE_TREATMENT: removes,
        Event.RAPID_VACCINE_DEPLOYMENT: removes,
    }
    does = told.get(event)
    now = None if work or event not in TIMED else _why_now(story, event, step)
    return Because.NOW(does=does, now=now) if does and now else does


def _why_now(story: Story, event: Event, step: Played) -> Fact | None:
    if city := _threatened(story, step):
        return Because.THREAT(city=city)
    state = story.after
    if event in _SKIPPING and len(state.layers) == 1 and epidemics_left(state):
        return Because.FRESH_CARDS()
    planner = next((p for p in state.players if can(p.role, Power.STORE_EVENT)), None)
    if planner and event in state.player_discard and not planner.stored:
        return Because.TAKEN_BACK(who=planner)
    seat = next((at for at, p in enumerate(step.before.players) if event in p.hand), None)
    if seat == state.turn.seat and state.turn.step is Step.ACTIONS:
        holder = state.active
        if len(holder.hand) + CARDS_A_TURN >= hand_limit(state, holder):
            return Because.HAND_FULL(who=holder)
    return None


def _threatened(story: Story, play: Played) -> City | None:
    """The city that this event saves from most risk in this turn, or may with the right order."""
    with suppress(Refusal):
        others = [step.entry for step in story.steps if step is not play]
        bare, own = (risk_after(story.before, p, ROUGH_SAMPLES) for p in (others, story.decisions))
        saved = {
            c: bare.outbreak_in(c) - own.outbreak_in(c) * (not own.is_ceiling) for c in bare.cities
        }
        return max((c for c in saved if saved[c] >= _THREAT), key=saved.__getitem__, default=None)
    return None


def _work_in(story: Story, start: Played, city: City | None) -> Fact | None:
    """What is done there after this step, before the pawn moves on."""
    for step in story.steps[story.steps.index(start) :]:
        if step.after.active.city != city:
            break
        if isinstance(step.entry, Cure | Give | Take):
            return Because.TO_CURE() if isinstance(step.entry, Cure) else Because.TO_SHARE()
    return Because.TO_TREAT() if any(at == city for at, _ in story.removed) else None
