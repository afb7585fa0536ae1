"""The two lines at the top: whose turn it is, and the tracks of the board."""

from rich.text import Text
from textual.geometry import Size

from advisor.rules.endings import RESULTS
from advisor.rules.pieces import FATAL_OUTBREAKS, Color, Disease
from advisor.rules.state import Awaiting, Result, State
from advisor.rules.status import awaiting, infection_rate, supply, terrorist_result
from advisor.words import percent
from search.analysis.counting import turns_to_come
from tui.display.facts import (
    is_approximate,
    running_effects,
)
from tui.display.lines import spread
from tui.display.piece_style import PieceStyle
from tui.live.view import GameView

_STEPS = {
    Awaiting.MUTATION: "Mutation",
    Awaiting.EPIDEMIC: "Epidemic",
    Awaiting.EMERGENCY: "Emergency",
    Awaiting.DISCARD: "discard",
    Awaiting.SEE: "Forecast",
    Awaiting.ORDER: "Forecast",
    Awaiting.TERRORIST: "Bio-Terrorist",
}
_ROOMY = 110


def status(view: GameView, style: PieceStyle, size: Size) -> list[Text]:
    state, roomy = view.state, size.width >= _ROOMY
    width = size.width - 2
    if awaiting(state) is Awaiting.SETUP:
        return [Text(" Set-up", style.strong)]
    effects = Text(" · ".join(running_effects(state, style)), style.warning)
    for in_words in (roomy, False):  # the colours' names give way to what is in force
        diseases = (_disease(state, color, style, in_words) for color in state.diseases)
        if (second := Text("  ").join([*diseases, effects])).cell_len < width:
            break
    tracks, danger = _tracks(state, style, roomy), _danger(view, style)
    turn = _turn(view, style, True)
    if turn.cell_len + tracks.cell_len >= width:
        turn = _turn(view, style, False)
    # While actions are left, the figures never stand without what they assume.
    labels = (
        ("This turn, if nobody acts: ", "No action: ")
        if state.turn.actions_left
        else ("This turn: ", "")
    )
    labelled = (Text.assemble((label, style.faint), danger) for label in labels if danger)
    danger = next((each for each in labelled if second.cell_len + each.cell_len < width), Text())
    return [Text(" ") + spread(turn, tracks, width), Text(" ") + spread(second, danger, width)]


def _turn(view: GameView, style: PieceStyle, roomy: bool) -> Text:
    state = view.state
    if state.result:
        ink = style.good if state.result is Result.WON else style.danger
        text = Text.assemble((f"Game {RESULTS[state.result]}", ink))
        if verdict := terrorist_result(state):
            text.append(f", Bio-Terrorist {verdict}")
        return text
    awaited, left = awaiting(state), state.turn.actions_left
    text = Text.assemble(
        style.pawn(state.active.role), " ", (style.who(state.active), style.strong)
    )
    text.truncate(24, overflow="ellipsis")
    text.append(f"  turn {view.steps[-1].next_turn}  " if roomy else " ", style.faint)
    steps = {Awaiting.ACTION: f"actions {'●' * left}".strip(), Awaiting.DRAW: "draw"}
    steps[Awaiting.INFECT] = "infect"
    if state.looking:
        return text.append(f" {style.name(state.looking)} ", style.chosen)
    if awaited not in steps or not roomy:
        return text.append(f" {(steps | _STEPS)[awaited]} ", style.chosen)
    parts = (
        Text(f" {name} ", style.chosen) if step is awaited else Text(name, style.faint)
        for step, name in steps.items()
    )
    return text.append(Text.assemble((" › ", style.faint)).join(parts))


def _tracks(state: State, style: PieceStyle, roomy: bool) -> Text:
    outbreaks, turns = state.outbreaks, len(turns_to_come(state))
    ink = style.danger if outbreaks > 5 else style.warning if outbreaks > 3 else style.strong
    text = Text.assemble(("Outbreaks ", style.faint))
    if roomy:
        text.append("▮" * outbreaks, ink)
        text.append("▯" * (FATAL_OUTBREAKS - outbreaks) + " ", style.line)
    text.append(f"{outbreaks}/{FATAL_OUTBREAKS}", ink)
    text.append("  Rate ", style.faint).append(str(infection_rate(state)), style.strong)
    if roomy:
        text.append("  Epidemics ", style.faint)
        text.append(f"{state.epidemics}/{state.options.epidemics}", style.strong)
    if state.result:
        return text
    ink = style.danger if turns <= len(state.players) else style.strong
    return text.append("  Turns left ", style.faint).append(str(turns), ink)


def _disease(state: State, color: Color, style: PieceStyle, roomy: bool) -> Text:
    left, stage = supply(state, color), state.diseases[color]
    text = Text.assemble(style.cubes(color), (f" {color} " if roomy else "", style.disease(color)))
    if stage is not Disease.ERADICATED:
        text.append(f"{left}{'!' * (left <= 4)}", style.danger if left <= 4 else style.strong)
    if stage is not Disease.ACTIVE:
        short = "✓" if stage is Disease.CURED else "✓✓"
        text.append(f" {stage}" if roomy and left < 24 else stage if roomy else short, style.good)
    return text


def _danger(view: GameView, style: PieceStyle) -> Text:
    odds = view.advice.risk
    if not odds:
        return Text()
    epidemic, outbreak = odds.turn.epidemic, odds.turn.outbreak
    about = "~" * (is_approximate(view) or not odds.turn.exact)
    return Text.assemble(
        ("Epidemic ", style.faint),
        (about + percent(epidemic), style.alarm(epidemic)),
        ("  Outbreak ", style.faint),
        (about + percent(outbreak), style.alarm(outbreak)),
    )
