"""The colours of each theme."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Final

from advisor.rules.pieces import Color


@dataclass(frozen=True, eq=False)
class Palette:
    """Colours as `#rrggbb`. An empty one is the terminal's own."""

    name: str
    dark: bool
    sea: str
    land: str
    panel: str
    line: str
    text: str
    faint: str
    accent: str
    good: str
    warning: str
    danger: str
    heat: tuple[str, str, str]
    diseases: Mapping[Color, str]

    def in_256_colors(self) -> "Palette":
        """Such a terminal has no dark blues, and would make the land a glaring navy."""
        if not (self.dark and self.sea):
            return self
        return replace(self, sea="#121212", land="#262626", panel="#303030", line="#767676")


def _diseases(*colors: str) -> dict[Color, str]:
    return dict(zip(Color, colors, strict=True))


DARK: Final = Palette(
    name="dark",
    dark=True,
    sea="#0d1520",
    land="#172331",
    panel="#1c2938",
    line="#587090",
    text="#dde3ec",
    faint="#8a9ab0",
    accent="#4fe0c0",
    good="#7ddc8a",
    warning="#ffb454",
    danger="#ff7a7a",
    heat=("#3a3524", "#763c0c", "#7d1f28"),
    diseases=_diseases("#6cb2ff", "#f4d04f", "#c9ccd3", "#ff7f78", "#d09cff"),
)
LIGHT: Final = Palette(
    name="light",
    dark=False,
    sea="#f3f7fa",
    land="#e8e6d8",
    panel="#dbe3ec",
    line="#8e9bab",
    text="#1d2733",
    faint="#5a6878",
    accent="#00766a",
    good="#1c7a2e",
    warning="#a85400",
    danger="#c01f2a",
    heat=("#f8ecb4", "#ffcf94", "#ffa9a3"),
    diseases=_diseases("#1259c4", "#866600", "#202226", "#c4222c", "#8030c0"),
)
# Hues after Okabe and Ito, and a heat scale that differs by lightness alone.
COLOR_BLIND: Final = replace(
    DARK,
    name="colour-blind",
    accent="#ffffff",
    good="#56b4e9",
    warning="#f0e442",
    danger="#ff8a3d",
    heat=("#2a3240", "#3b4555", "#505a6d"),
    diseases=_diseases("#56b4e9", "#f0e442", "#d4d4d4", "#ff8a3d", "#e79cc8"),
)
PLAIN: Final = Palette(
    name="plain",
    dark=True,
    sea="",
    land="",
    panel="",
    line="",
    text="",
    faint="",
    accent="",
    good="",
    warning="",
    danger="",
    heat=("", "", ""),
    diseases=dict.fromkeys(Color, ""),
)
PALETTES: Final = {palette.name: palette for palette in (DARK, LIGHT, COLOR_BLIND, PLAIN)}
