"""Draws each link from name to name: level, upright, slanted or with a rounded bend."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Final, NamedTuple, TypeAlias

from advisor.rules.board import CITIES
from advisor.rules.pieces import City
from tui.display.map_layout import PACIFIC

Cell: TypeAlias = tuple[int, int]
Stroke: TypeAlias = Mapping[Cell, str]
Link: TypeAlias = frozenset[City]

_BARRED: Final = 1000.0


@dataclass(frozen=True)
class Label:
    text: str
    x: int
    y: int

    @property
    def end(self) -> int:
        return self.x + len(self.text)

    @property
    def middle(self) -> float:
        return (self.x + self.end - 1) / 2

    @property
    def cells(self) -> list[Cell]:
        return [(x, self.y) for x in range(self.x, self.end)]


class _Option(NamedTuple):
    cost: float
    stroke: Stroke


def draw_links(labels: Mapping[City, Label]) -> dict[Link, Stroke]:
    """Every link that stays on the map.

    Those with the least choice take their cells first. Then each gives way once more to the
    rest, which frees a link that an early choice had hemmed in.
    """
    price = _prices(labels)
    options = {
        frozenset({a, b}): sorted(
            (
                _Option(cost + sum(price.get(cell, 0) for cell in stroke), stroke)
                for cost, stroke in _options(labels[a], labels[b])
            ),
            key=lambda option: option.cost,
        )
        for a, place in CITIES.items()
        for b in place.links
        if (labels[a].y, labels[a].x) < (labels[b].y, labels[b].x)
        and (a, b) not in PACIFIC
        and (b, a) not in PACIFIC
    }
    strokes: dict[Link, Stroke] = {}
    taken: dict[Cell, list[str]] = {}
    for link in 2 * sorted(options, key=lambda link: (len(options[link]), sorted(link))):
        for cell, char in strokes.get(link, {}).items():
            taken[cell].remove(char)
        strokes[link] = min(options[link], key=lambda o: o.cost + _clash(o.stroke, taken)).stroke
        for cell, char in strokes[link].items():
            taken.setdefault(cell, []).append(char)
    return strokes


def _prices(labels: Mapping[City, Label]) -> dict[Cell, float]:
    """Links keep off the names, and if they can, away from them and from their cubes."""
    price: dict[Cell, float] = {}
    for label in labels.values():
        price |= {(round(label.middle) + dx, label.y + 1): 3 for dx in (-1, 0)}
        price |= {(label.x - 1, label.y): 20, (label.end, label.y): 20}
    return price | {cell: _BARRED for label in labels.values() for cell in label.cells}


def _clash(stroke: Stroke, taken: Mapping[Cell, list[str]]) -> float:
    cost = 0.0
    for (x, y), char in stroke.items():
        cost += _BARRED * bool(taken.get((x, y)))
        cost += 4 * (bool(taken.get((x - 1, y))) + bool(taken.get((x + 1, y))))
        # Two slants can cross between cells.
        if char in "╲╱":
            ahead, other = (x + 1, "╱") if char == "╲" else (x - 1, "╲")
            cost += _BARRED * (other in taken.get((ahead, y), ()) and (ahead, y + 1) in stroke)
    return cost


def _options(upper: Label, lower: Label) -> Iterator[_Option]:
    if upper.y == lower.y:
        margin = 1 if lower.x - upper.end > 4 else 0
        yield _Option(0, {(x, upper.y): "─" for x in range(upper.end + margin, lower.x - margin)})
        return
    lines = range(upper.y + 1, lower.y)
    step = 1 if lower.middle > upper.middle else -1
    slant = "╲" if step > 0 else "╱"
    for start in range(upper.x - 1, upper.end + 1):
        for stop in range(lower.x - 1, lower.end + 1):
            run = (stop - start) * step
            aim = (abs(start - upper.middle) + abs(stop - lower.middle)) / 2
            touches = upper.x <= start < upper.end and lower.x <= stop < lower.end
            outward = (start - upper.middle) * step >= -2 and (stop - lower.middle) * step <= 2
            if run == 0 and touches:
                yield _Option(aim + 1, {(start, y): "│" for y in lines})
            elif run == len(lines) - 1 and outward:
                yield _Option(aim, {(start + i * step, y): slant for i, y in enumerate(lines)})
            elif run > 0 and touches and _faces(start, upper, step) and _faces(stop, lower, -step):
                for turn in lines:
                    off_middle = abs(turn - (upper.y + lower.y + 1) / 2)
                    yield _Option(aim + 6 + run + off_middle, _bend(start, stop, turn, lines))


def _faces(x: int, label: Label, step: int) -> bool:
    """Whether `x` is one of the two columns at the end of the name that points along `step`."""
    return x >= label.end - 2 if step > 0 else x <= label.x + 1


def _bend(start: int, stop: int, turn: int, lines: range) -> Stroke:
    stroke = {(start if y < turn else stop, y): "│" for y in lines}
    stroke |= {(x, turn): "─" for x in range(min(start, stop), max(start, stop))}
    first, second = "╰╮" if stop > start else "╯╭"
    return stroke | {(start, turn): first, (stop, turn): second}
