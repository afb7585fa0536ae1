"""A position that the players have described, in a few lines to check against the table."""

from collections.abc import Iterable, Iterator

from rich.text import Text

from advisor.rules.board import CITIES
from advisor.rules.pieces import UNANNOUNCED, Card, Disease
from advisor.rules.state import State, Step
from advisor.words import Fact, Words
from tui.display.piece_style import PieceStyle, by_color, styled


class Summary(Words):
    TRACKS = "{epidemics:# Epidemic}, {outbreaks:# outbreak}, {cured:?cures for {cured}|no cure}."
    STATIONS = "{cities:?Stations in {cities}|No station}."
    CUBES = "{cubes:?{cubes:# cube} in {cities:# city|# cities}:|No cubes yet.}"
    PLAYER = "{Who} is in {city}, with {count:# card}{shown:?:|.}"
    PILES = (
        "Discarded: {infection:# infection card} and {player:# player card}"
        "{gone:?, and {gone} out of the game}."
    )
    TURN = "It is {who}'s turn{acting:?, with {left:# action} left}."
    TWICE = "{Card} is on two lists. Where is it?"
    IN = "In {pile}"


def cubes_line(state: State, style: PieceStyle) -> Text:
    cities = by_color({city for (city, _), count in state.cubes.items() if count})
    count = Summary.CUBES(cubes=sum(state.cubes.values()), cities=len(cities))
    named = (
        styled(style.name(city), style.disease(CITIES[city].color))
        + "\N{NO-BREAK SPACE}"
        + cubes_in(city, state, style)
        for city in cities
    )
    return Text.assemble(style.say(count), " ", Text(", ").join(named))


def cubes_in(city: Card, state: State, style: PieceStyle) -> Text:
    return Text().join(style.cubes(c, state.cubes.get((city, c), 0)) for c in state.diseases)


def summary(state: State, style: PieceStyle, hides_hands: bool) -> Iterator[Text]:
    def line(*facts: Fact, cards: Iterable[Card] = ()) -> Text:
        said = [Text(style.say(fact)) for fact in facts]
        return Text(" ").join([*said, *(style.card(card, False) for card in cards)])

    cured = [color for color, now in state.diseases.items() if now is not Disease.ACTIVE]
    tracks = Summary.TRACKS(epidemics=state.epidemics, outbreaks=state.outbreaks, cured=cured)
    yield line(tracks, Summary.STATIONS(cities=sorted(state.stations)))
    yield cubes_line(state, style)
    for player in state.players:
        shown = () if hides_hands else by_color({*player.hand} - {UNANNOUNCED})
        count = len(player.hand)
        yield line(
            Summary.PLAYER(who=player, city=player.city, count=count, shown=shown), cards=shown
        )
    piles = Summary.PILES(
        infection=len(state.infection_discard),
        player=len(state.player_discard),
        gone=len(state.infection_removed) + len(state.player_removed),
    )
    acting, left = state.turn.step is Step.ACTIONS, state.turn.actions_left
    yield line(piles, Summary.TURN(who=state.active, acting=acting, left=left))
