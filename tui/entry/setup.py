"""The set-up wizard: which game, who plays, and the first cards."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from enum import Enum
from typing import Final

from rich.text import Text

from advisor.notation import NotationError
from advisor.notation.tokens import tidy_name
from advisor.rules.board import CITIES
from advisor.rules.entries import Entry, First, Infected, NewGame, Seat
from advisor.rules.names import counted, listing
from advisor.rules.options import Options
from advisor.rules.pieces import UNANNOUNCED, Card, Challenge, Role
from advisor.rules.player_deck import STARTING_HAND, pile_sizes
from advisor.rules.referee import apply
from advisor.rules.repairs import SetHand, SetTurn, SetTurnNumber
from advisor.rules.state import State
from advisor.words import percent
from advisor.words.refusals_and_notes.setup import OnSetup
from search.levels.estimate import TableLevel
from search.levels.model import SIMULATED
from tui.display import deck_only
from tui.display.box_names import box_names, challenge_names
from tui.display.piece_style import PieceStyle
from tui.entry import game_options
from tui.entry.catch_up import catch_up
from tui.entry.help_level import choose_help
from tui.entry.picks import by_name, card_choices, pick_player, role_choice
from tui.entry.questions import (
    Choice,
    Dialogue,
    Question,
    ask,
    confirm,
    framed,
    free_text,
    menu,
)
from tui.live.settings import HelpLevel
from tui.live.setup import GameSetup

_LEVELS: Final = {4: "introductory", 5: "standard", 6: "heroic", 7: "legendary"}
_NO_NAME: Final = "-"
_ROWS: Final = (3, 2, 1)


class Start(Enum):
    NEW = "New game"
    JOIN = "Join a game in progress"
    DECK = "Infection deck only"
    PRACTICE = "Practice game"


def choose_game(
    start: Start,
    last: Options,
    names: tuple[str, ...],
    style: PieceStyle,
    level: TableLevel | None = None,
    players: int = 0,
    owned: Options | None = None,
    asks_help: bool = False,
) -> Dialogue[GameSetup]:
    help_level = (yield from choose_help(HelpLevel.ADVICE)) if asks_help else None
    options, owned = yield from game_options.choose_boxes(last, owned)
    options = yield from _how_hard(
        (yield from game_options.choose_challenges(options, last)), last, level
    )
    terrorist = Challenge.BIOTERRORIST in options.challenges
    prompt = "How many, besides the Bio-Terrorist?" if terrorist else "How many players?"
    own_roles = [Choice(0, "Choose roles and names", note="otherwise roles are dealt")]
    usual = players or (3 if terrorist else 4)
    while True:
        sizes = range(options.team_sizes[0], options.most_seats + 1)
        teams = [Choice(size, counted(size, "player")) for size in sizes]
        choices: list[Choice[int | None]] = [*teams, *own_roles * (start is Start.PRACTICE)]
        choices.append(Choice(None, "House rules…", note="such as one player or six"))
        if (size := (yield from menu(prompt, choices, usual))) is not None:
            break
        options = yield from game_options.choose_house_rules(options, last, style)
    team_size = size or options.seats or (yield from menu(prompt, teams, usual))
    chosen = GameSetup(
        options, team_size, level=level, last_names=names, owned=owned, help=help_level
    )
    if size:
        return chosen
    return replace(
        chosen, seats=tuple((yield from _seats(chosen, style, dealt=False, hidden=True)))
    )


def wizard(
    start: Start,
    last: Options,
    style: PieceStyle,
    hide_hands: bool,
    names: tuple[str, ...] = (),
    level: TableLevel | None = None,
    owned: Options | None = None,
    asks_help: bool = False,
) -> Dialogue[GameSetup]:
    chosen = yield from choose_game(
        start, last, names, style, level, owned=owned, asks_help=asks_help
    )
    if start is Start.PRACTICE:
        return chosen
    watched = Challenge.BIOTERRORIST in chosen.options.challenges and (
        yield from confirm(
            "Can the Bio-Terrorist see this screen?",
            "Yes: keep hands and peeks hidden",
            "No: show everything",
        )
    )
    return (yield from lay_out(start, replace(chosen, watched=watched), style, hide_hands))


def lay_out(
    start: Start, opening: GameSetup, style: PieceStyle, hide_hands: bool
) -> Dialogue[GameSetup]:
    """The seats and the cards of a game that has been chosen."""
    style = style.at(State(opening.options))
    if start is Start.JOIN:
        return (yield from _join(opening, style, hide_hands or opening.watched))
    return (yield from _deal(opening, style, hide_hands or opening.watched))


def describe(options: Options) -> str:
    if options.deck_only:
        return deck_only.describe(options.deck_only)
    box = listing(box_names(options)) or f"{options.edition} edition"
    parts = [challenge_names(options.challenges) if options.challenges else box]
    parts += [counted(options.epidemics, "Epidemic")]
    return ", ".join(parts + ["house rules"] * game_options.has_house_rules(options))


def _is_fitted(options: Options) -> bool:
    """Whether the levels' simulated players have played such games."""
    return not (options.expansions or game_options.has_house_rules(options))


def _how_hard(options: Options, last: Options, level: TableLevel | None) -> Dialogue[Options]:
    level = level if _is_fitted(options) else None
    team = 3 if Challenge.BIOTERRORIST in options.challenges else 4
    counts = [
        Choice(count, f"{count} Epidemics", note=", ".join(filter(None, (_LEVELS[count], wins))))
        for count, wins in _wins(options, team, level).items()
    ]
    guide = [f"The chances are for {team} players {_at(level)}. {SIMULATED}"] if level else []
    return replace(options, epidemics=(yield from menu("How hard?", counts, last.epidemics, guide)))


def _wins(options: Options, team: int | Sequence[Role], level: TableLevel | None) -> dict[int, str]:
    """What each number of Epidemics in the box would give the group."""
    games = {count: replace(options, epidemics=count) for count in _LEVELS}
    level = level if _is_fitted(options) else None
    return {
        count: f"{percent(level.opening_chance(game, team))} to win" if level else ""
        for count, game in games.items()
        if options.brink or count < max(_LEVELS)
    }


def _at(level: TableLevel) -> str:
    return f"on their own, at {'your' if level.turns else 'the'} {level.name} level"


def _deal(opening: GameSetup, style: PieceStyle, hidden: bool) -> Dialogue[GameSetup]:
    options, size = opening.options, opening.team_size
    seats = yield from framed(
        _seats(opening, style, not opening.closed, hidden or opening.closed),
        _how_to_deal(options, size),
    )
    options = yield from _piles(options, [seat.role for seat in seats], opening.level)
    entries: list[Entry] = [NewGame(options), *seats]
    turned: list[Card] = []
    for cubes in _ROWS:
        for nth in range(1, len(_ROWS) + 1):
            prompt = f"City {nth} of 3 with {counted(cubes, 'cube')}"
            guide = [
                Text("Shuffle the infection deck, and turn nine cards."),
                _cards(turned, style),
            ]
            if nth == 1 and Challenge.PANIC in options.challenges:
                prompt += f" and {_ROWS.index(cubes) + 1} purple"
            question = Question(prompt, _fresh(CITIES, turned, style), guide=guide, several=True)
            shown = _position(options, seats, turned)
            turned.append((yield from ask(replace(question, quiet=True, state=shown))))
        entries.append(Infected(cubes, tuple(turned[-3:])))
    state = _fold(entries)
    asking = pick_player("Who starts?", style, state.players, state.active.role)
    first = yield from framed(asking, _last_steps(options, style), state)
    if first is not state.active.role:
        entries.append(First(first))
    return replace(opening, options=options, entries=tuple(entries))


def _join(opening: GameSetup, style: PieceStyle, hidden: bool) -> Dialogue[GameSetup]:
    seats = yield from _seats(opening, style, dealt=False, hidden=True)
    emptied = (SetHand(seat.role, ()) for seat in seats)
    entries = (NewGame(opening.options), *seats, SetTurn(seats[0].role), *emptied)
    entries += opening.entries  # what is known already, as from a deck-only game
    number = next((entry.count for entry in entries if isinstance(entry, SetTurnNumber)), 0)
    repairs, marks = yield from catch_up(_fold(entries), style, number, hidden, opening.closed)
    return replace(opening, entries=(*entries, *repairs), marks=marks)


def _seats(
    opening: GameSetup, style: PieceStyle, dealt: bool, hidden: bool
) -> Dialogue[list[Seat]]:
    seats: list[Seat] = []
    while len(seats) < opening.team_size:
        so_far = [
            Text.assemble(
                role_choice(s.role, style, s.name).label,
                "  ",
                _cards(() if hidden else s.hand, style),
            )
            for s in seats
        ]
        seat = _seat(opening, seats, style, dealt)
        seats.append((yield from framed(seat, ["", *so_far] if seats else ())))
    return seats


def _seat(
    opening: GameSetup, seats: Sequence[Seat], style: PieceStyle, dealt: bool
) -> Dialogue[Seat]:
    number, options, cards = len(seats) + 1, opening.options, STARTING_HAND[opening.team_size]
    taken = [seat.role for seat in seats]
    roles = [role_choice(role, style) for role in options.roles if role not in taken]
    if opening.seats:  # the same players as in the last game
        last_role, name = opening.seats[number - 1].role, opening.seats[number - 1].name
        again = next((choice for choice in roles if choice.value is last_role), None)
        role = yield from ask(Question(f"{name or f'Seat {number}'}: the role", roles, again))
    else:
        role = yield from ask(Question(f"Seat {number}, going clockwise: the role", roles))
        asking = f"The name of the {style.name(role)}, if you like"
        name = yield from _name(asking, seats, opening.last_names, style)
    hand: list[Card] = [] if dealt else [UNANNOUNCED] * cards
    while len(hand) < cards:
        used = [card for seat in (*seats, Seat(role, tuple(hand))) for card in seat.hand]
        choices = _fresh([*CITIES, *options.event_pool, UNANNOUNCED], used, style)
        prompt = f"{name or style.name(role)}: card {len(hand) + 1} of {cards}"
        guide = [_cards(hand, style) or style.say(OnSetup.UNANNOUNCED())]
        hand.append(
            (yield from ask(Question(prompt, choices, guide=guide, several=True, quiet=True)))
        )
    return Seat(role, tuple(hand), name)


def _name(
    prompt: str, seats: Sequence[Seat], last: Sequence[str], style: PieceStyle
) -> Dialogue[str | None]:
    problem: list[str] = []
    taken = [(seat.name or "").casefold() for seat in seats]
    offered = next((name for name in last if name.casefold() not in taken), "")
    hint = [style.say(OnSetup.LAST_NAME(name=offered, none=_NO_NAME))]
    while typed := (yield from free_text(prompt, "", hint * bool(offered) + problem, offered)):
        if typed == _NO_NAME:
            break
        try:
            name = tidy_name(typed)
        except NotationError as error:
            problem = [str(error)]
            continue
        if (name or "?").casefold() not in taken:
            return name
        problem = [f"Somebody is already called {name}."]
    return None


def _fresh(cards: Iterable[Card], used: Sequence[Card], style: PieceStyle) -> list[Choice[Card]]:
    """A card that is already out can be found, so that the slip is seen, but not taken."""
    out = set(used) - {UNANNOUNCED}
    free = by_name((card for card in cards if card not in out), style)
    choices = card_choices(style, free, sorted(out), "already entered")
    return [choice if choice.possible else replace(choice, fill="") for choice in choices]


def _piles(options: Options, roles: Sequence[Role], level: TableLevel | None) -> Dialogue[Options]:
    """Now that the roles are known, the number of Epidemics can still be changed."""
    size, wins = len(roles), _wins(options, roles, level)
    note = (
        wins.get(options.epidemics, "")
        and f"{wins[options.epidemics]} on your own, with these roles"
    )
    choices = [
        Choice(options.epidemics, "Built like that", note=note),
        Choice(0, "Ours has other piles"),
    ]
    choices += [
        Choice(n, f"Use {n} Epidemics", note=wins[n]) for n in wins if n != options.epidemics
    ]
    count = yield from menu("The player deck", choices, guide=how_to_build(options, size))
    if count == options.epidemics:
        return options
    if count:
        return (yield from _piles(replace(options, epidemics=count), roles, level))
    usual = pile_sizes(options, size)
    added = "its Epidemic" + " and Emergency Event" * bool(options.emergency_count)
    rule = f"{len(usual)} sizes that add up to {sum(usual)}, each with {added}, top first."
    typed = " ".join(map(str, usual))
    while True:
        typed = yield from free_text("Our piles", typed, [f"Give {rule}"])
        piles = tuple(int(number) for number in re.findall(r"[0-9]{1,3}", typed))
        fits = len(piles) == len(usual) and sum(piles) == sum(usual)
        if fits and min(piles) > bool(options.emergency_count):
            return replace(options, piles=piles)


def _how_to_deal(options: Options, size: int) -> list[str]:
    events = options.events_in_game(size)
    some = (
        f"{counted(events, 'event')}, picked unseen,"
        if events < len(options.event_pool)
        else "the events"
    )
    cards = f"the city cards with {some}" if events else "the city cards, without events,"
    return [f"Shuffle {cards} and deal {STARTING_HAND[size]} to each player."]


def how_to_build(options: Options, size: int) -> list[str]:
    sizes = [pile - 1 - bool(options.emergency_count) for pile in pile_sizes(options, size)]
    epidemic = "an Epidemic"
    if Challenge.VIRULENT in options.challenges:
        epidemic = "a Virulent Strain Epidemic, picked unseen,"
    if options.emergency_count:
        epidemic += " and an Emergency Event, picked unseen,"
    steps = [
        f"Split the undealt cards into {len(sizes)} piles: {listing(map(str, sizes))} cards.",
        f"Shuffle {epidemic} into each pile.",
        "Stack the piles, the larger ones on top." if len(set(sizes)) > 1 else "Stack the piles.",
    ]
    if options.has_mutation:
        steps.insert(0, "Shuffle the three Mutation events into the undealt cards.")
    return [f"{number}. {step}" for number, step in enumerate(steps, 1)]


def _last_steps(options: Options, style: PieceStyle) -> list[str]:
    steps = [f"Put a research station and every pawn in {style.name(options.start)}."]
    if options.has_mutation:
        cards = "Worldwide Panic's two" if Challenge.PANIC in options.challenges else "both"
        steps.append(f"Put {cards} Mutation! cards on the infection discard pile.")
    if Challenge.BIOTERRORIST in options.challenges:
        steps.append("The Bio-Terrorist takes the top two infection cards, and notes a start city.")
    if options.edition == 2008:
        return [*steps, "Whoever was ill last starts."]
    return [*steps, "Whoever holds the most populous city starts."]


def _cards(cards: Sequence[Card], style: PieceStyle) -> Text:
    return Text(" ").join(style.card(card, clickable=False) for card in cards)


def _position(options: Options, seats: Sequence[Seat], turned: Sequence[Card]) -> State:
    rows = (Infected(_ROWS[place // 3], (city,)) for place, city in enumerate(turned))
    return _fold([NewGame(options), *seats, *rows])


def _fold(entries: Sequence[Entry]) -> State:
    state: State = apply(None, entries[0]).state
    for entry in entries[1:]:
        state = apply(state, entry).state
    return state
