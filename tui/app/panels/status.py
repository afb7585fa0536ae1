"""The two lines at the top: whose turn it is, and the tracks of the board."""

from rich.text import Text
from textual.geometry import Size

from advisor.rules.pieces import FATAL_OUTBREAKS, Color, Disease, Event
from advisor.rules.state import Awaiting, Cover, Result, State
from advisor.rules.status import awaiting, infection_rate, supply, terrorist_result
from search.analysis.counting import turns_to_come
from search.wording import percent
from tui.app.panels.risk import is_approximate
from tui.app.piece_style import Look
from tui.app.text_panel import spread
from tui.live.game import Sitting

RESULTS = {
    Result.WON: "won",
    Result.LOST_OUTBREAKS: "lost to outbreaks",
    Result.LOST_CUBES: "lost: out of cubes",
    Result.LOST_CARDS: "lost: out of cards",
    Result.CONCEDED: "conceded",
}
_STEPS = {
    Awaiting.MUTATION: "Mutation",
    Awaiting.EPIDEMIC: "Epidemic",
    Awaiting.DISCARD: "discard",
    Awaiting.SEE: "Forecast",
    Awaiting.ORDER: "Forecast",
    Awaiting.TERRORIST: "Bio-Terrorist",
}
_ROOMY = 110
_THIS_TURN = "This turn: "


def status(sitting: Sitting, size: Size) -> list[Text]:
    state, look, roomy = sitting.state, sitting.look, size.width >= _ROOMY
    width = size.width - 2
    if awaiting(state) is Awaiting.SETUP:
        return [Text(" Set-up", look.strong)]
    diseases = Text("  ").join(_disease(state, color, look, roomy) for color in state.diseases)
    effects = Text(" · ".join(_effects(state, look)), look.warning)
    second = Text.assemble(diseases, "  ", effects)
    tracks, danger = _tracks(state, look, roomy), _danger(sitting)
    turn = _turn(sitting, True)
    if turn.cell_len + tracks.cell_len >= width:
        turn = _turn(sitting, False)
    if second.cell_len + danger.cell_len >= width:
        danger = danger[len(_THIS_TURN) :]
    if second.cell_len + danger.cell_len >= width:
        danger = Text()
    return [Text(" ") + spread(turn, tracks, width), Text(" ") + spread(second, danger, width)]


def _turn(sitting: Sitting, roomy: bool) -> Text:
    state, look = sitting.state, sitting.look
    if state.result:
        style = look.good if state.result is Result.WON else look.danger
        text = Text.assemble((f"Game {RESULTS[state.result]}", style))
        if verdict := terrorist_result(state):
            text.append(f", Bio-Terrorist {verdict}")
        return text
    awaited, left = awaiting(state), state.turn.actions_left
    text = Text.assemble(look.pawn(state.active.role), " ", (look.who(state.active), look.strong))
    text.truncate(24, overflow="ellipsis")
    text.append(f"  turn {sitting.game.steps[-1].next_turn}  " if roomy else " ", look.faint)
    steps = {Awaiting.ACTION: f"actions {'●' * left}".strip(), Awaiting.DRAW: "draw"}
    steps[Awaiting.INFECT] = "infect"
    if awaited not in steps or not roomy:
        return text.append(f" {(steps | _STEPS)[awaited]} ", look.chosen)
    parts = (
        Text(f" {name} ", look.chosen) if step is awaited else Text(name, look.faint)
        for step, name in steps.items()
    )
    return text.append(Text.assemble((" › ", look.faint)).join(parts))


def _tracks(state: State, look: Look, roomy: bool) -> Text:
    outbreaks, turns = state.outbreaks, len(turns_to_come(state))
    style = look.danger if outbreaks > 5 else look.warning if outbreaks > 3 else look.strong
    text = Text.assemble(("Outbreaks ", look.faint))
    if roomy:
        text.append("▮" * outbreaks, style)
        text.append("▯" * (FATAL_OUTBREAKS - outbreaks) + " ", look.line)
    text.append(f"{outbreaks}/{FATAL_OUTBREAKS}", style)
    text.append("  Rate ", look.faint).append(str(infection_rate(state)), look.strong)
    if roomy:
        text.append("  Epidemics ", look.faint)
        text.append(f"{state.epidemics}/{state.options.epidemics}", look.strong)
    if state.result:
        return text
    style = look.danger if turns <= len(state.players) else look.strong
    return text.append("  Turns left ", look.faint).append(str(turns), style)


def _disease(state: State, color: Color, look: Look, roomy: bool) -> Text:
    left, stage = supply(state, color), state.diseases[color]
    text = Text.assemble(look.cubes(color), (f" {color} " if roomy else "", look.disease(color)))
    if stage is not Disease.ERADICATED:
        text.append(f"{left}{'!' * (left <= 4)}", look.danger if left <= 4 else look.strong)
    if stage is not Disease.ACTIVE:
        short = "✓" if stage is Disease.CURED else "✓✓"
        text.append(f" {stage}" if roomy and left < 24 else stage if roomy else short, look.good)
    return text


def _effects(state: State, look: Look) -> list[str]:
    running = {
        Event.ONE_QUIET_NIGHT: state.quiet_night,
        Event.COMMERCIAL_TRAVEL_BAN: state.ban_seat is not None,
        Event.MOBILE_HOSPITAL: state.turn.hospital,
        Event.SPECIAL_ORDERS: state.turn.ordered_seat is not None,
    }
    effects = [look.name(event) for event, runs in running.items() if runs]
    if state.terrorist and state.terrorist.cover in (Cover.CAPTURED, Cover.SPOTTED):
        effects.append(f"terrorist {state.terrorist.cover}")
    if state.strain:
        effects.append(f"strain: {state.strain}")
    return effects


def _danger(sitting: Sitting) -> Text:
    outlook, look = sitting.counsel.outlook, sitting.look
    if not (outlook and sitting.shows_risk):
        return Text()
    epidemic, outbreak = outlook.turn.epidemic, outlook.turn.outbreak
    about = "~" * (is_approximate(sitting) or not outlook.turn.exact)
    return Text.assemble(
        (f"{_THIS_TURN}Epidemic ", look.faint),
        (about + percent(epidemic), look.alarm(epidemic)),
        ("  Outbreak ", look.faint),
        (about + percent(outbreak), look.alarm(outbreak)),
    )
