"""What a table would object to: an accepted outbreak, a cure put off, a useful card spent."""

from collections.abc import Iterator, Sequence
from typing import Final

from advisor.rules.board import CITIES
from advisor.rules.entries import Build, Cure, Discard, Move, Quarantine, Treat
from advisor.rules.pieces import City, Color
from advisor.rules.state import Step
from advisor.rules.status import cards_for_cure, held_events
from advisor.words import Fact
from search.analysis.counting import count_color, of_color, uncured
from search.briefing.reasons.claims import CERTAIN
from search.briefing.reasons.story import Story
from search.results import Risk
from search.words.reasons import Cost

_LIKELY_CITY: Final = 0.08
_LIKELY_SOMEWHERE: Final = 0.2
_CITIES_NAMED: Final = 2
_LOSS_NAMED: Final = 0.015
_WITH_AN: Final = (0, 8, 11, 18, *range(80, 90), 100)  # percents, as they are read aloud


def is_accepted(risk: Risk) -> bool:
    """Whether it needs a word. A thin risk from the next Epidemic's city is always there."""
    likeliest = max((odds.outbreak for odds in risk.cities.values()), default=0)
    return not risk.is_ceiling and (likeliest >= _LIKELY_CITY or risk.outbreak >= _LIKELY_SOMEWHERE)


def accepts(story: Story) -> Fact:
    risk = story.plan.risk
    assert risk is not None
    ranked = sorted(risk.cities, key=lambda city: (-risk.cities[city].outbreak, city))
    likeliest = risk.cities[ranked[0]].outbreak if ranked else 0
    likely = [city for city in ranked if risk.cities[city].outbreak >= likeliest / 2]
    if certain := [city for city in ranked if risk.cities[city].outbreak >= CERTAIN]:
        what = Cost.CERTAIN(cities=certain)
    else:
        is_spread = likeliest < risk.outbreak / 4  # over the Epidemic's cities
        cities, more = [] if is_spread else likely[:_CITIES_NAMED], len(likely) > _CITIES_NAMED
        an = round(100 * risk.outbreak) in _WITH_AN and risk.outbreak < 1 - 1e-9
        what = Cost.LIKELY(an=an, chance=risk.outbreak, cities=cities, more=more)
    loss = risk.loss if risk.loss >= _LOSS_NAMED else None
    return Cost.ACCEPTS(risk=what, loss=loss, events=bool(held_events(story.after)))


def outbreak(story: Story) -> Fact | None:
    """For a plan that has no safer one beside it."""
    risk = story.plan.risk
    if risk is None or not is_accepted(risk) or not (story.steps or held_events(story.after)):
        return None
    why = {True: Cost.RISKS_LEAST, False: Cost.RISKS_TO_WIN, None: Cost.RISKS}
    return why[story.plan.is_safest](accepts=accepts(story))


def cures(story: Story) -> set[Color]:
    return {cure.color for cure, _ in story.each(Cure) if cure.color}


def out_of_reach(story: Story, shown: Sequence[Story]) -> Fact | None:
    """The active player has the cards for a cure, and no plan on show makes it."""
    state = story.before
    if state.turn.step is not Step.ACTIONS or not state.turn.actions_left or story.wins:
        return None
    player, made = state.active, set().union(*map(cures, shown))
    ready = [
        color
        for color in uncured(state)
        if len(of_color(player.hand, color)) >= cards_for_cure(state, player, color)
        and color not in made
    ]
    if not ready or story.plan.is_safest is None:
        return None
    return Cost.NO_WAY_TO_CURE(who=player, colors=ready)


def spent_cards(story: Story) -> Iterator[Fact]:
    """A sentence for each uncured colour that loses cards to anything but its cure."""
    uses: dict[City, Fact | None] = {}
    for step in story.steps:
        paid = set(step.after.player_discard) - set(step.before.player_discard)
        match step.entry:
            case Move(city=city):
                use: Fact | None = Cost.FLIGHT(city=city)
            case Build():
                use = Cost.STATION()
            case Cure(Color.PURPLE):
                use = Cost.PURPLE()
            case Discard() | Cure() | Treat() | Quarantine():
                use = None
            case _:
                continue
        uses |= dict.fromkeys(sorted(paid & CITIES.keys()), use)
    for color in uncured(story.after):
        cards, left = of_color(list(uses), color), count_color(story.after, color)
        if cards and left.spare >= 0:  # otherwise there is a warning
            rest = Cost.LEFT(**left.figures)
            if len(cards) == 1 and uses[cards[0]]:
                yield Cost.PAYS(card=cards[0], use=uses[cards[0]], left=rest)
            else:
                yield Cost.WITHOUT(cards=cards, left=rest)
