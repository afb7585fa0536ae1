"""What is said about Mutation and the Virulent Strain."""

from advisor.words import Words


class OnStrain(Words):
    """The Virulent Strain."""

    HOLDS_BACK = (
        "Government Interference: nobody leaves {city} until a {strain} cube has been treated "
        "there this turn."
    )
    NONE = "There is no Virulent Strain in this game."
    WHICH_CARD = "Name the Virulent Strain card with `effect=`: {choices:or}."
    DRAWN_BEFORE = "{effect} has been drawn before."
    ALREADY_KNOWN = "The strain is already {strain}. `set strain` changes it."
    TIE = "It is a tie between {choices}: say which won with `strain=`."
    NOT_THE_MOST = "The strain is the colour with the most cubes: {choices:or}."
    IS = "{Strain} is the Virulent Strain."
    NEVER_PURPLE = "Purple is never the Virulent Strain, except in Worldwide Panic."
    LOSS = "Unacceptable Loss: the supply loses {n:# {strain} cube}."
    FROM_NOW_ON = "{effect}: from now on, {rule}."
    CHRONIC = "a {color} infection card puts 2 cubes on a city that has none"
    COMPLEX = "the cure for {color} takes one more card"
    INTERFERENCE = "a pawn must treat {color} before it leaves a city with it"
    RATE = "an infect step with a {color} card has one more card"
    SLIPPERY = "each {color} outbreak counts twice"
    CONTAGIOUS = "a {color} outbreak gives each neighbour two cubes, except in a chain reaction"
    RESISTANT = "treating {color} takes two actions until it is cured"
    RESISTS = "Resistant to Treatment: treating {strain} takes two actions of the same turn."
    POCKET_NOT_NEEDED = "Hidden Pocket: no effect, {strain} is not eradicated."
    POCKET_EMPTY = "Hidden Pocket: no effect, no {strain} card is discarded."
    POCKET = "Hidden Pocket: {strain} is back, and only cured."
    TWO_CUBES = "Chronic Effect: {city} has no {color} cube, so its card brings two."
    ONE_MORE_CARD = "Rate Effect: this infect step has one more card."
    ALL_DRAWN = "All the Virulent Strain cards have been drawn."


class OnMutation(Words):
    """The Mutation challenge."""

    NONE = "There are no Mutation events in this game."
    NAME_BOTTOM = "Name the Mutation! card's bottom card on the same line."
    FROM_BOTTOM = "A Mutation! card from the bottom has no effect: draw the next one."
    HARMLESS_CARD = "Mutation!: no effect, purple is eradicated."
    CARD = "Mutation!: the bottom infection card gets {n:a purple cube|# purple cubes}."
    HARMLESS_EVENT = "{event} has no effect: purple is eradicated."
    NONE_DUE = "No Mutation event is waiting: it comes with a draw."
    WHICH_FIRST = "Which comes first"
    NOT_DRAWN = "{event} has not been drawn this turn."
    WRONG_COUNT = "{event} takes {n:# city card} from the bottom of the infection deck."
    EVENT = "{event}"
    NO_CARDS = "There are no Mutation! cards in this game."
