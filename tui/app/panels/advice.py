"""The coach's words, the plans, and the team plan that goes on from the selected one."""

from collections.abc import Sequence
from itertools import accumulate, groupby, takewhile
from operator import eq

from rich.style import Style
from rich.text import Text
from textual.geometry import Size

from advisor.rules.entries import Entry, Move, Play, Way
from advisor.rules.state import Player
from advisor.rules.status import awaiting
from advisor.words import capital, percent
from search.analysis import counting
from search.analysis.apply_entries import DECIDING
from search.schedule.errands import label
from search.words.plans import Mark, Title
from search.words.team import Team
from tui.display.advice import chance, chance_label, headline, mark, tells_coming_turns
from tui.display.facts import plan_danger
from tui.display.lines import flow, heading, lead_in, spread, wrap
from tui.display.phrases import phrase, phrases
from tui.display.piece_style import SHAPES, PieceStyle, picks
from tui.display.waiting import waiting
from tui.live.settings import HelpLevel
from tui.live.view import GameView

_BOLD = Style(bold=True)
_ROOMY = 70  # enough to repeat the chance's label
_USUAL_LETTERS = 190  # of the stakes and the reasons


def coach(view: GameView, style: PieceStyle, width: int) -> list[Text]:
    """The stakes and the coach's few sentences, across the screen. They are never cut."""
    style = style.naming(view.state)
    parts = [Text(style.say(line)) for line in view.advice.lines]
    is_deciding = view.shows_advice and awaiting(view.state) in DECIDING
    if view.advice.thinking and view.advice.answered and not parts and is_deciding:
        parts = [Text("Still thinking, so the plans may change…", style.faint)]
    text = Text(" ").join([*filter(None, [headline(view, style)]), *parts])
    lines = wrap(text, width) if text else []
    # Room is kept for the words that are still to come, so that the plans do not jump.
    usual = -(-_USUAL_LETTERS // max(width, 1)) if is_deciding else 0
    return lines + [Text()] * (usual - len(lines))


def plan_height(view: GameView, style: PieceStyle, width: int) -> int:
    shortlist = view.advice.shortlist
    if shortlist.selected is None:
        return 0
    return len(_plan(view, style.naming(view.state), shortlist.place, width))


def advice(view: GameView, style: PieceStyle, size: Size, with_team: bool = True) -> list[Text]:
    shortlist, style = view.advice.shortlist, style.naming(view.state)
    label = capital(style.say(chance_label(view))) if shortlist.selected else "Advice"
    title = heading(label, style, size.width, _progress(view, style))
    if not view.shows_advice:
        return [title, *_instead_of_plans(view, style, size.width)]
    if shortlist.selected is None:
        return [title, *wrap(Text(waiting(view), style.faint), size.width)]
    # The title gives way to the plan and to the others' line does, if the label is repeated.
    needed = plan_height(view, style, size.width) + 1
    has_title = size.width < _ROOMY or size.height > needed
    room = Size(size.width, size.height - has_title)
    return [*[title] * has_title, *_plans(view, style, room, with_team)]


def _instead_of_plans(view: GameView, style: PieceStyle, width: int) -> list[Text]:
    if better := view.advice.better:
        plan = flow(steps(better.entries, style), width, indent=2)
        return [Text("The advisor's plan was:", style.faint), *plan]
    hint = "^G gives a hint. " * (view.help is HelpLevel.HINTS)
    return wrap(Text(f"{hint}F5 shows the plan.", style.faint), width)


def _plans(view: GameView, style: PieceStyle, size: Size, with_team: bool) -> list[Text]:
    shortlist, (width, height) = view.advice.shortlist, size
    blocks = [_plan(view, style, place, width) for place in range(len(shortlist.plans))]
    coming = [] if with_team else _ahead(view, style, width)
    # The other plans get shorter until the start of what comes next has room.
    for most in (2, 1):
        if sum(map(len, (*blocks, *coming[:1]))) > height:
            blocks = [
                block if place == shortlist.place else _brief(view, style, place, width, most)
                for place, block in enumerate(blocks)
            ]
    if len(blocks) > 2 and sum(map(len, blocks)) > height:
        blocks = [blocks[shortlist.place], [_folded(view, style, width)]]
    elif sum(map(len, blocks)) > height:  # the selected plan must be seen whole
        blocks = blocks[shortlist.place :]
    ahead = _whole(coming, height - sum(map(len, blocks)))
    gap = [Text()] * (sum(map(len, (*blocks, ahead))) + len(blocks) <= height)
    return [*(line for block in blocks for line in (*block, *gap)), *ahead][:height]


def _folded(view: GameView, style: PieceStyle, width: int) -> Text:
    """The other plans on one line. A short title leaves its room to a long one."""
    shortlist, line, parts = view.advice.shortlist, Text(), []
    others = [place for place in range(len(shortlist.plans)) if place != shortlist.place]
    are_equal = all(mark(view, place) == Mark.AS_GOOD() for place in others)
    if are_equal:
        line = Text(f" {capital(style.say(Mark.AS_GOOD()))}:", style.good)
    for place in others:
        head, tag = _head(view, style, place), _tag(view, style, place)
        if mark(view, place) == Mark.AS_GOOD():  # which says more than the same chance again
            head, tag = Text(f" {place + 1}", style.faint), Text() if are_equal else tag + ":"
        parts.append(Text.assemble(head, tag, " ", _title(view, style, place)))
        parts[-1].stylize(picks(str(place + 1)))
    for done, part in enumerate(parts):
        left, later = width - line.cell_len, parts[done + 1 :]
        room = max(left // (1 + len(later)), left - sum(each.cell_len for each in later))
        line += spread(part, Text(), min(room, part.cell_len + 1))
    return line


def _whole(blocks: Sequence[list[Text]], room: int) -> list[Text]:
    """As many as fit, for half a sentence misleads."""
    sizes = accumulate(map(len, blocks))
    fitting = (block for block, size in zip(blocks, sizes, strict=True) if size <= room)
    return [line for block in fitting for line in block]


def _ahead(view: GameView, style: PieceStyle, width: int) -> list[list[Text]]:
    """The gist of the team plan, where that has no panel of its own."""
    plan = view.advice.team_plan
    if plan is None:
        return []
    notes = counting.count(view.state, plan.wins_in).notes
    blocks = [wrap(Text(style.say(note), style.warning), width, indent=2) for note in notes]
    title = [heading(style.say(Team.TITLE()), style, width, Text("Tab", style.faint))]
    turns = () if tells_coming_turns(view) else plan.turns  # the two may go different ways
    for role, text in ((turn.role, turn.text) for turn in turns if turn.text):
        is_nameless = text.values["who"] == label(Player(role))  # the pawn says as much
        said = style.say(Team.UNLABELLED(task=text.values["task"]) if is_nameless else text)
        blocks.append([*title, *wrap(Text.assemble(style.pawn(role), " ", said), width, indent=2)])
        title = []
    collectors = [
        Text.assemble(style.pawn(role), " ", (SHAPES[color] + color, style.disease(color)))
        for color, role in plan.collectors.items()
    ]
    if collectors:
        collect = flow([Text("Collect", style.faint), *collectors], width, hang=2)
        blocks.append([*title, *collect])
    return blocks


def _progress(view: GameView, style: PieceStyle) -> Text | None:
    if not (view.advice.answered and view.shows_advice):
        return None
    return Text("thinking…" if view.advice.thinking else "F3 why  ^T thinks longer", style.faint)


def _plan(view: GameView, style: PieceStyle, place: int, width: int) -> list[Text]:
    shortlist = view.advice.shortlist
    plan = shortlist.plans[place]
    lines = flow(steps(plan.entries, style), width, indent=2)
    for line in lines if place == shortlist.place else ():
        line.stylize(_BOLD)
    if plan.then and place == shortlist.place:
        then = Text.assemble(("  If nobody is spotted: ", style.faint), phrases(plan.then, style))
        lines += wrap(then, width, indent=2)
    head, title = _headline(view, style, place, width), _title(view, style, place)
    if place == shortlist.place and title.plain not in head.plain:
        bare = _headline(view, style, place, width, Text())
        return [bare, *wrap(Text.assemble("  ", title), width, indent=2), *lines]
    return [head, *lines]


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
    return [
        _headline(view, style, place, width, None if shortlist.plans[place].title else differing)
    ]


def _headline(
    view: GameView, style: PieceStyle, place: int, width: int, label: Text | None = None
) -> Text:
    plans = view.advice.shortlist.plans
    plan, head = plans[place], _head(view, style, place)
    title = _title(view, style, place) if label is None else label
    danger = Text()
    if plan.risk and (figure := plan_danger(plan, plans)):
        ink = style.alarm(plan.risk.outbreak)
        danger = Text.assemble((f"{figure[0]} ", style.faint), (figure[1], ink))
    tag = _tag(view, style, place)
    if place == view.advice.shortlist.place and width >= _ROOMY:
        head.append(f" {style.say(chance_label(view))}", style.faint)
    line = spread(Text.assemble(head, "," * bool(tag), tag, "  ", title), danger, width)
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
    return Text.assemble(number, (percent(chance(view, shortlist.plans[place])), style.strong))


def _tag(view: GameView, style: PieceStyle, place: int) -> Text:
    said = mark(view, place)
    ink = style.warning if place == view.advice.shortlist.better else style.good
    return Text(f" {style.say(said)}", ink) if said else Text()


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
    lines = [heading(style.say(Team.TITLE()), style, size.width)]
    if view.hands_hidden:
        return [*lines, Text("Hidden with the hands.", style.faint)]
    if not view.in_play:
        return lines
    counts = counting.count(state, plan.wins_in if plan else None)
    sentences = [lead_in(note, style, _BOLD, style.warning) for note in counts.notes]
    sentences += [lead_in(line, style, _BOLD) for line in (plan.lines if plan else ())]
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
