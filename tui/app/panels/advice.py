"""The plans with their reasons, and the team plan that goes on from the selected one."""

from collections.abc import Sequence
from itertools import groupby

from rich.style import Style
from rich.text import Text
from textual.geometry import Size

from advisor.rules.entries import Move, Play, Way
from advisor.rules.names import role_name
from search.analysis import counting
from search.results import Plan
from search.wording import percent
from tui.app.panels.waiting import waiting
from tui.app.phrases import phrase, phrases
from tui.app.piece_style import SHAPES, Look, picks
from tui.app.text_panel import flow, heading, spread, wrap
from tui.live.game import Sitting


def advice(sitting: Sitting, size: Size, with_team: bool = True) -> list[Text]:
    look, counsel, shortlist = sitting.look, sitting.counsel, sitting.counsel.shortlist
    title = heading("Advice", look, size.width, _progress(sitting))
    if not sitting.shows_advice:
        return [title, Text("^G gives a hint.", look.faint)]
    if shortlist.selected is None:
        return [title, *wrap(Text(waiting(sitting), look.faint), size.width)]

    said = [counsel.verdict.text] if counsel.verdict and shortlist.own else []
    reasons = _indented([*said, *shortlist.selected.reasons], look, size.width)
    blocks = [_plan(sitting, place, size.width) for place in range(len(shortlist.plans))]
    ahead = [] if with_team else _ahead(sitting, size.width)
    # The other plans get shorter until the reasons, and the start of what comes next, have room.
    for most in (2, 1):
        if sum(map(len, (*blocks, reasons, ahead[:3]))) >= size.height:
            blocks = [
                block if place == shortlist.place else _brief(sitting, place, size.width, most)
                for place, block in enumerate(blocks)
            ]
    blocks[shortlist.place] += _cut(reasons, size.height - 1 - sum(map(len, blocks)), size.width)
    ahead = _cut(ahead, size.height - 1 - sum(map(len, blocks)), size.width)
    gap = [Text()] * (sum(map(len, (*blocks, ahead))) + len(blocks) < size.height)
    if sum(map(len, blocks)) >= size.height:  # the selected plan must be seen whole
        blocks = blocks[shortlist.place :]
    return [title, *(line for block in blocks for line in (*block, *gap)), *ahead][: size.height]


def _indented(sentences: Sequence[str], look: Look, width: int) -> list[Text]:
    return [line for each in sentences for line in wrap(f"  {look.say(each)}", width, indent=2)]


def _cut(lines: list[Text], room: int, width: int) -> list[Text]:
    if len(lines) <= room or room <= 0:
        return lines[: max(room, 0)]
    last = Text.assemble(lines[room - 1][: width - 1], "…")
    return [*lines[: room - 1], last]


def _ahead(sitting: Sitting, width: int) -> list[Text]:
    """The gist of the team plan, where that has no panel of its own."""
    plan, look = sitting.counsel.team_plan, sitting.look
    if plan is None or sitting.hands_hidden:
        return []
    notes = counting.count(sitting.state, plan.wins_in).notes
    lines = [line for n in notes for line in wrap(Text(look.say(n), look.warning), width, indent=2)]
    for turn in (turn for turn in plan.turns if turn.text):
        deeds = turn.text.removeprefix(role_name(turn.role)).lstrip(":, ")
        lines += wrap(Text.assemble(look.pawn(turn.role), " ", look.say(deeds)), width, indent=2)
    collectors = [
        Text.assemble(look.pawn(role), " ", (SHAPES[color] + color, look.disease(color)))
        for color, role in plan.collectors.items()
    ]
    if collectors:
        lines += flow([Text("Collect", look.faint), *collectors], width, hang=2)
    return lines


def _progress(sitting: Sitting) -> Text | None:
    counsel, look = sitting.counsel, sitting.look
    if not sitting.shows_advice or counsel.briefing is None:
        return None
    if counsel.thinking:
        return Text("thinking…", look.faint)
    return Text("^T thinks longer", look.faint)


def _plan(sitting: Sitting, place: int, width: int) -> list[Text]:
    look, shortlist = sitting.look, sitting.counsel.shortlist
    plan = shortlist.plans[place]
    margin = f" ±{max(plan.margin * 100, 1):.0f}" if plan.margin else ""
    head = _head(sitting, place)
    if width > 44 or not _tag(sitting, place):
        head.append(f"{margin} to win", look.faint)
    danger = Text()
    if plan.risk:
        chance = plan.risk.outbreak
        danger = Text.assemble(("outbreak ", look.faint), (percent(chance), look.alarm(chance)))
    head = spread(head.append(_tag(sitting, place)), danger, width)
    head.stylize(picks(str(place + 1)))
    steps = flow(_steps(plan, look), width, indent=2)
    for line in steps if place == shortlist.place else ():
        line.stylize(Style(bold=True))
    if plan.then and place == shortlist.place:
        then = Text.assemble(("  If nobody is spotted: ", look.faint), phrases(plan.then, look))
        steps += wrap(then, width, indent=2)
    return [head, *steps]


def _brief(sitting: Sitting, place: int, width: int, most: int) -> list[Text]:
    plan = sitting.counsel.shortlist.plans[place]
    head = _head(sitting, place).append(_tag(sitting, place))
    line = Text(" ").join([head, *_steps(plan, sitting.look)])
    line.stylize(picks(str(place + 1)))
    return (
        _cut(wrap(line, width, indent=4), most, width)
        if most > 1
        else [spread(line, Text(), width)]
    )


def _head(sitting: Sitting, place: int) -> Text:
    look, shortlist = sitting.look, sitting.counsel.shortlist
    selected = place == shortlist.place
    number = (f"{'▶' if selected else ' '}{place + 1} ", look.chosen if selected else look.faint)
    return Text.assemble(number, " ", (percent(shortlist.plans[place].win), look.strong))


def _tag(sitting: Sitting, place: int) -> Text:
    look, shortlist = sitting.look, sitting.counsel.shortlist
    if place == shortlist.better:
        return Text(" better!", look.warning)
    if place == shortlist.place and (shortlist.own or shortlist.begun):
        return Text(" our idea" if shortlist.own else " begun", look.accent)
    return Text()


def _steps(plan: Plan, look: Look) -> list[Text]:
    """A run of drives needs one verb, an event with a city none, and a repeat is counted."""
    steps: list[Text] = []
    was_driving = False
    for entry, run in groupby(plan.entries):
        text, times = phrase(entry, look), len(list(run))
        driving = isinstance(entry, Move) and entry == Move(Way.DRIVE, entry.city)
        implied = (isinstance(entry, Play) and entry.city) or (driving and was_driving)
        steps.append(text[text.plain.index(" ") + 1 :] if implied else text)
        if times > 1:
            steps[-1] = Text.assemble(text, f" ×{times}")
        was_driving = driving
    arrow = Text(" ›", look.faint)
    return [*(Text.assemble(step, arrow) for step in steps[:-1]), *steps[-1:]] or [Text("carry on")]


def team(sitting: Sitting, size: Size) -> list[Text]:
    state, look, counsel = sitting.state, sitting.look, sitting.counsel
    lines = [heading("Team plan", look, size.width)]
    if sitting.hands_hidden:
        return [*lines, Text("Hidden with the hands.", look.faint)]
    if not sitting.in_play:
        return lines
    plan = counsel.team_plan if sitting.shows_advice else None
    counts = counting.count(state, plan.wins_in if plan else None)
    sentences = [Text(look.say(note), look.warning) for note in counts.notes]
    sentences += [Text(look.say(line)) for line in (plan.lines if plan else ())]
    if sitting.shows_advice and not plan:
        sentences.append(Text("…", look.faint))
    for sentence in sentences:
        if ":" in sentence.plain[:40]:
            sentence.stylize(Style(bold=True), 0, sentence.plain.index(":"))
        lines += wrap(sentence, size.width, indent=2)
    turns = [Text.assemble(look.pawn(role), f" {left}") for role, left in counts.turns_left.items()]
    spare = [
        Text(f"{SHAPES[left.color]}{left.obtainable}", look.disease(left.color))
        for left in counts.colors
    ]
    lines += [Text()] * (len(lines) + 2 < size.height)
    lines += flow([Text("Turns left", look.faint), *turns], size.width, hang=2)
    if spare:
        lines += flow([Text("Cards to be had", look.faint), *spare], size.width, hang=2)
    return lines
