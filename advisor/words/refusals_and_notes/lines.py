"""What is said about a line that leaves something out, or breaks a rule."""

from advisor.words import Words


class OnLines(Words):
    NOBODY_PLAYS = "Nobody is playing the {roles:or}."
    NO_DISEASE = "There is no {color} disease in this game."
    CHOOSE = "{question}: {choices:or}?"
    NAME_CITY = "Name the city."
    NOT_A_CITY = "That needs a city, not {card}."
    NAMED_TWICE = "{card} is named twice."
    WHICH_CARD = "Which card"
    MISPLACED = "{reason}{console:? If the table really shows this, put `force` before the line.}"
    FORCED = "Against the rules: {reason}"
    AS_TYPED = "{words:text}"
