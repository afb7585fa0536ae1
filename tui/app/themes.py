"""Each palette as a Textual theme, for the widgets that are Textual's own."""

from dataclasses import replace

from textual.theme import BUILTIN_THEMES, Theme

from tui.display.palettes import Palette


def theme_of(palette: Palette) -> Theme:
    name = f"pandemic-{palette.name}"
    if not palette.text:
        return replace(BUILTIN_THEMES["ansi-dark"], name=name)
    return Theme(
        name=name,
        dark=palette.dark,
        primary=palette.line,
        accent=palette.accent,
        foreground=palette.text,
        background=palette.sea,
        surface=palette.land,
        panel=palette.panel,
        success=palette.good,
        warning=palette.warning,
        error=palette.danger,
    )
