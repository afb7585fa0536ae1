"""What can go wrong, this turn and in the coming round."""

from collections.abc import Sequence

from rich.text import Text
from textual.geometry import Size

from advisor.rules.board import CITIES
from advisor.rules.pieces import City
from advisor.rules.player_deck import piles_left
from advisor.rules.state import State
from search.results import Risk
from search.wording import percent
from tui.app.panels.waiting import waiting
from tui.display.lines import heading, spread, wrap
from tui.display.piece_style import PieceStyle, picks, shorten
from tui.live.recent import top_is_guessed
from tui.live.view import GameView

_COLUMN = 6


def risk(view: GameView, style: PieceStyle, size: Size) -> list[Text]:
    state, odds = view.state, view.advice.risk
    if not odds:
        why = "Hidden while a peek is secret. ^K shows it." if view.peek_hidden else ""
        if view.shows_risk:
            why = "…" if view.shows_advice and not view.advice.trouble else waiting(view)
        return [heading("Risk", style, size.width), *wrap(Text(why, style.faint), size.width)]
    both = [odds.turn, *filter(None, [odds.round])]
    title = "Approx. risk" if is_approximate(view) else "Risk"
    columns = Text(f"this turn{'round':>{_COLUMN}}", style.faint)
    rows = [
        (Text("Epidemic"), [each.epidemic for each in both]),
        (Text("Any outbreak"), [each.outbreak for each in both]),
    ]
    if any(each.loss >= 0.005 for each in both):
        rows.insert(1, (Text("Losing"), [each.loss for each in both]))
    for city in _riskiest(both)[: max(size.height - 1 - len(rows), 0)]:
        chances = [_outbreak(each, city) for each in both]
        rows.append((_city(state, city, style), chances))
    if (room := size.height - 2 - len(rows)) > 1:
        rows.append((Text("Card drawn"), []))
        listed = sorted(
            odds.turn.cities, key=lambda c: (-_drawn(odds.turn, c), -_cubes(state, c), c)
        )
        for city in listed[:room]:
            if _drawn(odds.turn, city) >= 0.005:
                rows.append((_city(state, city, style), [_drawn(each, city) for each in both]))
    lines = [spread(name, _chances(chances, both, style), size.width) for name, chances in rows]
    return [heading(title, style, size.width, columns), *lines]


def is_approximate(view: GameView) -> bool:
    return piles_left(view.state)[1] or top_is_guessed(view.steps)


def _outbreak(risk: Risk, city: City) -> float:
    return risk.cities[city].outbreak if city in risk.cities else 0.0


def _drawn(risk: Risk, city: City) -> float:
    return risk.cities[city].drawn if city in risk.cities else 0.0


def _cubes(state: State, city: City) -> int:
    return state.cubes.get((city, CITIES[city].color), 0)


def _riskiest(risks: Sequence[Risk]) -> list[City]:
    """By the chance of an outbreak. The round includes this turn, which so counts twice."""
    cities = {city for risk in risks for city in risk.cities}
    weight = {city: sum(_outbreak(risk, city) for risk in risks) for city in cities}
    return sorted((c for c in cities if weight[c] >= 0.01), key=lambda city: (-weight[city], city))


def _city(state: State, city: City, style: PieceStyle) -> Text:
    cubes = (style.cubes(color, state.cubes.get((city, color), 0)) for color in state.diseases)
    ink = style.disease(CITIES[city].color) + picks(city)
    return Text.assemble(" ", (shorten(style.name(city), 14), ink), " ", *cubes)


def _chances(chances: list[float], risks: list[Risk], style: PieceStyle) -> Text:
    text = Text()
    if not chances:
        return text
    for chance, source in zip(chances, risks, strict=True):
        figure = percent(chance).replace("under ", "<").replace("over ", ">")
        sampled = "~" * (not source.exact and figure[0].isdigit())
        text.append(f"{sampled + figure:>{_COLUMN}}", style.alarm(chance))
    return text.append(f"{'…':>{_COLUMN}}" * (2 - len(risks)), style.faint)
