"""Where everything lies on the world map, at its smallest size of 120 by 17 cells.

The cities stand in six staggered rows, so that nearly every link joins two neighbours with a
straight line. A larger map stretches these places; the names keep their size.
"""

from collections.abc import Mapping
from typing import Final, NamedTuple

from advisor.rules.pieces import City

WIDTH: Final = 120
ROWS: Final = 6
PITCH: Final = 3  # lines from one row of cities to the next


class Spot(NamedTuple):
    x: float  # the middle of the name
    row: int
    room: int  # the longest name that fits


SPOTS: Final[Mapping[City, Spot]] = {
    "san-francisco": Spot(6.5, 0, 9),
    "chicago": Spot(16.5, 0, 7),
    "montreal": Spot(27, 0, 8),
    "new-york": Spot(38.5, 0, 9),
    "london": Spot(49, 0, 6),
    "essen": Spot(57.5, 0, 5),
    "st-petersburg": Spot(70, 0, 14),
    "beijing": Spot(96.5, 0, 7),
    "seoul": Spot(105.5, 0, 5),
    "tokyo": Spot(113.5, 0, 5),
    "los-angeles": Spot(7.5, 1, 11),
    "atlanta": Spot(21.5, 1, 7),
    "washington": Spot(33, 1, 10),
    "madrid": Spot(45, 1, 6),
    "paris": Spot(54, 1, 6),
    "milan": Spot(62, 1, 6),
    "moscow": Spot(74.5, 1, 7),
    "shanghai": Spot(105, 1, 8),
    "osaka": Spot(115, 1, 6),
    "mexico-city": Spot(14.5, 2, 11),
    "miami": Spot(26.5, 2, 5),
    "algiers": Spot(52.5, 2, 7),
    "istanbul": Spot(66.5, 2, 9),
    "tehran": Spot(77.5, 2, 7),
    "delhi": Spot(86.5, 2, 5),
    "kolkata": Spot(95, 2, 8),
    "hong-kong": Spot(105.5, 2, 9),
    "taipei": Spot(115, 2, 6),
    "bogota": Spot(23, 3, 6),
    "cairo": Spot(59.5, 3, 5),
    "baghdad": Spot(69.5, 3, 7),
    "karachi": Spot(79.5, 3, 7),
    "bangkok": Spot(98.5, 3, 7),
    "manila": Spot(114, 3, 7),
    "lima": Spot(17, 4, 4),
    "sao-paulo": Spot(32.5, 4, 9),
    "lagos": Spot(45.5, 4, 5),
    "khartoum": Spot(57, 4, 8),
    "riyadh": Spot(69, 4, 6),
    "mumbai": Spot(82, 4, 6),
    "chennai": Spot(91.5, 4, 7),
    "ho-chi-minh-city": Spot(105.5, 4, 11),
    "santiago": Spot(13.5, 5, 8),
    "buenos-aires": Spot(26, 5, 12),
    "kinshasa": Spot(48, 5, 8),
    "johannesburg": Spot(61, 5, 12),
    "jakarta": Spot(97.5, 5, 8),
    "sydney": Spot(114, 5, 6),
}

PACIFIC: Final = (
    ("san-francisco", "tokyo"),
    ("san-francisco", "manila"),
    ("los-angeles", "sydney"),
)
"""The links that leave by the western edge and come back by the eastern."""

Outline = tuple[tuple[float, float], ...]

# fmt: off
LAND: Final[tuple[Outline, ...]] = (
    # The Americas
    ((0, 0), (44, 0), (43, 1.5), (39, 3), (38, 4.5), (32, 5.5), (30, 7.5), (27, 7.5), (24, 5.5),
     (21, 6), (21, 8), (27, 8.5), (31, 10), (38, 11.5), (38, 13), (34, 15), (31, 17), (8, 17),
     (9, 14.5), (11, 12), (16, 9.5), (15, 8.5), (8, 7), (3, 5), (1, 2.5)),
    # Europe and Asia
    ((46, 0), (109, 0), (109, 2), (110, 4), (111, 7), (106, 8.5), (107, 10.5), (111, 12),
     (109, 14), (100, 13), (97, 11), (95, 12), (95, 13.5), (88, 15), (80, 13.5), (78, 11),
     (74, 11), (74, 13), (67, 14.5), (64, 11), (63, 8), (60, 6), (62, 5.5), (57, 4.5), (50, 4.5),
     (43, 5), (41, 4), (42, 2.5), (47, 2)),
    # Africa
    ((48, 5.5), (56, 5.5), (58, 8), (63, 8.5), (62, 11), (64, 14), (68, 15), (67, 17), (44, 17),
     (44, 14.5), (41, 13), (42, 10), (45, 7.5)),
    # Japan and Taiwan
    ((111, 0), (117, 0), (119, 2.5), (119, 7), (113, 8), (112, 4.5)),
    # The Philippines
    ((111, 8.5), (117, 8.5), (118, 10.5), (112, 11)),
    # Indonesia
    ((93, 14.5), (101, 14.5), (103, 16), (101, 17), (94, 16.5)),
    # Australia
    ((108, 15.5), (112, 14), (118, 14), (120, 17), (107, 17)),
)
# fmt: on
