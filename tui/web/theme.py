"""The app's colours and styled text, for a page whose policy allows no style in the markup."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import Final

from markupsafe import Markup, escape
from rich.color import Color as Ink
from rich.color import blend_rgb
from rich.style import Style
from rich.text import Text

from advisor.rules.pieces import Role
from tui.display.palettes import DARK, LIGHT, Palette
from tui.display.piece_style import EVENT, SHAPES, PieceStyle

_NAMED: Final = (
    "sea",
    "land",
    "panel",
    "line",
    "text",
    "faint",
    "accent",
    "good",
    "warning",
    "danger",
)


def _colors(palette: Palette) -> dict[str, str]:
    named = {name: getattr(palette, name) for name in _NAMED}
    return named | {str(color): ink for color, ink in palette.diseases.items()}


def _tints(palette: Palette) -> dict[str, str]:
    """Mixed here, because iOS 15 has no color-mix(). Two more digits make a colour translucent."""
    sea, panel = (Ink.parse(ink).get_truecolor() for ink in (palette.sea, palette.panel))
    tints = {"card": blend_rgb(sea, panel, 0.55).hex, "edge": f"{palette.line}6b"}
    washed = {str(color): ink for color, ink in palette.diseases.items()}
    for name, ink in {"accent": palette.accent, "warning": palette.warning, **washed}.items():
        tints |= {f"{name}-wash": f"{ink}24", f"{name}-edge": f"{ink}59"}
    return tints


def _pawn_colors() -> Iterator[tuple[str, str]]:
    style = PieceStyle()
    pawns = {str(role): style.pawn(role) for role in Role} | {"terrorist": style.terrorist_pawn}
    for name, pawn in pawns.items():
        chip = pawn.spans[0].style
        assert isinstance(chip, Style) and chip.bgcolor
        yield name, chip.bgcolor.name


# Text is styled in the dark palette, and each of its colours stands for the class of that name.
_INKS: Final = {ink: name for name, ink in _colors(DARK).items()}
_CHIPS: Final = {ink: f"pawn {name}" for name, ink in _pawn_colors()} | {DARK.accent: "chosen"}
_AFTER_SHAPE: Final = re.compile(rf"(?<=[{''.join(SHAPES.values())}{EVENT}])(?=[^\W\d])")


def theme_css() -> str:
    def variables(palette: Palette) -> str:
        inks = _colors(palette) | _tints(palette)
        colors = "".join(f"--{name}:{ink};" for name, ink in inks.items())
        return f"{colors}color-scheme:{'dark' if palette.dark else 'light'}"

    inks = [name for name in _colors(DARK) if name not in ("sea", "land", "panel")]
    return "\n".join(
        [
            f":root{{{variables(LIGHT)}}}",
            f":root[data-theme=dark]{{{variables(DARK)}}}",
            f"@media(prefers-color-scheme:dark){{:root:not([data-theme]){{{variables(DARK)}}}}}",
            *(f".{name}{{color:var(--{name})}}" for name in inks),
            *(f".{c}{{--wash:var(--{c}-wash);--rim:var(--{c}-edge)}}" for c in DARK.diseases),
            *(f".pawn.{name}{{--pawn:{ink}}}" for name, ink in _pawn_colors()),
            "",
        ]
    )


def rich(text: Text | str) -> Markup:
    """Styled text as escaped markup."""
    if isinstance(text, str):
        return escape(text)
    return _markup(text.plain, ((0, len(text), text.style), *text.spans))


@lru_cache(maxsize=4096)
def _markup(plain: str, spans: tuple[tuple[int, int, Style | str], ...]) -> Markup:
    cuts = sorted({min(place, len(plain)) for span in spans for place in span[:2]})
    parts = []
    for start, end in pairwise(cuts):
        styles = [style for a, b, style in spans if a <= start < b and isinstance(style, Style)]
        classes, part = ink_of(Style.chain(Style(), *styles)), plain[start:end]
        part = _AFTER_SHAPE.sub("\N{NARROW NO-BREAK SPACE}", part)
        span = Markup('<span class="{}">{}</span>')
        parts.append(span.format(classes, part) if classes else escape(part))
    return Markup().join(parts)


def ink_of(style: Style) -> str:
    def name(ink: Ink | None) -> str:
        return ink.name if ink else ""

    ink = _CHIPS.get(name(style.bgcolor)) or _INKS.get(name(style.color), "")
    return " ".join([ink, *["bold"] * bool(style.bold), *["struck"] * bool(style.strike)]).strip()
