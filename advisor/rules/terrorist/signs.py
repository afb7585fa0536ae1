"""The Bio-Terrorist's turn as the team sees it (BT3 to BT9)."""

from collections.abc import Callable
from dataclasses import replace
from typing import Final

from advisor.rules import cubes, infection_deck, turns
from advisor.rules.board import CITIES
from advisor.rules.entries import Sign, TerroristSign
from advisor.rules.infection_deck import End, secret_cards
from advisor.rules.pieces import Card, City, Color
from advisor.rules.refusal import Refusal
from advisor.rules.state import Awaiting, Cover, Step, Trail
from advisor.rules.status import HAND_LIMIT, pawn_cities, shield
from advisor.rules.table import Table, a_city, each_once, minus
from advisor.rules.terrorist import cover, trails
from advisor.rules.terrorist.trails import Trails
from advisor.rules.timing import refuse_unless
from advisor.words.refusals_and_notes.actions import OnMoves
from advisor.words.refusals_and_notes.terrorist import OnTerrorist

_ONCE_A_TURN: Final = {
    Sign.INFECT: OnTerrorist.TO_INFECT(),
    Sign.REMOTE: OnTerrorist.TO_INFECT_REMOTELY(),
    Sign.SABOTAGE: OnTerrorist.TO_SABOTAGE(),
}


def show(table: Table, entry: TerroristSign) -> TerroristSign:
    terrorist = table.terrorist
    if entry.sign is Sign.REVEALS:
        return _reveal(table, entry.cards)
    if terrorist.cover is Cover.OUT:
        raise Refusal(OnTerrorist.IS_OUT())
    if entry.sign is Sign.SPOTTED and _is_found_by_team(table, a_city(entry.city)):
        return _spot(table, a_city(entry.city))

    if table.state.turn.step is not Step.TERRORIST:
        raise Refusal(OnTerrorist.NOT_NOW())
    if terrorist.reveal_due:
        raise Refusal(OnTerrorist.HAND_FIRST())
    refuse_unless(table.state, Awaiting.TERRORIST)
    if secret_cards(table.state) > HAND_LIMIT and entry.sign is not Sign.DISCARD:
        table.breach(OnTerrorist.EIGHTH_CARD())
    if not terrorist.acted:
        start = tuple((Trail(city), chance) for city, chance in terrorist.whereabouts.items())
        table.change_terrorist(acted=True, trails=start)
    return _HANDLERS[entry.sign](table, entry)


def _is_found_by_team(table: Table, city: City) -> bool:
    """Before the turn's first line, an Airlift may still have been the cause."""
    terrorist = table.terrorist
    if table.state.turn.step is not Step.TERRORIST or city == terrorist.city:
        return True
    return not terrorist.acted and city in terrorist.whereabouts


def _spot(table: Table, city: City) -> TerroristSign:
    terrorist = table.terrorist
    if terrorist.cover is Cover.CAPTURED:
        raise Refusal(OnTerrorist.IS_CAPTURED())
    cover.need_pawn(table.state, city)
    if city not in terrorist.whereabouts:
        table.warn(OnTerrorist.UNEXPECTED(city=city))
    cover.put_on_board(table, Cover.SPOTTED, city)
    table.say(OnTerrorist.SPOTTED(city=city))
    return TerroristSign(Sign.SPOTTED, city)


def _now(table: Table) -> Trails:
    """The trails at this moment, with the drives that may have gone unseen since the last line."""
    known = dict(table.terrorist.trails)
    if table.terrorist.cover is not Cover.HIDDEN:
        return known
    return trails.roam(known, set(cover.unwatched(table.state)))


def _follow(table: Table, step: Callable[[Trails], Trails], start: Trails | None = None) -> None:
    """Narrow the trails by what was seen. If none is left, start again from anywhere."""
    found = step(_now(table) if start is None else start)
    if not found:
        table.warn(OnTerrorist.SLIP())
        found = step({Trail(city): 1.0 for city in CITIES})
    table.change_terrorist(
        trails=tuple(cover.chances(found).items()),
        whereabouts=cover.chances(trails.by_city(found)),
    )


def _spend(table: Table, sign: Sign) -> None:
    terrorist = table.terrorist
    if terrorist.cover is Cover.CAPTURED and sign not in (Sign.DRAW, Sign.ESCAPE):
        table.breach(OnTerrorist.WHILE_CAPTURED())
    if len(terrorist.shown) >= trails.ACTIONS:
        table.breach(OnTerrorist.NO_ACTION_LEFT())
    if deed := _ONCE_A_TURN.get(sign):
        if sign in terrorist.shown:
            table.breach(OnTerrorist.ONCE_A_TURN(deed=deed))
        if terrorist.cover is Cover.SPOTTED:
            table.breach(OnTerrorist.WHILE_SPOTTED(deed=deed))
    table.change_terrorist(shown=(*terrorist.shown, sign))


def _give_up(table: Table, card: Card) -> None:
    """A card goes from the secret hand to the infection discard pile."""
    state = table.state
    a_city(card)
    for index, layer in enumerate(state.layers):
        if layer.secret and card in layer.cards:
            infection_deck.replace_layer(table, index, minus(layer.cards, card), layer.secret - 1)
            break
    else:
        where = infection_deck.place_of(state, card) if secret_cards(state) else None
        table.misplaced(OnTerrorist.NOT_HELD(card=card, where=where))
        infection_deck.lift(table, card)
    infection_deck.to_discard(table, card)


def _reveal(table: Table, cards: tuple[Card, ...]) -> TerroristSign:
    count = secret_cards(table.state)
    each_once(cards)
    if not table.terrorist.reveal_due and (cards or count):
        table.breach(OnTerrorist.HAND_IS_SECRET())
    if len(cards) != count:
        table.misplaced(OnTerrorist.HAND_SIZE(n=count, m=len(cards)))
    for card in cards:
        _give_up(table, card)
    table.change(layers=tuple(replace(layer, secret=0) for layer in table.state.layers))
    table.change_terrorist(reveal_due=False)
    table.say(OnTerrorist.REVEALS(cards=cards))
    return TerroristSign(Sign.REVEALS, cards=cards)


def _draw(table: Table, entry: TerroristSign) -> TerroristSign:
    _spend(table, entry.sign)
    index = infection_deck.next_layer(table, End.TOP)
    layer = table.state.layers[index]
    infection_deck.replace_layer(table, index, layer.cards, layer.secret + 1)
    _follow(table, trails.act)
    table.say(OnTerrorist.DRAWS(n=secret_cards(table.state)))
    return TerroristSign(entry.sign)


def _discard(table: Table, entry: TerroristSign) -> TerroristSign:
    card = a_city(entry.city)
    if secret_cards(table.state) <= HAND_LIMIT:
        table.breach(OnTerrorist.WITHIN_LIMIT())
    _give_up(table, card)
    table.say(OnTerrorist.DISCARDS(card=card))
    return TerroristSign(entry.sign, card)


def _act_in(table: Table, city: City) -> None:
    """An action that gives the Bio-Terrorist's own city away."""
    _follow(table, lambda now: trails.act(trails.within(now, [city])))


def _infect(table: Table, entry: TerroristSign) -> TerroristSign:
    city = a_city(entry.city)
    _spend(table, entry.sign)
    if city in pawn_cities(table.state):
        table.breach(OnTerrorist.WATCHED(city=city))
    elif reason := shield(table.state, city, Color.PURPLE):
        table.breach(OnTerrorist.SHIELDED(city=city, reason=reason))
    _act_in(table, city)
    table.say(OnTerrorist.INFECTS(city=city))
    cubes.add(table, city, Color.PURPLE, 1)
    return TerroristSign(entry.sign, city)


def _remote(table: Table, entry: TerroristSign) -> TerroristSign:
    city = a_city(entry.city)
    _spend(table, entry.sign)
    _give_up(table, city)
    _follow(table, trails.act)
    table.say(OnTerrorist.INFECTS_REMOTELY(city=city))
    cubes.add(table, city, Color.PURPLE, 1)
    return TerroristSign(entry.sign, city)


def _sabotage(table: Table, entry: TerroristSign) -> TerroristSign:
    city = a_city(entry.city)
    _spend(table, entry.sign)
    if city not in table.state.stations:
        raise Refusal(OnMoves.NO_STATION(city=city))
    if len(entry.cards) != 1:
        raise Refusal(OnTerrorist.SABOTAGE_CARD())
    card, color = a_city(entry.cards[0]), CITIES[city].color
    if CITIES[card].color is not color:
        table.breach(OnTerrorist.SABOTAGE_COLOR(city=city, color=color))
    if city in pawn_cities(table.state):
        table.breach(OnTerrorist.SABOTAGE_WATCHED(city=city))
    _give_up(table, card)
    _act_in(table, city)
    table.change(stations=table.state.stations - {city})
    table.say(OnTerrorist.SABOTAGE(city=city))
    return TerroristSign(entry.sign, city, (card,))


def _flight(table: Table, entry: TerroristSign) -> TerroristSign:
    card = a_city(entry.city)
    _spend(table, entry.sign)
    _give_up(table, card)
    _follow(table, lambda now: trails.fly(now, card))
    table.change_terrorist(cover=Cover.HIDDEN, city=None)
    table.say(OnTerrorist.FLIES(card=card))
    return TerroristSign(entry.sign, card)


def _escape(table: Table, entry: TerroristSign) -> TerroristSign:
    city = a_city(entry.city)
    if table.terrorist.cover is not Cover.CAPTURED:
        table.breach(OnTerrorist.NOT_CAPTURED())
    _spend(table, entry.sign)
    _give_up(table, city)
    _follow(table, lambda now: trails.land(trails.act(now), city))
    table.change_terrorist(cover=Cover.HIDDEN, city=None)
    table.say(OnTerrorist.ESCAPES(city=city))
    if city in pawn_cities(table.state):
        _spot(table, city)
    return TerroristSign(entry.sign, city)


def _spotted(table: Table, entry: TerroristSign) -> TerroristSign:
    """By the Bio-Terrorist's own move: the flight just entered, or a drive."""
    city = a_city(entry.city)
    landed = trails.within(dict(table.terrorist.trails), [city])
    _follow(table, lambda now: trails.merged([*landed.items(), *trails.drive(now, [city]).items()]))
    return _spot(table, city)


def _hidden(table: Table, entry: TerroristSign) -> TerroristSign:
    terrorist, unwatched = table.terrorist, set(cover.unwatched(table.state))
    if terrorist.cover is Cover.CAPTURED:
        raise Refusal(OnTerrorist.IS_CAPTURED())
    if terrorist.cover is Cover.SPOTTED:
        _follow(table, lambda now: trails.drive(now, unwatched))
    else:  # a flight has taken the pawn off the board already
        _follow(table, lambda now: trails.within(now, unwatched), dict(terrorist.trails))
    table.change_terrorist(cover=Cover.HIDDEN, city=None)
    table.say(OnTerrorist.HIDDEN())
    return TerroristSign(entry.sign)


def _done(table: Table, entry: TerroristSign) -> TerroristSign:
    terrorist = table.terrorist
    if terrorist.cover is Cover.HIDDEN:
        unwatched = set(cover.unwatched(table.state))
        _follow(table, lambda now: trails.within(now, unwatched))
        cities = sorted(table.terrorist.whereabouts)
        table.say(OnTerrorist.WHEREABOUTS(few=cities if len(cities) <= 4 else (), n=len(cities)))
    elif terrorist.city:
        cover.put_on_board(table, terrorist.cover, terrorist.city)
    forget_turn(table)
    turns.pass_turn(table)
    return TerroristSign(entry.sign)


def forget_turn(table: Table) -> None:
    table.change_terrorist(acted=False, shown=(), trails=())


_HANDLERS: Final[dict[Sign, Callable[[Table, TerroristSign], TerroristSign]]] = {
    Sign.DRAW: _draw,
    Sign.DISCARD: _discard,
    Sign.INFECT: _infect,
    Sign.REMOTE: _remote,
    Sign.FLIGHT: _flight,
    Sign.SABOTAGE: _sabotage,
    Sign.ESCAPE: _escape,
    Sign.SPOTTED: _spotted,
    Sign.HIDDEN: _hidden,
    Sign.DONE: _done,
}
