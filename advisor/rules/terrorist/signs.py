"""The Bio-Terrorist's turn as the team sees it (BT3 to BT9)."""

from collections.abc import Callable
from dataclasses import replace
from typing import Final

from advisor.rules import cubes, infection_deck, turns
from advisor.rules.board import CITIES
from advisor.rules.entries import Sign, TerroristSign
from advisor.rules.infection_deck import End, secret_cards
from advisor.rules.names import card_name, card_names, counted
from advisor.rules.pieces import Card, City, Color
from advisor.rules.refusal import Refusal
from advisor.rules.state import Awaiting, Cover, Step, Trail
from advisor.rules.status import HAND_LIMIT, pawn_cities, shield
from advisor.rules.table import Table, a_city, each_once, minus
from advisor.rules.terrorist import cover, trails
from advisor.rules.terrorist.trails import Trails
from advisor.rules.timing import refuse_unless

_ONCE_A_TURN: Final = {
    Sign.INFECT: "infect locally",
    Sign.REMOTE: "infect remotely",
    Sign.SABOTAGE: "sabotage",
}


def show(table: Table, entry: TerroristSign) -> TerroristSign:
    terrorist = table.terrorist
    if entry.sign is Sign.REVEALS:
        return _reveal(table, entry.cards)
    if terrorist.cover is Cover.OUT:
        raise Refusal("The Bio-Terrorist has left the game.")
    if entry.sign is Sign.SPOTTED and _is_found_by_team(table, a_city(entry.city)):
        return _spot(table, a_city(entry.city))

    if table.state.turn.step is not Step.TERRORIST:
        raise Refusal("The Bio-Terrorist acts after a team turn's infect step, and not now.")
    if terrorist.reveal_due:
        raise Refusal("Name the discarded hand first, with `terrorist reveals CITY ...`.")
    refuse_unless(table.state, Awaiting.TERRORIST)
    if secret_cards(table.state) > HAND_LIMIT and entry.sign is not Sign.DISCARD:
        table.breach("The Bio-Terrorist's eighth card is discarded: `terrorist discard CITY`.")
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
        raise Refusal("The Bio-Terrorist is captured, and gets out only by `terrorist escape`.")
    cover.need_pawn(table.state, city)
    if city not in terrorist.whereabouts:
        table.warn(f"By what was entered, the Bio-Terrorist could not be in {card_name(city)}.")
    cover.put_on_board(table, Cover.SPOTTED, city)
    table.say(f"The Bio-Terrorist is spotted in {card_name(city)}.", city=city)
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
        table.warn(cover.SLIP)
        found = step({Trail(city): 1.0 for city in CITIES})
    table.change_terrorist(
        trails=tuple(cover.chances(found).items()),
        whereabouts=cover.chances(trails.by_city(found)),
    )


def _spend(table: Table, sign: Sign) -> None:
    terrorist = table.terrorist
    if terrorist.cover is Cover.CAPTURED and sign not in (Sign.DRAW, Sign.ESCAPE):
        table.breach("A captured Bio-Terrorist can only draw a card, pass or escape.")
    if len(terrorist.shown) >= trails.ACTIONS:
        table.breach("The Bio-Terrorist has had both actions: `terrorist done`.")
    if deed := _ONCE_A_TURN.get(sign):
        if sign in terrorist.shown:
            table.breach(f"The Bio-Terrorist can {deed} only once a turn.")
        if terrorist.cover is Cover.SPOTTED:
            table.breach(
                f"A spotted Bio-Terrorist cannot {deed}. "
                "If the pawn has left the board, enter `terrorist hidden` first."
            )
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
        why = f"it {infection_deck.place_of(state, card)}"
        why = why if secret_cards(state) else "the hand is empty"
        table.misplaced(f"The Bio-Terrorist cannot hold {card_name(card)}: {why}.")
        infection_deck.lift(table, card)
    infection_deck.to_discard(table, card)


def _reveal(table: Table, cards: tuple[Card, ...]) -> TerroristSign:
    count = secret_cards(table.state)
    each_once(cards)
    if not table.terrorist.reveal_due and (cards or count):
        table.breach("The Bio-Terrorist's hand is shown only on capture, or on leaving the game.")
    if len(cards) != count:
        table.misplaced(f"The Bio-Terrorist holds {counted(count, 'card')}, not {len(cards)}.")
    for card in cards:
        _give_up(table, card)
    table.change(layers=tuple(replace(layer, secret=0) for layer in table.state.layers))
    table.change_terrorist(reveal_due=False)
    table.say(f"The Bio-Terrorist discards {card_names(cards)}.")
    return TerroristSign(Sign.REVEALS, cards=cards)


def _draw(table: Table, entry: TerroristSign) -> TerroristSign:
    _spend(table, entry.sign)
    index = infection_deck.next_layer(table, End.TOP)
    layer = table.state.layers[index]
    infection_deck.replace_layer(table, index, layer.cards, layer.secret + 1)
    _follow(table, trails.act)
    table.say(f"The Bio-Terrorist draws a card, and holds {secret_cards(table.state)}.")
    return TerroristSign(entry.sign)


def _discard(table: Table, entry: TerroristSign) -> TerroristSign:
    card = a_city(entry.city)
    if secret_cards(table.state) <= HAND_LIMIT:
        table.breach("The Bio-Terrorist discards only an eighth card.")
    _give_up(table, card)
    table.say(f"The Bio-Terrorist discards {card_name(card)}, which infects nothing.")
    return TerroristSign(entry.sign, card)


def _act_in(table: Table, city: City) -> None:
    """An action that gives the Bio-Terrorist's own city away."""
    _follow(table, lambda now: trails.act(trails.within(now, [city])))


def _infect(table: Table, entry: TerroristSign) -> TerroristSign:
    city = a_city(entry.city)
    _spend(table, entry.sign)
    if city in pawn_cities(table.state):
        table.breach(
            f"A pawn is in {card_name(city)}, so nobody can infect it locally. "
            f"With a card, the line is `terrorist remote {city}`."
        )
    elif reason := shield(table.state, city, Color.PURPLE):
        table.breach(f"{card_name(city)} takes no purple cube: {reason}.")
    _act_in(table, city)
    table.say(f"The Bio-Terrorist infects {card_name(city)}, from there.", city=city)
    cubes.add(table, city, Color.PURPLE, 1)
    return TerroristSign(entry.sign, city)


def _remote(table: Table, entry: TerroristSign) -> TerroristSign:
    city = a_city(entry.city)
    _spend(table, entry.sign)
    _give_up(table, city)
    _follow(table, trails.act)
    table.say(f"The Bio-Terrorist infects {card_name(city)} with its card.", city=city)
    cubes.add(table, city, Color.PURPLE, 1)
    return TerroristSign(entry.sign, city)


def _sabotage(table: Table, entry: TerroristSign) -> TerroristSign:
    city = a_city(entry.city)
    _spend(table, entry.sign)
    if city not in table.state.stations:
        raise Refusal(f"{card_name(city)} has no research station.")
    if len(entry.cards) != 1:
        raise Refusal("Name the card that pays for the sabotage, with `card=CITY`.")
    card, color = a_city(entry.cards[0]), CITIES[city].color
    if CITIES[card].color is not color:
        table.breach(f"Sabotage in {card_name(city)} costs a {color} card.")
    if city in pawn_cities(table.state):
        table.breach(f"A pawn is in {card_name(city)}, so nobody can be hidden there.")
    _give_up(table, card)
    _act_in(table, city)
    table.change(stations=table.state.stations - {city})
    table.say(f"Sabotage: remove the research station from {card_name(city)}.", city=city)
    return TerroristSign(entry.sign, city, (card,))


def _flight(table: Table, entry: TerroristSign) -> TerroristSign:
    card = a_city(entry.city)
    _spend(table, entry.sign)
    _give_up(table, card)
    _follow(table, lambda now: trails.fly(now, card))
    table.change_terrorist(cover=Cover.HIDDEN, city=None)
    table.say(f"An airport sighting: the Bio-Terrorist flew to or from {card_name(card)}.")
    return TerroristSign(entry.sign, card)


def _escape(table: Table, entry: TerroristSign) -> TerroristSign:
    city = a_city(entry.city)
    if table.terrorist.cover is not Cover.CAPTURED:
        table.breach("The Bio-Terrorist is not captured. A sighting is `terrorist flight CITY`.")
    _spend(table, entry.sign)
    _give_up(table, city)
    _follow(table, lambda now: trails.land(trails.act(now), city))
    table.change_terrorist(cover=Cover.HIDDEN, city=None)
    table.say(f"The Bio-Terrorist escapes to {card_name(city)}.", city=city)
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
        raise Refusal("The Bio-Terrorist is captured, and gets out only by `terrorist escape`.")
    if terrorist.cover is Cover.SPOTTED:
        _follow(table, lambda now: trails.drive(now, unwatched))
    else:  # a flight has taken the pawn off the board already
        _follow(table, lambda now: trails.within(now, unwatched), dict(terrorist.trails))
    table.change_terrorist(cover=Cover.HIDDEN, city=None)
    table.say("The Bio-Terrorist is hidden.")
    return TerroristSign(entry.sign)


def _done(table: Table, entry: TerroristSign) -> TerroristSign:
    terrorist = table.terrorist
    if terrorist.cover is Cover.HIDDEN:
        unwatched = set(cover.unwatched(table.state))
        _follow(table, lambda now: trails.within(now, unwatched))
        cities = table.terrorist.whereabouts
        where = card_names(sorted(cities), "or") if len(cities) <= 4 else f"{len(cities)} cities"
        table.say(f"The Bio-Terrorist can be in {where}.")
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
