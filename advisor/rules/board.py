"""The 48 cities and their links."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Final

import orjson

from advisor.rules.pieces import City, Color

if TYPE_CHECKING:
    import networkx as nx


@dataclass(frozen=True, slots=True)
class Place:
    name: str
    color: Color
    population: int
    lat: float
    lon: float
    links: tuple[City, ...]  # in the order in which an outbreak visits them
    names: Mapping[str, str]  # by language code
    name_2008: str


CITIES: Final[Mapping[City, Place]] = {
    row["id"]: Place(
        name=row["name"],
        color=Color(row["color"]),
        population=row["population"],
        lat=row["lat"],
        lon=row["lon"],
        links=tuple(row["links"]),
        names=row["names"],
        name_2008=row.get("name_2008", row["name"]),
    )
    for row in orjson.loads(files("advisor.rules").joinpath("board.json").read_bytes())
}
"""Twelve cities a colour, in the order of `Color`."""

START: Final = "atlanta"


@cache
def graph() -> "nx.Graph[City]":
    """The board as a frozen graph. networkx loads on first use, to keep start-up quick."""
    import networkx as nx

    board: nx.Graph[City] = nx.Graph()
    board.add_nodes_from(CITIES)
    board.add_edges_from((city, link) for city, place in CITIES.items() for link in place.links)
    nx.freeze(board)
    return board
