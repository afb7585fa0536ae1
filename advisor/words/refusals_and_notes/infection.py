"""What is said about the spread of the diseases."""

from advisor.words import Words


class OnCubes(Words):
    """Cubes, outbreaks and the end of the game."""

    CONCEDED = "The team gives up."
    OUT_OF_CARDS = "The game is lost: the player deck has run out."
    PLACE = "{city}: place {n:# {color} cube}, making {total}."
    TOP_UP = "{card}: every city with exactly {n:# {color} cube} gets another."
    NO_TOP_UP = "{card}: no effect, no city has exactly {n:# {color} cube}."
    SHIELDED = "{city}: no cube, {reason}."
    OUT_OF_CUBES = "The game is lost: {city} needs a {color} cube and none is left."
    OUTBREAK = (
        "Outbreak of {color} in {city}{twice:?, counting twice for Slippery Slope}: the marker "
        "goes to {n}."
    )
    LAST_OUTBREAK = "The game is lost: that was the eighth outbreak."
    REMOVE = "{city}: remove {n:# {color} cube}, leaving {left} ({why})."
    ERADICATED = "{Color} is eradicated."
    WON = "The game is won!"
    IS_ERADICATED = "{color} is eradicated"
    IS_THERE = "the {role} is there"
    IS_NEXT_DOOR = "the {role} is next door"
    KEEPS_CLEAN = "the {role} is there and {color} is cured"
    ALARM = "{cities:Outbreak|Outbreaks} in {cities}!"


class OnInfection(Words):
    """Epidemics and infection cards."""

    NO_EPIDEMIC_DUE = (
        "No Epidemic is waiting: it comes with a draw{typed:?, as in `draw epidemic CARD`}."
    )
    EPIDEMIC = "Epidemic in {city}: the infection rate marker moves on, and shows {n}."
    FORGOT_SHUFFLE = "Forgotten: the infection discard pile was not shuffled back."
    NO_SHUFFLE_TO_SKIP = "`skip intensify` follows the `epidemic` line whose shuffle was forgotten."
    NAME_CARDS = "Name the infection cards: `infect CITY ...`."
    ENDED_BEFORE = "The game ended before {cards}."
    STEP_IS_OVER = "This infect step has only {n:# card}."
    FORGOT_STEP = "Forgotten: {begun:?the rest of }the infect step."
    NO_LOOK = "Only a {forecast}, or the {roles:or} as her turn starts, shows those cards."
    WRONG_LOOK = "Name {n:# card}, top first, not {m}."
    SEEN = "The top of the infection deck is {cards}."
    NO_FORECAST = "No {forecast} is open: `play forecast`, then `see`, then `order`."
    WRONG_ORDER = "The order names each of these once: {cards}."
    ORDERED = "The top of the infection deck is now {cards}."
    NOT_DISCARDED = "{card} is not in the infection discard pile."
    NO_CARD_LEFT = "There is no infection card left to draw."
    NOT_A_CARD = "That needs an infection card, not {card}."
    IN_DECK = "is elsewhere in the deck"
    DISCARDED = "is in the infection discard pile"
    NAMED_TOO_OFTEN = "{card} is named too often."
    NEW_DECK = "The infection deck is empty: shuffle the discard pile into a new one."
    NOT_NEXT = (
        "{card} cannot be the {top:?top|bottom} infection card: it {where}.{few:? That card "
        "should be {few:or}.}"
    )
    INTENSIFY = "Intensify: shuffle the infection discard pile ({n:# card}) onto the deck."
