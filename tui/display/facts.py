"""What every front end says about a position: its decks, its hands and its risk."""

from collections.abc import Iterable, Sequence
from typing import Final

from rich.text import Text

from advisor.rules.board import CITIES
from advisor.rules.cures import purple_cities_needed
from advisor.rules.drawing import cards_to_draw
from advisor.rules.names import counted
from advisor.rules.pieces import Card, City, Color, Disease, Emergency, Event, Role
from advisor.rules.player_deck import piles_left
from advisor.rules.reshuffled import likely_on_top
from advisor.rules.state import Cover, Player, State
from advisor.rules.status import cards_for_cure, held_events
from advisor.words import percent
from advisor.words.powers import describe
from search.analysis.counting import cards_toward, may_draw_more
from search.results import Plan, Risk
from tui.display.piece_style import SHAPES, PieceStyle, by_color
from tui.live.view import GameView

_CERTAIN: Final = 0.995
RISK_COLUMNS: Final = (("this turn", "no action"), ("round", "good play"))
"""For each risk of a report: its span, and what it assumes of the team."""


def epidemic_window(state: State, style: PieceStyle) -> Text:
    """When the next Epidemic can come."""
    piles, approximate = piles_left(state)
    safe, size = 0, cards_to_draw(state)

    def draw_of(card: int) -> int:
        return 1 + max(card - size + 1, 0) // 2

    for pile in piles:
        if pile.has_epidemic:
            first, last = draw_of(safe + 1), draw_of(safe + pile.size)
            when = (
                f"within {counted(last, 'turn')}" if first == 1 else f"in {first} to {last} turns"
            )
            when = "on the next draw" if last == 1 else when
            return Text.assemble(
                "Epidemic ",
                (when, style.warning if first == 1 else style.good),
                " or so" * (approximate or (last > 1 and may_draw_more(state))),
            )
        safe += pile.size
    return Text("No Epidemic is left", style.good)


def infection_stacks(view: GameView) -> list[tuple[str, tuple[Card, ...]]]:
    return known_stacks(view.state, view.peek_hidden)


def known_stacks(state: State, peek_hidden: bool = False) -> list[tuple[str, tuple[Card, ...]]]:
    """The known layers from the top, and then the discard pile. Single cards run together."""
    stacks: list[tuple[str, tuple[Card, ...]]] = []
    ordered = False
    for layer in () if peek_hidden else state.layers[:-1]:
        single = len(layer.cards) == 1 and not layer.secret
        if single and ordered:
            stacks[-1] = (
                f"{'Then' if stacks[1:] else 'Top'}, in order",
                stacks[-1][1] + layer.cards,
            )
        else:
            held = f", {layer.secret} with the terrorist" if layer.secret else ""
            stacks.append((f"{'Then' if stacks else 'Top'}{held}", by_color(layer.cards)))
        ordered = single
    likely, count = likely_on_top(state)
    if count and not peek_hidden:
        some = "likely with" if likely else "unknown"
        stacks.append((f"{'Then' if stacks else 'Top'}, about {count}, {some}", by_color(likely)))
    return [*stacks, ("Discards", by_color(state.infection_discard))]


def nearest_cures(state: State, player: Player, style: PieceStyle) -> Text:
    """The two cures that the hand is nearest to."""
    parts = []
    for color in (c for c, stage in state.diseases.items() if stage is Disease.ACTIVE):
        held, needed = cards_toward(state, player, color), cards_for_cure(state, player, color)
        infected = sum((card, color) in state.cubes for card in player.hand)
        if held and (color is not Color.PURPLE or infected >= purple_cities_needed(state)):
            ink = style.disease(color) if held < needed else style.chosen
            parts.append((needed - held, Text(f"{SHAPES[color]}{held}/{needed}", ink)))
    return Text(" ").join(text for _, text in sorted(parts, key=lambda part: part[0])[:2])


def in_force(state: State) -> list[Event | Emergency]:
    """The events that lie face up, and the Emergency Events that go on. Patient Zero is last."""
    failure = [Emergency.LOGISTICS_FAILURE] * state.turn.second_step
    zero = [Emergency.PATIENT_ZERO] * bool(state.patient_zero)
    return [*sorted(state.running), *sorted(state.emergencies), *failure, *zero]


def at_hand(state: State) -> list[Role | Event | Emergency]:
    return [*(player.role for player in state.players), *held_events(state), *in_force(state)]


def powers(style: PieceStyle, pieces: Iterable[Role | Event | Emergency]) -> list[tuple[str, str]]:
    """Each one's name, and what it does."""
    return [(style.term(piece), style.say(describe(piece))) for piece in pieces]


def running_effects(state: State, style: PieceStyle) -> list[str]:
    running = {
        Event.ONE_QUIET_NIGHT: state.quiet_night,
        Event.COMMERCIAL_TRAVEL_BAN: state.ban_seat is not None,
        Event.MOBILE_HOSPITAL: state.turn.hospital,
        Event.SPECIAL_ORDERS: state.turn.ordered_seat is not None,
    }
    effects = [style.name(event) for event, runs in running.items() if runs]
    effects += map(style.name, in_force(state))
    if state.patient_zero:
        effects[-1] += f": {style.name(state.patient_zero)}"
    if state.terrorist and state.terrorist.cover in (Cover.CAPTURED, Cover.SPOTTED):
        effects.append(f"terrorist {state.terrorist.cover}")
    if state.strain:
        effects.append(f"strain: {state.strain}")
    return effects


def is_approximate(view: GameView) -> bool:
    return piles_left(view.state)[1] or view.state.reshuffled is not None


def outbreak_chance(risk: Risk, city: City) -> float:
    return risk.cities[city].outbreak if city in risk.cities else 0.0


def drawn_chance(risk: Risk, city: City) -> float:
    return risk.cities[city].drawn if city in risk.cities else 0.0


def own_cubes(state: State, city: City) -> int:
    return state.cubes.get((city, CITIES[city].color), 0)


def riskiest(risks: Sequence[Risk]) -> list[City]:
    """By the chance of an outbreak. The round includes this turn, which so counts twice."""
    cities = {city for risk in risks for city in risk.cities}
    weight = {city: sum(outbreak_chance(risk, city) for risk in risks) for city in cities}
    return sorted((c for c in cities if weight[c] >= 0.01), key=lambda city: (-weight[city], city))


def likeliest_drawn(state: State, risk: Risk) -> list[City]:
    """Among cards that are as likely, the city with more cubes comes first."""
    cities = [city for city in risk.cities if drawn_chance(risk, city) >= 0.005]
    return sorted(cities, key=lambda c: (-drawn_chance(risk, c), -own_cubes(state, c), c))


def at_most(plan: Plan, figure: float) -> str:
    """Marks a risk that an event in hand, or the order of a Forecast's cards, can still lower."""
    risk = plan.risk
    return "≤" if risk and figure >= 0.01 and (risk.is_ceiling or plan.defences) else ""


def plan_danger(plan: Plan, others: Sequence[Plan]) -> tuple[str, str] | None:
    """A label and this turn's figure. Where an outbreak is certain either way, it counts them."""
    if plan.risk is None:
        return None
    certain = [each for each in others if each.risk and each.risk.outbreak >= _CERTAIN]
    if plan in certain and (len(certain) > 1 or plan.risk.expected_outbreaks >= 1.5):
        return "outbreaks", f"{at_most(plan, plan.risk.outbreak)}{plan.risk.expected_outbreaks:.1f}"
    return "outbreak", at_most(plan, plan.risk.outbreak) + percent(plan.risk.outbreak)


def risk_figure(chance: float, risk: Risk) -> str:
    """A sampled chance is marked with ~."""
    figure = percent(chance, short=True)
    return "~" * (not risk.exact and figure[0].isdigit()) + figure
