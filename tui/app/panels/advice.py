"""The plans with their reasons, and the team plan that goes on from the selected one."""

from collections.abc import Sequence
from itertools import groupby, takewhile
from operator import eq

from rich.style import Style
from rich.text import Text
from textual.geometry import Size

from advisor.rules.entries import Entry, Move, Play, Way
from advisor.rules.state import Player
from advisor.words import Fact, capital, percent
from search.analysis import counting
from search.levels.plans import two_chances
from search.schedule.errands import label
from search.words.plans import Title
from search.words.team import Team
from tui.display.facts import plan_danger
from tui.display.lines import flow, heading, lead_in, spread, wrap
from tui.display.phrases import phrase, phrases
from tui.display.piece_style import SHAPES, PieceStyle, picks
from tui.display.waiting import waiting
from tui.live.view import GameView

_TO_WIN = " to win"
_BOLD = Style(bold=True)
_ROOMY = 60
_CRAMPED = 7  # lines: the title must then name the two chances


def advice(view: GameView, style: PieceStyle, size: Size, with_team: bool = True) -> list[Text]:
    shortlist, style = view.advice.shortlist, style.naming(view.state)
    title = heading("Advice", style, size.width, _progress(view, style, size.height <= _CRAMPED))
    if not view.shows_advice:
        return [title, Text("^G gives a hint.", style.faint)]
    if shortlist.selected is None:
        return [title, *wrap(Text(waiting(view), style.faint), size.width)]

    chances = Text(capital(style.say(two_chances(shortlist.selected))), style.faint)
    legend = [spread(chances, Text(), size.width)] * (size.height > _CRAMPED)
    return [title, *legend, *_plans(view, style, size - (0, len(legend)), with_team)]


def _plans(view: GameView, style: PieceStyle, size: Size, with_team: bool) -> list[Text]:
    """For all of `size` but the line of the panel's title."""
    shortlist = view.advice.shortlist
    assert shortlist.selected is not None
    said = [view.advice.verdict] if view.advice.verdict else []
    reasons = _indented([*said, *shortlist.selected.reasons], style, size.width)
    blocks = [_plan(view, style, place, size.width) for place in range(len(shortlist.plans))]
    ahead = [] if with_team else _ahead(view, style, size.width)
    # The other plans get shorter until the reasons, and the start of what comes next, have room.
    for most in (2, 1):
        if sum(map(len, (*blocks, reasons, ahead[:3]))) >= size.height:
            blocks = [
                block if place == shortlist.place else _brief(view, style, place, size.width, most)
                for place, block in enumerate(blocks)
            ]
    if len(blocks) > 2 and size.height - 1 - sum(map(len, blocks)) < min(len(reasons), 3):
        blocks = [block if place == shortlist.place else [] for place, block in enumerate(blocks)]
        blocks[1 if shortlist.place == 2 else 2] = [_folded(view, style, size.width)]
    blocks[shortlist.place] += _cut(reasons, size.height - 1 - sum(map(len, blocks)), size.width)
    ahead = _cut(ahead, size.height - 1 - sum(map(len, blocks)), size.width)
    gap = [Text()] * (sum(map(len, (*blocks, ahead))) + len(blocks) < size.height)
    if sum(map(len, blocks)) >= size.height:  # the selected plan must be seen whole
        blocks = blocks[shortlist.place :]
    return [*(line for block in blocks for line in (*block, *gap)), *ahead][: size.height - 1]


def _folded(view: GameView, style: PieceStyle, width: int) -> Text:
    """The other plans on one line."""
    shortlist, line = view.advice.shortlist, Text()
    others = [place for place in range(len(shortlist.plans)) if place != shortlist.place]
    for place in others:
        title = _title(view, style, place)
        part = Text.assemble(_head(view, style, place), _tag(view, style, place), " ", title)
        part.stylize(picks(str(place + 1)))
        line += spread(part, Text(), width // len(others))
    return line


def _indented(sentences: Sequence[Fact], style: PieceStyle, width: int) -> list[Text]:
    return [line for each in sentences for line in wrap(f"  {style.say(each)}", width, indent=2)]


def _cut(lines: list[Text], room: int, width: int) -> list[Text]:
    if len(lines) <= room or room <= 0:
        return lines[: max(room, 0)]
    last = Text.assemble(lines[room - 1][: width - 1], "…")
    return [*lines[: room - 1], last]


def _ahead(view: GameView, style: PieceStyle, width: int) -> list[Text]:
    """The gist of the team plan, where that has no panel of its own."""
    plan = view.advice.team_plan
    if plan is None:
        return []
    notes = [*filter(None, [plan.setback]), *counting.count(view.state, plan.wins_in).notes]
    lines = [
        line for n in notes for line in wrap(Text(style.say(n), style.warning), width, indent=2)
    ]
    for role, text in ((turn.role, turn.text) for turn in plan.turns if turn.text):
        is_nameless = text.values["who"] == label(Player(role))  # the pawn says as much
        said = style.say(Team.UNLABELLED(task=text.values["task"]) if is_nameless else text)
        lines += wrap(Text.assemble(style.pawn(role), " ", said), width, indent=2)
    collectors = [
        Text.assemble(style.pawn(role), " ", (SHAPES[color] + color, style.disease(color)))
        for color, role in plan.collectors.items()
    ]
    if collectors:
        lines += flow([Text("Collect", style.faint), *collectors], width, hang=2)
    return lines


def _progress(view: GameView, style: PieceStyle, cramped: bool) -> Text | None:
    if not view.advice.answered:
        return None
    keys, plan = "F3 why  ^T thinks longer", view.advice.shortlist.selected
    if cramped and plan and plan.team_win is not None:
        keys = f"{percent(plan.team_win)} alone, {percent(plan.win)} advised  F3 why"
    return Text("thinking…" if view.advice.thinking else keys, style.faint)


def _plan(view: GameView, style: PieceStyle, place: int, width: int) -> list[Text]:
    shortlist = view.advice.shortlist
    plan = shortlist.plans[place]
    lines = flow(steps(plan.entries, style), width, indent=2)
    for line in lines if place == shortlist.place else ():
        line.stylize(_BOLD)
    if plan.then and place == shortlist.place:
        then = Text.assemble(("  If nobody is spotted: ", style.faint), phrases(plan.then, style))
        lines += wrap(then, width, indent=2)
    return [_headline(view, style, place, width), *lines]


def _brief(view: GameView, style: PieceStyle, place: int, width: int, most: int) -> list[Text]:
    """The title, and with room for it the steps from where the selected plan goes another way."""
    shortlist = view.advice.shortlist
    entries, selected = shortlist.plans[place].entries, shortlist.plans[shortlist.place].entries
    same = len(list(takewhile(bool, map(eq, entries[:-1], selected))))
    differing = Text(" ").join(
        [*[Text("…", style.faint)] * bool(same), *steps(entries[same:], style)]
    )
    if most > 1:
        second = spread(Text.assemble("  ", differing), Text(), width)
        return [_headline(view, style, place, width), second]
    return [_headline(view, style, place, width, untitled=differing)]


def _headline(
    view: GameView, style: PieceStyle, place: int, width: int, untitled: Text | None = None
) -> Text:
    plans = view.advice.shortlist.plans
    plan, head = plans[place], _head(view, style, place)
    title = _title(view, style, place) if plan.title else untitled or Text()
    danger = Text()
    if plan.risk and (figure := plan_danger(plan, plans)):
        ink = style.alarm(plan.risk.outbreak)
        danger = Text.assemble((f"{figure[0]} ", style.faint), (figure[1], ink))
    tag = _tag(view, style, place)
    room = width - sum(part.cell_len + 1 for part in (head, tag, title, danger))
    if room >= len(_TO_WIN) - 1 and (place == view.advice.shortlist.place or width >= _ROOMY):
        head.append(_TO_WIN, style.faint)
    line = spread(Text.assemble(head, tag, "  ", title), danger, width)
    line.stylize(picks(str(place + 1)))
    return line


def _title(view: GameView, style: PieceStyle, place: int) -> Text:
    """A title that only adds to an earlier one shows what it adds."""
    plans = view.advice.shortlist.plans
    if (title := plans[place].title) is None:
        return Text()
    main, extra = title.values["main"], title.values["extra"]
    earlier = (plan.title.values for plan in plans[:place] if plan.title)
    is_repeated = extra and {"main": main, "extra": None} in earlier
    return Text(style.say(Title.REST(extra=extra) if is_repeated else title), style.accent)


def _head(view: GameView, style: PieceStyle, place: int) -> Text:
    shortlist = view.advice.shortlist
    selected = place == shortlist.place
    number = (f"{'▶' if selected else ' '}{place + 1} ", style.chosen if selected else style.faint)
    plan = shortlist.plans[place]
    own = "" if plan.team_win is None else f"{percent(plan.team_win)} "
    return Text.assemble(number, (own, style.strong), (percent(plan.win), style.faint))


def _tag(view: GameView, style: PieceStyle, place: int) -> Text:
    shortlist = view.advice.shortlist
    if place == shortlist.better:
        return Text(" better!", style.warning)
    if shortlist.is_idea(shortlist.plans[place]):
        return Text(" our idea", style.accent)
    if place == shortlist.place and shortlist.begun:
        return Text(" begun", style.accent)
    return Text()


def steps(entries: Sequence[Entry], style: PieceStyle) -> list[Text]:
    """A run of drives needs one verb, an event with a city none, and a repeat is counted."""
    told: list[Text] = []
    was_driving = False
    for entry, run in groupby(entries):
        text, times = phrase(entry, style), len(list(run))
        driving = isinstance(entry, Move) and entry == Move(Way.DRIVE, entry.city)
        implied = (isinstance(entry, Play) and entry.city) or (driving and was_driving)
        told.append(text[text.plain.index(" ") + 1 :] if implied else text)
        if times > 1:
            told[-1] = Text.assemble(text, f" ×{times}")
        was_driving = driving
    arrow = Text(" ›", style.faint)
    return [*(Text.assemble(step, arrow) for step in told[:-1]), *told[-1:]] or [Text("carry on")]


def team(view: GameView, style: PieceStyle, size: Size) -> list[Text]:
    state, plan = view.state, view.advice.team_plan
    lines = [heading("Team plan", style, size.width)]
    if view.hands_hidden:
        return [*lines, Text("Hidden with the hands.", style.faint)]
    if not view.in_play:
        return lines
    counts = counting.count(state, plan.wins_in if plan else None)
    sentences = [lead_in(style.say(note), _BOLD, style.warning) for note in counts.notes]
    sentences += [lead_in(style.say(line), _BOLD) for line in (plan.lines if plan else ())]
    if view.shows_advice and not plan:
        why = view.advice.no_team_plan
        sentences.append(Text(why, style.warning) if why else Text("…", style.faint))
    lines += [line for each in sentences for line in wrap(each, size.width, indent=2)]
    turns = [
        Text.assemble(style.pawn(role), f" {left}") for role, left in counts.turns_left.items()
    ]
    spare = [
        Text(f"{SHAPES[left.color]}{left.obtainable}", style.disease(left.color))
        for left in counts.colors
    ]
    lines += [Text()] * (len(lines) + 2 < size.height)
    lines += flow([Text("Turns left", style.faint), *turns], size.width, hang=2)
    if spare:
        lines += flow([Text("Cards to be had", style.faint), *spare], size.width, hang=2)
    return lines
