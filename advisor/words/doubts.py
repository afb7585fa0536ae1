"""Why no play by the rules leads to a position."""

from advisor.words import Words


class Doubt(Words):
    ERADICATED = "{Color} is eradicated, but {city} holds {color}."
    NOT_ERADICATED = "{Color} is cured and has no cube on the board, so it would be eradicated."
    NOT_CLEARED = "{Who} stands in {city}, so its cured {color} cubes would be gone."
    FOREIGN = "{City} holds {color}, which only an outbreak brings, and there has been none."
    NO_STATION = "There is no research station, though one never leaves the board."
    EARLY_STRAIN = "The Virulent Strain is known before the first Epidemic."
    NO_STRAIN = "The first Epidemic has come, but there is no Virulent Strain."
    LARGE_HAND = "{Who} holds more than one draw above the limit of {limit} cards."
    MANY_ACTIONS = "{Who} has more actions left than the {most} of a turn."
    PILES = "The Epidemics so far do not fit the number of player cards that have been drawn."
    UNPAID_CURE = "{Color} is cured, but fewer than {cost} {color} cards have been discarded."
    EMERGENCY_PILES = "The Emergency Events so far do not fit the piles, which have one each."
    TWO_LASTING = "Two lasting Emergency Events are in force, though each ends the one before."
    MANY_MARKERS = "Without the {colonel}, there are only {n} quarantine markers."
