"""What a map shows, and the marks that it puts by each city."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Final, NamedTuple

from rich.style import Style
from rich.text import Text

from advisor.rules.board import CITIES
from advisor.rules.entries import Entry, Move, Play, Respond, Way, unforced
from advisor.rules.pieces import City, Color, Event, Role
from advisor.rules.powers import Power, roles_with
from advisor.rules.state import Cover, State
from search.results import Risk
from tui.display.piece_style import QUARANTINE, STATION, PieceStyle

LIKELY_DRAWN: Final = 0.3
OUTBREAK_LEVELS: Final = (0.05, 0.25)
SUSPECTS: Final = 5  # the most cities marked as the terrorist's likely hide-out


class Leg(NamedTuple):
    origin: City
    city: City
    driven: bool


@dataclass(frozen=True)
class Scene:
    state: State
    risk: Risk | None = None
    route: tuple[Entry, ...] = ()  # decisions that start from `state`
    placed: Mapping[tuple[City, Color], int] = field(default_factory=dict)  # just now
    hunting: bool = True  # mark where a hidden Bio-Terrorist may be

    @cached_property
    def legs(self) -> tuple[Leg, ...]:
        pawns = {player.role: player.city for player in self.state.players}
        legs: list[Leg] = []
        for entry in map(unforced, self.route if pawns else ()):
            for role, city in self._arrivals(entry, pawns):
                if role in pawns and city and city != pawns[role]:
                    driven = isinstance(entry, Move) and entry.way in (Way.DRIVE, Way.ESCORT)
                    if (leg := Leg(pawns[role], city, driven)) not in legs[-1:]:
                        legs.append(leg)
                    pawns[role] = city
        return tuple(legs)

    def _arrivals(
        self, entry: Entry, pawns: Mapping[Role, City]
    ) -> list[tuple[Role | None, City | None]]:
        match entry:
            case Move(city=city, pawn=pawn, passenger=passenger):
                return [(pawn or self.state.active.role, city), (passenger, city)]
            case Play(Event.AIRLIFT, city, pawn):
                return [(pawn or self.state.active.role, city)]
            case Play(Event.EMERGENCY_CONFERENCE, pawn=host, guests=guests) if host:
                return [(guest, pawns.get(host)) for guest in guests]
            case Play(Event.EMERGENCY_RESPONSE, pawn=pawn):
                return [(pawn, self.state.struck)]
            case Respond():
                return [(role, self.state.struck) for role in roles_with(Power.RESPOND)]
        return []

    @cached_property
    def suspects(self) -> Mapping[City, float]:
        """Where a hidden terrorist most likely is. Empty while that could be nearly anywhere."""
        terrorist = self.state.terrorist
        if terrorist is None or terrorist.cover is not Cover.HIDDEN or not self.hunting:
            return {}
        likely = sorted(terrorist.whereabouts.items(), key=lambda item: (-item[1], item[0]))
        return {city: chance for city, chance in likely[:SUSPECTS] if chance >= 0.06}

    def heat(self, city: City) -> int:
        """0: calm. 1: likely to be drawn. 2 and 3: an outbreak is possible, or likely."""
        risk = self.risk.cities.get(city) if self.risk else None
        if risk is None:
            return 0
        alarm = sum(risk.outbreak >= level for level in OUTBREAK_LEVELS)
        return alarm + 1 if alarm else int(risk.drawn >= LIKELY_DRAWN)

    def name_style(self, city: City, style: PieceStyle) -> Style:
        ink = style.disease(CITIES[city].color)
        if heat := self.heat(city):
            ink += style.heat(heat)
        if any(leg.city == city for leg in self.legs):
            ink += Style(bold=True, underline=True)
        return ink

    def marks(self, city: City, style: PieceStyle, room: int = 12) -> Text:
        """Station, pawns, cubes and warnings. Cubes become numbers where room is short."""
        marks = self._marks(city, style, counted=False)
        return marks if len(marks) <= room else self._marks(city, style, counted=True)

    def _marks(self, city: City, style: PieceStyle, counted: bool) -> Text:
        state, marks = self.state, Text()
        if city in state.stations:
            marks.append(STATION, style.strong)
        for player in state.players:
            if player.city == city:
                marks.append(style.pawn(player.role))
        terrorist = state.terrorist
        if terrorist and terrorist.cover is Cover.SPOTTED and terrorist.city == city:
            marks.append(style.terrorist_pawn)
        for color in Color:
            if count := state.cubes.get((city, color)):
                cubes = style.counted(color, count) if counted else style.cubes(color, count)
                if (fresh := self.placed.get((city, color), 0)) > 0:
                    cubes.stylize(Style(underline=True, bold=True), max(len(cubes) - fresh, 0))
                marks.append(cubes)
        if side := state.quarantines.get(city):
            marks.append(f"{QUARANTINE}{side}", style.good)
        if (heat := self.heat(city)) > 1:
            marks.append("!" * (heat - 1), style.danger)
        stops = [number for number, leg in enumerate(self.legs, 1) if leg.city == city]
        if stops:
            marks.append(f"›{stops[-1]}", style.accent)
        if city in self.suspects:
            chance = "" if counted else f"{self.suspects[city]:.0%}"
            marks.append(f"?{chance}", style.disease(Color.PURPLE))
        return marks
