"""Each number that a reason can quote, worked out again from the position."""

import re
from dataclasses import dataclass

import networkx as nx

from advisor.rules.board import CITIES, graph
from advisor.rules.names import role_name
from advisor.rules.pieces import Color
from advisor.rules.player_deck import unseen_cards
from advisor.rules.referee import apply
from advisor.rules.status import cards_for_cure, supply
from search.analysis.counting import count_color
from search.analysis.risk import risk

CHECKS = {}
WORDS = {
    "PERCENT": r"((?:under |over )?\d+%)",
    "NUMBER": r"(\d+|none)",
    "COLOR": f"({'|'.join(Color)})",
    "CITY": f"({'|'.join(place.name for place in CITIES.values())}|Toronto)",
    "ROLE": r"[Tt]he ([A-Z][a-z]+(?: [A-Z][a-z]+)?)",
}
CITY_IDS = {name: city for city, place in CITIES.items() for name in (place.name_2008, place.name)}


@dataclass
class Case:
    before: object
    plan: object
    plans: object  # all that are shown with it
    team_plan: object = None

    def __post_init__(self):
        self.after = self.before
        for entry in (*self.plan.entries, *self.plan.then):
            self.after = apply(self.after, entry).state
        self.risk, self.first = self.plan.risk, self.plans[0]

    def rival_risks(self):
        return [plan.risk for plan in self.plans if plan is not self.plan]

    def player(self, name):
        return next(p for p in self.after.players if role_name(p.role) == name)

    def cubes(self, state, city, color=None):
        heaps = state.cubes.items()
        return sum(n for (c, k), n in heaps if c == CITY_IDS[city] and color in (None, k))


def check_numbers(case):
    """Returns the checks that applied. Fails on a number that is wrong, or that none covers."""
    used = set()
    for reason in map(str, case.plan.reasons):
        rest = list(reason)
        for pattern, check in CHECKS.items():
            for found in re.finditer(pattern, reason):
                words = [{"none": 0}.get(w, int(w) if w.isdigit() else w) for w in found.groups()]
                assert check(case, *words), f"{check.__name__}: {reason}"
                rest[found.start() : found.end()] = " " * len(found[0])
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


@quotes("this turn's outbreak risk (?:rises )?from PERCENT to PERCENT")
def outbreak_change(case, old, new):
    return shows(old, risk(case.before).outbreak) and shows(new, case.risk.outbreak)


@quotes("risk of losing this turn from PERCENT to PERCENT")
def loss_change(case, old, new):
    return shows(old, risk(case.before).loss) and shows(new, case.risk.loss)


@quotes(r"expected outbreaks from (\d\.\d) to (\d\.\d)")
def expected_change(case, old, new):
    figures = risk(case.before).expected_outbreaks, case.risk.expected_outbreaks
    return [float(old), float(new)] == [round(figure, 1) for figure in figures]


@quotes("this turn's outbreak risk is PERCENT")
def outbreak_now(case, chance):
    return shows(chance, case.risk.outbreak)


@quotes("[Pp]lan NUMBER")
def plan_named(case, number):
    return case.plans[number - 1] is not case.plan


@quotes("this turn's outbreak risk is PERCENT against PERCENT")
def outbreak_against(case, own, other):
    return shows(own, case.risk.outbreak) and risked(case, other)


@quotes(r"where plan \d risks PERCENT")
def risked(case, chance):
    return any(shows(chance, other.outbreak) for other in case.rival_risks())


@quotes("accepts an? PERCENT outbreak risk")
def accepted(case, chance):
    return shows(chance, case.risk.outbreak)


@quotes("(?:\\(|has )PERCENT to lose")
def to_lose(case, chance):
    return any(shows(chance, plan.risk.loss) for plan in case.plans)


@quotes("risk of losing this turn is PERCENT against PERCENT")
def loss_against(case, own, other):
    return shows(own, case.risk.loss) and to_lose(case, other)


@quotes(r"this turn's outbreaks come to (\d\.\d) against (\d\.\d)")
def outbreaks_against(case, own, other):
    others = [round(each.expected_outbreaks, 1) for each in case.rival_risks()]
    return float(own) == round(case.risk.expected_outbreaks, 1) and float(other) in others


@quotes("wins PERCENT against PERCENT")
def win_against_first(case, own, other):
    return shows(own, case.plan.win) and shows(other, case.first.win)


@quotes("both win PERCENT")
def same_win(case, chance):
    return win_against_first(case, chance, chance)


@quotes("The COLOR supply goes from NUMBER to NUMBER")
def supply_change(case, color, old, new):
    return (old, new) == (supply(case.before, Color(color)), supply(case.after, Color(color)))


@quotes("CITY goes from NUMBER COLOR cubes? to NUMBER")
def cubes_change(case, city, old, color, new):
    return (old, new) == tuple(case.cubes(s, city, color) for s in (case.before, case.after))


@quotes(r"also takes NUMBER more cubes? off (.*)\.$")
def further_cubes(case, count, cities):
    cities = re.split(", | and ", cities)
    return count == sum(case.cubes(case.before, c) - case.cubes(case.after, c) for c in cities)


@quotes("(?:takes|and) NUMBER (?!more)(\\w* ?)cubes? off CITY")
def cubes_off(case, count, color, city):
    color = color.strip() or CITIES[CITY_IDS[city]].color
    cases = [Case(case.before, plan, case.plans) for plan in case.plans]
    old = case.cubes(case.before, city, color)
    return count in (old - case.cubes(each.after, city, color) for each in cases)


@quotes("CITY goes from .* the chance of drawing it this turn is PERCENT")
def drawn(case, city, chance):
    return shows(chance, case.risk.cities[CITY_IDS[city]].drawn)


@quotes(r"CITY(?: \(|, which has )NUMBER cubes?")
def cubes_there(case, city, count):
    heaps = [case.cubes(case.after, city, color) for color in (None, *Color)]
    return count in (*heaps, case.cubes(case.before, city))


def needs(case, player, color):
    return cards_for_cure(case.after, player, Color(color)) - 2 * (color in player.samples)


@quotes("leaves NUMBER purple cubes? to remove")
def last_purple(case, count):
    return count == sum(n for (_, color), n in case.after.cubes.items() if color == "purple")


@quotes("ROLE(?:, who)? holds NUMBER of the NUMBER cards for the COLOR cure")
def collection(case, role, held, needed, color):
    player = case.player(role)
    cards = [card for card in player.hand if card in CITIES and CITIES[card].color == color]
    return (held, needed) == (len(cards), needs(case, player, color))


@quotes(
    "ROLE(?:, who)? (?:holds|ends at the station in .* with) all NUMBER cards for the COLOR cure"
)
def full_collection(case, role, needed, color):
    player = case.player(role)
    cards = [card for card in player.hand if card in CITIES and CITIES[card].color == color]
    return len(cards) >= needed == needs(case, player, color)


@quotes("ROLE then has (?:all )?NUMBER(?: of the 3)? COLOR samples")
def samples(case, role, count, color):
    return count == case.player(role).samples.count(color)


@quotes("puts NUMBER more cit(?:y|ies) within two drives")
def near_stations(case, count):
    old, new = (
        set(nx.multi_source_dijkstra_path_length(graph(), state.stations, 2))
        if state.stations
        else set()
        for state in (case.before, case.after)
    )
    return count == len(new - old)


@quotes("NUMBER COLOR cards?(?: can still be had)?, and the cure needs NUMBER")
def obtainable(case, count, color, needed):
    left = count_color(case.after, Color(color))
    cards = [*unseen_cards(case.after), *(c for p in case.after.players for c in p.hand)]
    free = sum(card in CITIES and CITIES[card].color == color for card in cards)
    return (count, needed) == (free + left.recoverable, left.needed)


@quotes("ROLE can then cure COLOR in NUMBER turns")
def next_cure(case, role, color, turns):
    cures = [(role_name(cure.role), cure.color, cure.offset) for cure in case.team_plan.cures]
    return (role, color, turns) in cures
