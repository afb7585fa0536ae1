"""What a table would object to: an accepted outbreak, a cure put off, a useful card spent."""

from collections.abc import Iterator, Sequence
from typing import Final

from advisor.rules.board import CITIES
from advisor.rules.entries import Build, Cure, Discard, Move
from advisor.rules.names import card_names, city_name, listing, player_name
from advisor.rules.names import sentence as opening
from advisor.rules.pieces import City, Color
from advisor.rules.state import Step
from advisor.rules.status import cards_for_cure
from search.analysis.counting import count_color, held_events, of_color, uncured
from search.briefing.reasons.claims import CERTAIN
from search.briefing.reasons.story import Story
from search.results import Risk
from search.wording import percent

_LIKELY_CITY: Final = 0.08
_LIKELY_SOMEWHERE: Final = 0.2
_CITIES_NAMED: Final = 2
_LOSS_NAMED: Final = 0.015


def is_accepted(risk: Risk) -> bool:
    """Whether it needs a word. A thin risk from the next Epidemic's city is always there."""
    likeliest = max((odds.outbreak for odds in risk.cities.values()), default=0)
    return likeliest >= _LIKELY_CITY or risk.outbreak >= _LIKELY_SOMEWHERE


def accepted(story: Story) -> str:
    """Such as "a 25% outbreak risk in Tokyo", or "certain outbreaks in Lima and Cairo"."""
    risk = story.plan.risk
    assert risk is not None
    ranked = sorted(risk.cities, key=lambda city: (-risk.cities[city].outbreak, city))
    certain = [city for city in ranked if risk.cities[city].outbreak >= CERTAIN]
    likeliest = risk.cities[ranked[0]].outbreak if ranked else 0
    likely = [city for city in ranked if risk.cities[city].outbreak >= likeliest / 2]
    if certain:
        count = "certain outbreaks" if len(certain) > 1 else "a certain outbreak"
        text = f"{count} in {card_names(certain)}"
    else:
        chance = percent(risk.outbreak)
        text = f"{_article(chance)} {chance} outbreak risk"
        if likeliest >= risk.outbreak / 4:  # otherwise it is spread over the Epidemic's cities
            mainly = "" if len(likely) <= _CITIES_NAMED else ", above all"
            text += f"{mainly} in {card_names(likely[:_CITIES_NAMED], 'and' if mainly else 'or')}"
    if risk.loss >= _LOSS_NAMED:
        unless = " if no event is played" if held_events(story.after) else ""
        text += f" ({percent(risk.loss)} to lose this turn{unless})"
    return text


def _article(figure: str) -> str:
    return "an" if figure.startswith(("8", "11%", "18%", "under", "over")) else "a"


def outbreak(story: Story) -> str | None:
    """For a plan that has no safer one beside it."""
    risk = story.plan.risk
    if risk is None or not is_accepted(risk) or not (story.steps or held_events(story.after)):
        return None
    if story.after.forecast:  # the order of the cards has yet to be chosen
        return None
    why = {
        True: ": the search found no plan that is clearly safer",
        False: ": the safer plans that the search found win less often",
        None: "",
    }[story.plan.is_safest]
    return f"It accepts {accepted(story)}{why}."


def cures(story: Story) -> set[Color]:
    return {cure.color for cure, _ in story.each(Cure) if cure.color}


def out_of_reach(story: Story, shown: Sequence[Story]) -> str | None:
    """The active player has the cards for a cure, and no plan on show makes it."""
    state = story.before
    if state.turn.step is not Step.ACTIONS or not state.turn.actions_left or story.wins:
        return None
    player, made = state.active, set().union(*map(cures, shown))
    ready = [
        str(color)
        for color in uncured(state)
        if len(of_color(player.hand, color)) >= cards_for_cure(state, player, color)
        and color not in made
    ]
    if not ready or story.plan.is_safest is None:
        return None
    return opening(
        f"{player_name(player)} has the cards for {listing(ready)}, "
        "but the search found no good way to cure this turn."
    )


def spent_cards(story: Story) -> Iterator[str]:
    """A sentence for each uncured colour that loses cards to anything but its cure."""
    uses: dict[City, str] = {}
    for step in story.steps:
        paid = set(step.after.player_discard) - set(step.before.player_discard)
        match step.entry:
            case Move(city=city):
                use = f"pays for the flight to {city_name(city)}"
            case Build():
                use = "pays for the station"
            case Cure(Color.PURPLE):
                use = "pays for the purple cure"
            case Discard():
                use = ""
            case _:
                continue
        uses |= dict.fromkeys(sorted(paid & CITIES.keys()), use)
    for color in uncured(story.after):
        cards, left = of_color(list(uses), color), count_color(story.after, color)
        if cards and left.spare >= 0:  # otherwise there is a warning
            figures = f"{left.obtainable} {color} cards can still be had"
            text = f"{figures}, and the cure needs {left.needed}"
            if len(cards) == 1 and uses[cards[0]]:
                yield f"The {card_names(cards)} card {uses[cards[0]]}; {text}."
            else:
                yield f"Without {card_names(cards)}, {text}."
