"""What the coach's sentences claim, worked out again from the position."""

import re
from dataclasses import dataclass
from itertools import combinations

import networkx as nx

from advisor.rules.board import CITIES, graph
from advisor.rules.names import card_name
from advisor.rules.pieces import Color
from advisor.rules.player_deck import epidemics_left, unseen_cards
from advisor.rules.status import cards_for_cure, is_cured, supply
from harness.why_truth import Why
from search.analysis.apply_entries import after
from search.analysis.counting import count_color, of_color, uncured
from search.analysis.risk import risk_after
from search.words.coach import Because, SoThat

CHECKS = {}
WORDS = {
    "PERCENT": r"((?:under |over )?\d+%)",
    "NUMBER": r"(\d+)",
    "COLOR": f"({'|'.join(Color)})",
    "CITY": f"({'|'.join(place.name for place in CITIES.values())}|Toronto)",
    "ROLE": r"(?:[Tt]he |(?<=to )(?=Montreal|de ))([A-Z][a-z]+(?: [A-Z][a-z]+)?|de .)",
}
CITY_IDS = {name: city for city, place in CITIES.items() for name in (place.name_2008, place.name)}


@dataclass
class Case:
    before: object
    plan: object

    def __post_init__(self):
        self.after = after(self.before, self.plan.decisions)
        self.risks_without = [risk_after(self.before, need.without) for need in self.plan.needs]

    def player(self, name):
        pairs = zip(self.before.players, self.after.players, strict=True)
        return next(
            new for old, new in pairs if name in (new.name, *map(card_name, (old.role, new.role)))
        )

    def heaps(self, state, city):
        return [n for (place, _), n in state.cubes.items() if place == CITY_IDS[city]]

    def cards(self, name, color):
        return sum(c in CITIES and CITIES[c].color == color for c in self.player(name).hand)


def check_claims(case):
    """Returns the checks that applied. Fails on a wrong claim, or a number that none covers."""
    used = set()
    for reason in (*case.plan.reasons, *case.plan.details):
        if (why := reason.values.get("why")) and isinstance(why.words, Because | SoThat):
            task = reason.values.get("task", reason)
            assert Why(case.before, case.plan.decisions, task, set()).holds(why), str(reason)
    for reason in map(str, (*case.plan.reasons, *case.plan.details)):
        rest = list(reason)
        for pattern, check in CHECKS.items():
            for found in re.finditer(pattern, reason):
                words = [int(w) if w.isdigit() else w for w in found.groups()]
                assert check(case, *words), f"{check.__name__}: {reason}"
                for place in range(1, len(words) + 1):
                    rest[slice(*found.span(place))] = " " * len(found[place])
                used.add(check)
        assert not re.search(r"\d", "".join(rest)), f"no check covers a number in: {reason}"
    return used


def quotes(pattern):
    def register(check):
        CHECKS[re.sub("|".join(WORDS), lambda word: WORDS[word[0]], pattern)] = check
        return check

    return register


def shows(text, chance):
    if text == "under 1%":
        return 0 < chance <= 0.005
    if text == "over 99%":
        return 0.995 <= chance < 1
    return abs(int(text[:-1]) - 100 * chance) <= 0.5 + 1e-6


@quotes("^(?:The price: )?CITY's outbreak risk is PERCENT")
def risk_that_stays(case, city, chance):
    return shows(chance, case.plan.risk.outbreak_in(CITY_IDS[city]))


@quotes("^CITY keeps its NUMBER cubes, at an outbreak risk of PERCENT")
def left(case, city, count, chance):
    return count in case.heaps(case.after, city) and risk_that_stays(case, city, chance)


@quotes("CITY(?:'s| can wait| keeps).* the city is NUMBER actions away without a card")
def far(case, city, actions):
    board = graph().copy()
    board.add_edges_from(combinations(case.before.stations, 2))
    drives = nx.shortest_path_length(board, case.before.active.city, CITY_IDS[city])
    return case.before.turn.actions_left <= actions <= drives


@quotes("(?:, and|can wait:) ROLE (?:will|can) treat it in NUMBER turns")
def treated_later(case, role, turns):
    return whose_turn(case, role, turns)


@quotes("ROLE(?:, who)? with NUMBER more cards can")
def lacks(case, role, count):
    return count <= 5 and case.player(role)


@quotes("afford with only NUMBER outbreaks? so far")
def afforded(case, outbreaks):
    return outbreaks == case.after.outbreaks < 3 and case.plan.risk.loss < 0.01


@quotes("cards (?:from|to) ROLE in NUMBER turns")
def hand_overs(case, role, turns):
    return turns <= len(case.after.players) and case.player(role)


@quotes("^CITY can wait: its outbreak risk this turn is PERCENT")
def waits(case, city, chance):
    return risk_that_stays(case, city, chance) and 3 in case.heaps(case.after, city)


@quotes("^The risk of losing this turn is PERCENT")
def loss_that_stays(case, chance):
    return shows(chance, case.plan.risk.loss)


@quotes("CITY(?:[a-z ]*; otherwise its|'s) outbreak risk this turn is PERCENT")
def city_otherwise(case, city, chance):
    own = case.plan.risk.outbreak_in(CITY_IDS[city])
    others = [risk.outbreak_in(CITY_IDS[city]) for risk in case.risks_without]
    idle = risk_after(case.before, ()).outbreak_in(CITY_IDS[city])
    return any(
        shows(chance, other) and own < other and abs(other - idle) < 0.01 for other in others
    )


@quotes("otherwise this turn's outbreak risk is PERCENT")
def outbreak_otherwise(case, chance):
    return any(shows(chance, risk.outbreak) for risk in case.risks_without)


@quotes("otherwise the risk of losing this turn is PERCENT")
def loss_otherwise(case, chance):
    return any(shows(chance, risk.loss) for risk in case.risks_without)


@quotes("about NUMBER turns later")
def later(case, turns):
    claims = [need.consequence for need in case.plan.needs if need.consequence]
    return any(round(claim.other - claim.own) == turns for claim in claims)


@quotes("CITY(?:, which)? has NUMBER (?:\\w+ )?cubes?")
def cubes_before(case, city, count):
    return count in case.heaps(case.before, city)


@quotes("CITY(?:, which)? has . (?:\\w+ )?cubes? and (?:may|will) be drawn this turn")
def may_be_drawn(case, city):
    return case.plan.risk.cities[CITY_IDS[city]].drawn > 0


@quotes("CITY(?:, which)? has . cubes? and comes back with the next Epidemic")
def comes_back(case, city):
    return CITY_IDS[city] in case.before.infection_discard and epidemics_left(case.before)


@quotes("lies next to the NUMBER in CITY")
def full_neighbour(case, count, city):
    return count in case.heaps(case.before, city)


@quotes("the NUMBER cubes? in CITY")
def cubes_after(case, count, city):
    return count in case.heaps(case.after, city)


@quotes("CITY, with its NUMBER cubes")
def cubes_underfoot(case, city, count):
    return cubes_after(case, count, city)


@quotes("[Tt]akes? (?:at least )?NUMBER cubes? off CITY")
def cubes_off(case, count, city):
    return count <= sum(case.heaps(case.before, city)) - sum(case.heaps(case.after, city))


@quotes("[Tt]akes? (?:at least )?NUMBER COLOR cubes? off the board")
def color_off(case, count, color):
    return count <= supply(case.after, Color(color)) - supply(case.before, Color(color)) + 3


@quotes("^(?:Treat|(?:It|The plan) (?:also )?treats) CITY")
def treats(case, city):
    needs = [goal.cards for need in case.plan.needs for goal in need.goals[1:]]
    is_fewer = sum(case.heaps(case.after, city)) < sum(case.heaps(case.before, city))
    return is_fewer or (CITY_IDS[city],) in needs


@quotes("the COLOR supply is down to NUMBER cubes?")
def low_supply(case, color, count):
    return count == supply(case.before, Color(color))


@quotes("^(?:Cure|It cures|The plan cures) COLOR")
def cures(case, color):
    return is_cured(case.after, Color(color)) and not is_cured(case.before, Color(color))


def needs(case, role, color):
    player = case.player(role)
    return cards_for_cure(case.after, player, Color(color)) - 2 * (color in player.samples)


@quotes("ROLE, who then has NUMBER of the NUMBER cards for COLOR")
def collection(case, role, held, needed, color):
    return (held, needed) == (case.cards(role, color), needs(case, role, color))


@quotes("ROLE, who then has all NUMBER cards for COLOR")
def full_collection(case, role, needed, color):
    return case.cards(role, color) >= needed == needs(case, role, color)


@quotes("ROLE's NUMBER COLOR cards")
def kept(case, role, count, color):
    return case.cards(role, color) >= count


@quotes("ROLE's (?:. )?COLOR cards?: the cure needs NUMBER")
def cure_needs(case, role, color, needed):
    return needed == needs(case, role, color)


@quotes("the team can get NUMBER COLOR cards?, and the cure needs NUMBER")
def out_of_reach(case, count, color, needed):
    return obtainable(case, count, color) and count < needed


@quotes("[Gg]ets? NUMBER COLOR cards to ROLE")
def gets_several(case, count, color, role):
    had = next(p for p in case.before.players if p.role is case.player(role).role).hand
    return case.cards(role, color) - len(of_color(had, Color(color))) >= count


@quotes("ROLE is one short of COLOR")
def one_short(case, role, color):
    return case.cards(role, color) + 1 == needs(case, role, color)


@quotes("uilds? (?:in |a station)([^,]*), which brings NUMBER more cities near a station")
def near_stations(case, city, count):
    others = case.after.stations - {CITY_IDS[city]} if city else set()
    old, new = (
        set(nx.multi_source_dijkstra_path_length(graph(), stations, 2))
        for stations in (case.before.stations | others, case.after.stations)
    )
    return count == len(new) - len(old)


@quotes("NUMBER COLOR cards can still be had")
def obtainable(case, count, color):
    cards = [*unseen_cards(case.after), *(c for p in case.after.players for c in p.hand)]
    free = sum(card in CITIES and CITIES[card].color == color for card in cards)
    return count == free + count_color(case.after, Color(color)).recoverable


@quotes("COLOR cards?: only NUMBER can still be had")
def scarce(case, color, count):
    return obtainable(case, count, color)


@quotes(
    "ROLE(?:, who)?(?: with \\w+ more cards?)? "
    "can(?: then)?(?: probably)? (?:cure|win).* in NUMBER turns"
)
def whose_turn(case, role, turns):
    players = case.after.players
    return players[(case.before.turn.seat + turns) % len(players)] == case.player(role)


@quotes("the CITY card (from|to) ROLE (?:next turn|in )(\\d*)")
def hand_over(case, card, way, role, turns):
    assert CITIES[CITY_IDS[card]].color in uncured(case.after)
    holds = CITY_IDS[card] in case.player(role).hand
    return holds == (way == "from") and (turns or 1) <= len(case.after.players)


@quotes("ROLE can (?:probably )?take a shuttle and .* in NUMBER turns")
def shuttles(case, role, turns):
    return whose_turn(case, role, turns)


@quotes("(?:[Ii]n|to) CITY(?:, (?!in )[^.]*)? the NUMBER cubes? there")
def cubes_there(case, city, count):
    return cubes_after(case, count, city)
