"""The templates, and the helpers that they may call. Whatever they are given is escaped."""

from functools import lru_cache
from typing import Final

import orjson
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from advisor.rules import player_deck, status
from advisor.rules.board import CITIES
from advisor.rules.endings import RESULTS
from advisor.rules.infection_deck import secret_cards
from advisor.rules.names import counted
from advisor.rules.pieces import FATAL_OUTBREAKS, STANDARD_COLORS, Card, Emergency, Event, Role
from advisor.words import percent
from search.analysis import counting
from tui.display import advice, facts, secret_log, story
from tui.display.phrases import phrase, phrases
from tui.display.piece_style import SHAPES, PieceStyle, by_color
from tui.report.wording import worded_lines
from tui.web import world
from tui.web.theme import ink_of, rich

_MODULES: Final = (advice, counting, facts, player_deck, secret_log, status, story, world)
_TEMPLATES: Final = Environment(
    loader=PackageLoader("tui.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.filters |= {
    "rich": rich,
    "ink": ink_of,
    "percent": percent,
    "counted": counted,
    "by_color": by_color,
    "by_name": lambda buttons, style: sorted(buttons, key=lambda each: style.name(each.city)),
    "path": lambda keys: orjson.dumps(keys).decode(),
}
_TEMPLATES.globals |= {
    **{module.__name__.rpartition(".")[2]: module for module in _MODULES},
    **{"secret_cards": secret_cards, "worded_lines": worded_lines},
    **{"phrase": phrase, "phrases": phrases, "CITIES": CITIES, "COLORS": STANDARD_COLORS},
    **{"SHAPES": SHAPES, "RESULTS": RESULTS, "FATAL_OUTBREAKS": FATAL_OUTBREAKS},
}


def render(template: str, /, **values: object) -> Markup:
    return Markup(_TEMPLATES.get_template(f"{template}.html").render(values).strip())


@lru_cache(maxsize=1024)
def _city(marks: world.CityMarks) -> Markup:
    """An entry changes few cities, and every phone has the same."""
    return render("city", each=marks)


@lru_cache(maxsize=512)
def _cards(cards: tuple[Card, ...], style: PieceStyle) -> Markup:
    """It changes few piles too."""
    return render("cards", cards=cards, style=style)


@lru_cache(maxsize=64)
def _powers(pieces: tuple[Role | Event | Emergency, ...], style: PieceStyle) -> Markup:
    return render("powers", pieces=pieces, style=style)


_TEMPLATES.globals |= {"city": _city, "card_list": _cards, "power_list": _powers, "tuple": tuple}
