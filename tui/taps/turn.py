"""The question that the team faces now, as one phone sees it."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Final

from advisor.notation import NotationError, parse
from advisor.rules import entries as e
from advisor.rules.board import CITIES
from advisor.rules.deck_only.state import DeckState
from advisor.rules.drawing import cards_to_draw
from advisor.rules.pieces import EPIDEMIC, UNANNOUNCED, Card, City, Event, Role
from advisor.rules.player_deck import unseen_cards, unseen_events
from advisor.rules.referee import accepts
from advisor.rules.refusal import Refusal
from advisor.rules.state import Awaiting, State
from advisor.rules.status import awaiting, over_limit
from advisor.words.refusals_and_notes.lines import OnLines
from tui.display.piece_style import PieceStyle
from tui.entry import deck_only, position
from tui.entry.actions import action_choices
from tui.entry.calling import Effect, at_once
from tui.entry.intents import Entries, Option, entries_for, settle
from tui.entry.picks import by_name, card_choices, pick_card
from tui.entry.questions import Choice, Dialogue, Question, ask, free_text
from tui.entry.travel import route_for_whom
from tui.entry.turn import asides, step_question
from tui.taps.context import TapContext, answering, entering

_NEAR: Final = (e.Way.DRIVE, e.Way.SHUTTLE, e.Way.DISPATCH, e.Way.DIRECT, e.Way.RUSH)
_FEW_AFAR: Final = 3  # treatments in other cities; more would fill the screen

_last_asked: Final[deque[tuple[State, PieceStyle, Question[Option]]]] = deque(maxlen=8)


def now(context: TapContext) -> Dialogue[Effect]:
    view, style = context.view, context.style
    state = view.state
    if view.deck_only:
        return (yield from answering(context, _next_card(view.deck_only, style)))
    if state.result:
        return (yield from ask(Question[Effect]("")))
    if view.can_deal:
        question = Question[Option](step_question(state, style).prompt)
    else:
        question = _own_card(context) or _waiting(context) or question_at(state, style)
    choices: list[Choice[Option | None]] = [*question.choices, *_asides(context)]
    default = Choice(None, "Turn the next card") if view.can_deal else question.default
    option = yield from ask(Question(question.prompt, choices, default, guide=question.guide))
    if option is None:
        return (yield from at_once(partial(context.live.deal, context.phone.viewer)))
    return (yield from entering(context, (yield from settle(option))))


def _next_card(deck: DeckState, style: PieceStyle) -> Question[Option]:
    """In a deck-only game, the Epidemic has the main button once the set-up is over."""
    question = deck_only.question(deck, style)
    epidemic = next(choice for choice in question.choices if choice.terms == (EPIDEMIC,))
    choices = [choice for choice in question.choices if choice is not epidemic]
    if deck.turn_number:
        return Question(question.prompt, choices, epidemic)
    return Question(question.prompt, [*choices, replace(epidemic, minor=True)])


def question_at(state: State, style: PieceStyle) -> Question[Option]:
    """Each phone asks about the same position, and a position cannot be hashed."""
    for asked, asked_style, question in _last_asked:
        if asked_style == style and asked == state:
            return question
    _last_asked.appendleft((state, style, _question_at(state, style)))
    return _last_asked[0][2]


def _question_at(state: State, style: PieceStyle) -> Question[Option]:
    """Far moves would fill the screen, so they come after a choice of city."""
    question = step_question(state, style)
    if awaiting(state) is not Awaiting.ACTION:
        return question
    choices = question.choices
    near = [choice for choice in choices if _is_near(choice, state)]
    has_far_moves = len(near) < len(choices)
    if len(afar := [choice for choice in near if _treats_afar(choice)]) > _FEW_AFAR:
        near = [choice for choice in near if not _treats_afar(choice)]
        asking = partial(entries_for, Question("Which cube?", afar))
        near.insert(-1, Choice(asking, "treat from afar…"))
    near[-1:-1] = _unseen_takes(state, style)  # `pass` stays last
    if has_far_moves:
        near.insert(-1, Choice(partial(_further, choices, state, style), "another move…"))
    return replace(question, choices=near)


def plan(context: TapContext) -> Dialogue[Effect]:
    """The tap names the plan's lines, because the plans change places while the search runs."""
    text = yield from free_text("The plan")
    try:
        entries = tuple(map(parse, text.split("\n")))
    except NotationError as error:
        raise Refusal(OnLines.AS_TYPED(words=str(error))) from None
    return (yield from entering(context, entries, context.view.advice.shortlist.marks(entries)))


def city(context: TapContext) -> Dialogue[Effect]:
    """A tap on the map."""
    state, style = context.view.state, context.style
    chosen = yield from pick_card("Which city?", style, CITIES)
    acting = awaiting(state) is Awaiting.ACTION
    choices = _moves_to(chosen, action_choices(state, style) if acting else (), state, style)
    cubes = partial(position.questioned_cubes, chosen, state, style)
    choices.append(Choice(cubes, "correct its cubes", aside=True))
    return (yield from answering(context, Question(style.name(chosen), choices)))


def _own_card(context: TapContext) -> Question[Option] | None:
    """With closed hands, a player first names each card that the advisor does not know yet."""
    view, style = context.view, context.style
    if context.seat is None or not view.hands_hidden or context.seat >= len(view.state.players):
        return None
    player = view.state.players[context.seat]
    if UNANNOUNCED not in player.hand:
        return None
    cities = [card for card in unseen_cards(view.state) if card in CITIES]
    cards = card_choices(style, [*by_name(cities, style), *unseen_events(view.state)[0]])
    choices: list[Choice[Option]] = [
        Choice((e.Tell(player.role, (card.value,)),), card.label, card.terms) for card in cards
    ]
    place = len(player.hand) - player.hand.count(UNANNOUNCED) + 1
    return Question(f"Your card {place} of {len(player.hand)}. Nobody else sees it.", choices)


def _waiting(context: TapContext) -> Question[Option] | None:
    """The next entry is another phone's."""
    state, style, others = context.view.state, context.style, context.closed_to_me
    match awaiting(state):
        case Awaiting.DRAW if state.turn.seat in others:
            count = cards_to_draw(state)
            label = ("one unnamed card", "two unnamed cards", "three unnamed cards")[count - 1]
            unnamed = Choice((e.Draw((UNANNOUNCED,) * count),), label, minor=True)
            return Question(f"{style.who(state.active)} is drawing", [unnamed])
        case Awaiting.DISCARD if (seat := over_limit(state) or 0) in others:
            return Question(f"{style.who(state.players[seat])} is discarding")
        case Awaiting.ORDER if context.view.peek_hidden:
            event = style.name(state.looking or Event.FORECAST)
            return Question(f"A player is putting the {event}'s cards in order")
        case Awaiting.TERRORIST if context.terrorist_has_phone:
            return Question("The Bio-Terrorist is playing")
    return None


def _asides(context: TapContext) -> list[Choice[Option]]:
    """Each seat plays its own events, and the Bio-Terrorist's phone says when it is spotted."""
    view = context.view
    choices = asides(view.state, context.style, context.live.practice)
    unseated = len(context.closed_to_me) + (context.seat is not None) < len(view.state.players)
    if view.hands_hidden and not unseated:
        choices = [c for c in choices if c.possible and c.terms != ("tell",)]
    if context.terrorist_has_phone:
        choices = [choice for choice in choices if "terrorist" not in choice.terms]
    if view.hands_hidden:
        choices = [replace(c, minor=True) if c.terms == ("tell",) else c for c in choices]
    return [replace(choice, aside=True) for choice in choices]


def _treats_afar(choice: Choice[Option]) -> bool:
    return any(isinstance(entry, e.Treat) and entry.city for entry in choice.route)


def _move_of(choice: Choice[Option]) -> e.Move | None:
    return next((entry for entry in choice.route[-1:] if isinstance(entry, e.Move)), None)


def _is_near(choice: Choice[Option], state: State) -> bool:
    move = _move_of(choice)
    if move is None:
        return True
    return "go" not in choice.terms and move.way in _NEAR and move.pawn in (None, state.active.role)


def _further(
    choices: Sequence[Choice[Option]], state: State, style: PieceStyle
) -> Dialogue[Entries]:
    within = {move.city for c in choices if c.possible and (move := _move_of(c))}
    cities = card_choices(style, by_name(within, style), by_name(CITIES, style))
    goal = yield from ask(Question("To which city?", cities))
    ways = _moves_to(goal, choices, state, style)
    return (yield from entries_for(Question(f"To {style.name(goal)}", ways)))


def _moves_to(
    goal: City, choices: Iterable[Choice[Option]], state: State, style: PieceStyle
) -> list[Choice[Option]]:
    moves = [c for c in choices if c.possible and (move := _move_of(c)) and move.city == goal]
    if any(player.city != goal for player in state.players):
        ways = partial(route_for_whom, state, goal, style)
        moves.append(Choice(ways, "every way there…", aside=True))
    return moves


def _unseen_takes(state: State, style: PieceStyle) -> Iterator[Choice[Option]]:
    """A card that the one who enters cannot see can still be taken: its holder says so."""
    here = state.active.city
    cards = [card for card in unseen_cards(state) if card in CITIES]
    sample = [card for card in cards if card == here] + [c for c in cards if c != here][:1]
    for giver in state.players:
        if giver is state.active or giver.city != here or UNANNOUNCED not in giver.hand:
            continue
        for verb, kind in (("take", e.Take), ("consult", e.Consult)):
            if any(accepts(state, kind(card, giver.role)) for card in sample):
                asking = partial(_take, kind, giver.role, cards, state, style)
                yield Choice(asking, f"{verb} a card from {style.who(giver)}…")


def _take(
    kind: type[e.Take | e.Consult],
    giver: Role,
    cards: Sequence[Card],
    state: State,
    style: PieceStyle,
) -> Dialogue[Entries]:
    possible = [card for card in cards if accepts(state, kind(card, giver))]
    return (kind((yield from pick_card("Which card?", style, possible)), giver),)
