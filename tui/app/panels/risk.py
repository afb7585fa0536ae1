"""What can go wrong, this turn and in the coming round."""

from rich.text import Text
from textual.geometry import Size

from advisor.rules.board import CITIES
from advisor.rules.pieces import City
from advisor.rules.state import State
from search.results import Risk
from tui.display.facts import (
    RISK_COLUMNS,
    drawn_chance,
    is_approximate,
    likeliest_drawn,
    outbreak_chance,
    risk_figure,
    riskiest,
)
from tui.display.lines import heading, spread, wrap
from tui.display.piece_style import PieceStyle, picks, shorten
from tui.display.waiting import waiting
from tui.live.view import GameView

_COLUMNS = (6, 10)


def risk(view: GameView, style: PieceStyle, size: Size) -> list[Text]:
    state, odds = view.state, view.advice.risk
    if not odds:
        why = "Hidden while a peek is secret. ^K shows it." if view.peek_hidden else ""
        if view.shows_risk:
            why = "…" if view.shows_advice and not view.advice.trouble else waiting(view)
        return [heading("Risk", style, size.width), *wrap(Text(why, style.faint), size.width)]
    both = [odds.turn, *filter(None, [odds.round])]
    title = "Approx." if is_approximate(view) else "Risk"
    spans, assumed = (
        Text(f"{turn}{coming:>{_COLUMNS[1]}}", style.faint)
        for turn, coming in zip(*RISK_COLUMNS, strict=True)
    )
    rows = [
        (Text("Epidemic"), [each.epidemic for each in both]),
        (Text("Any outbreak"), [each.outbreak for each in both]),
    ]
    if any(each.loss >= 0.005 for each in both):
        rows.insert(1, (Text("Losing"), [each.loss for each in both]))
    width = size.width - len(_chances([1.0] * len(both), both, style)) - 1
    for city in riskiest(both)[: max(size.height - 2 - len(rows), 0)]:
        chances = [outbreak_chance(each, city) for each in both]
        rows.append((_city(state, city, style, width), chances))
    if (room := size.height - 3 - len(rows)) > 1:
        rows.append((Text("Card drawn"), []))
        for city in likeliest_drawn(state, odds.turn)[:room]:
            chances = [drawn_chance(each, city) for each in both]
            rows.append((_city(state, city, style, width), chances))
    lines = [spread(name, _chances(chances, both, style), size.width) for name, chances in rows]
    return [heading(title, style, size.width, spans), spread(Text(), assumed, size.width), *lines]


def _city(state: State, city: City, style: PieceStyle, width: int) -> Text:
    cubes = Text().join(style.cubes(c, state.cubes.get((city, c), 0)) for c in state.diseases)
    ink = style.disease(CITIES[city].color) + picks(city)
    name = shorten(style.name(city), min(max(width - 2 - len(cubes), 4), 12))
    return Text.assemble(" ", (name, ink), " ", cubes)


def _chances(chances: list[float], risks: list[Risk], style: PieceStyle) -> Text:
    text = Text()
    if not chances:
        return text
    for chance, source, width in zip(chances, risks, _COLUMNS, strict=False):
        text.append(f"{risk_figure(chance, source):>{width}}", style.alarm(chance))
    return text.append(f"{'…':>{_COLUMNS[1]}}" * (2 - len(risks)), style.faint)
