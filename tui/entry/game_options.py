"""The set-up's questions about the boxes, the challenges and the house rules."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Final

from advisor.rules.board import CITIES
from advisor.rules.entries import NewGame
from advisor.rules.names import listing
from advisor.rules.options import EventSet, Expansion, Options
from advisor.rules.pieces import Challenge
from advisor.rules.referee import apply
from advisor.rules.refusal import Refusal
from advisor.rules.setup import FEWEST_EPIDEMICS, HOUSE_RULES
from tui.display.box_names import box_names, challenge_names
from tui.display.piece_style import PieceStyle
from tui.entry.picks import by_name, pick_city
from tui.entry.questions import Choice, Dialogue, confirm, menu, number

_PRINTINGS: Final = {
    (2013, None): "Pandemic (2013 or later)",
    (2008, None): "Pandemic, first edition (2008)",
    (2013, 2013): "Pandemic with On the Brink (2013)",
    (2008, 2009): "First edition with On the Brink (2009)",
    (2013, 2009): "Pandemic (2013) with the older On the Brink (2009)",
    (2008, 2013): "First edition with the newer On the Brink (2013)",
}
_MIXES: Final = (
    frozenset({Expansion.LAB}),
    frozenset({Expansion.EMERGENCY}),
    frozenset(Expansion),
)
_RULES: Final = {
    "seats": "Players",
    "epidemics": "Epidemics",
    "event_count": "Events",
    "start": "Starting city",
    "hand_limit": "Hand limit",
    "actions": "Actions a turn",
}


def has_house_rules(options: Options) -> bool:
    usual = Options(options.edition, options.epidemics, options.brink, options.challenges)
    plain = replace(options, events=None, piles=None, expansions=frozenset())
    return plain != usual or options.epidemics == FEWEST_EPIDEMICS


def _boxes(options: Options) -> Options:
    return Options(options.edition, brink=options.brink, expansions=options.expansions)


def _title(boxes: Options) -> str:
    if not boxes.expansions:
        return _PRINTINGS[boxes.edition, boxes.brink]
    return f"Pandemic with {listing(box_names(boxes))}"


def _forbidden(options: Options) -> str:
    """Why the rules do not allow this game, if they do not."""
    try:
        apply(None, NewGame(options))
    except Refusal as refusal:
        return PieceStyle(controls="buttons").say(refusal)
    return ""


def _allowed(prompt: str, games: Mapping[Options, str], current: object) -> Dialogue[Options]:
    """A forbidden game can be chosen, to hear why it is refused."""
    choices = [
        Choice(game, title, note="not allowed" * bool(_forbidden(game)))
        for game, title in games.items()
    ]
    guide: list[str] = []
    while why := _forbidden(game := (yield from menu(prompt, choices, current, guide))):
        guide = [why]
    return game


def choose_boxes(last: Options, owned: Options | None) -> Dialogue[tuple[Options, Options]]:
    """The boxes of this game, and all that the group owns."""
    while True:
        if not (was_known := owned):
            owned = yield from _owned(_boxes(last))
        assert owned
        games = [
            Options(owned.edition, brink=brink, expansions=mix)
            for brink in dict.fromkeys((None, owned.brink))
            for mix in (frozenset[Expansion](), *_MIXES)
            if mix <= owned.expansions and (brink or Expansion.LAB not in mix)
        ]
        if len(games) == 1 and not was_known:
            return owned, owned
        choices: list[Choice[Options | None]] = [Choice(game, _title(game)) for game in games]
        choices.append(Choice(None, "We own other boxes…"))
        usual = _boxes(last) if was_known and _boxes(last) in games else owned
        if game := (yield from menu("Which game?", choices, usual)):
            return game, owned
        last, owned = owned, None


def _owned(usual: Options) -> Dialogue[Options]:
    printings = [Options(edition, brink=brink) for edition, brink in _PRINTINGS]
    later = [Options(expansions=_MIXES[1]), *(Options(brink=2013, expansions=m) for m in _MIXES)]
    choices: list[Choice[Options | None]] = [Choice(b, _title(b)) for b in (*printings, *later)]
    choices.append(Choice(None, "Those expansions with older boxes…"))
    listed = usual if usual in (*printings, *later) else None
    if owned := (yield from menu("Which boxes do you own?", choices, listed)):
        return owned
    older = [Choice(boxes, _title(boxes)) for boxes in printings]
    base = yield from menu("Which older boxes?", older, replace(usual, expansions=frozenset()))
    games = {
        replace(base, expansions=mix): listing(box_names(Options(expansions=mix))) for mix in _MIXES
    }
    return (yield from _allowed("And which of these?", games, usual))


def choose_challenges(options: Options, last: Options) -> Dialogue[Options]:
    """And the events."""
    strain, quarantines = Challenge.VIRULENT, Challenge.QUARANTINES
    if options.brink:
        purples = [Challenge.MUTATION, Challenge.BIOTERRORIST]
        purples += [Challenge.PANIC] * (Expansion.LAB in options.expansions)
        mixes = [{strain}, *({each} for each in purples), *({strain, each} for each in purples)]
        options = yield from _add_challenges("Which challenge?", options, mixes, last)
    if Expansion.EMERGENCY in options.expansions:
        mixes = [{quarantines}, {Challenge.EMERGENCIES}, {quarantines, Challenge.EMERGENCIES}]
        prompt = "Which challenge of State of Emergency?"
        options = yield from _add_challenges(prompt, options, mixes, last)
    if box_names(options) and Challenge.BIOTERRORIST not in options.challenges:
        every = Choice(None, f"Two a player, from all {len(options.event_pool)}")
        sets = [every, Choice(EventSet.BASE, "The basic five")]
        options = replace(options, events=(yield from menu("Which events?", sets, last.events)))
    return options


def _add_challenges(
    prompt: str, options: Options, mixes: list[set[Challenge]], last: Options
) -> Dialogue[Options]:
    def adding(mix: frozenset[Challenge]) -> Options:
        return replace(options, challenges=options.challenges | mix)

    games = {adding(mix): challenge_names(mix) for mix in map(frozenset, mixes)}
    usual = adding(last.challenges & set().union(*mixes))
    return _allowed(prompt, {options: "None"} | games, usual)


def choose_house_rules(options: Options, last: Options, style: PieceStyle) -> Dialogue[Options]:
    if has_house_rules(last) and not has_house_rules(options):
        rules: dict[str, Any] = {field: getattr(last, field) for field in _RULES}
        if last.epidemics != FEWEST_EPIDEMICS:
            del rules["epidemics"]
        fits = not _forbidden(again := replace(options, **rules))
        fits = fits and (again.seats or 0) <= len(again.roles)
        if fits and (yield from confirm("Start from your last house rules?", "Yes", "No")):
            options = again
    while True:
        choices = [Choice("", "Done")]
        for field, title in _RULES.items():
            value = getattr(options, field)
            shown = style.name(value) if field == "start" else str(value)
            choices.append(Choice(field, title, note="by the book" if value is None else shown))
        if not (field := (yield from menu("House rules", choices))):
            return options
        rules = {field: (yield from _house_rule(field, options, style))}
        options = replace(options, **rules)


def _house_rule(field: str, options: Options, style: PieceStyle) -> Dialogue[object]:
    if field == "start":
        return (yield from pick_city(_RULES[field], style, by_name(CITIES, style), options.start))
    allowed = HOUSE_RULES | {
        "seats": HOUSE_RULES["seats"][: len(options.roles)],
        "epidemics": range(FEWEST_EPIDEMICS, options.most_epidemics + 1),
        "event_count": range(len(options.event_pool) + 1),
    }
    return (yield from number(_RULES[field], allowed[field], getattr(options, field)))
