"""Routes, and why `go` does not take one."""

from advisor.words import Words


class OnRoutes(Words):
    ROUTE = (
        "{actions:?{actions:# action}|No action}{who:? by {who}}, "
        "{cards:?spending {cards}|no card}: {lines:text}"
    )
    NO_GAME = "Start with a `game` line."
    NO_SETUP = "The set-up is not finished yet."
    NOBODY = "Nobody plays the {role} in this game."
    FAR = (
        "{city} is {actions:# action} away without a card, and {who} has {left} left.{ways:?{ways}}"
    )
    BARRED = "Government Interference bars every walk to {city}.{ways:?{ways}}"
    FLIGHTS = "{typed:? To spend a card, enter {ways:*, or }.}"
    TOLL = "Government Interference asks for a treatment on the way.{typed:? Enter {way}.}"
    DIFFER = "The walks to {city} differ in effect.{typed:? Enter {ways:or}.}"
    LINES = "{lines:* then }"
    LINE = "`{line:text}`{cubes:? (removes {cubes:# cube})}"
