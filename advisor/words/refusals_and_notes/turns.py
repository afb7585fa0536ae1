"""What is said about the order of play."""

from advisor.words import Words


class OnTurns(Words):
    OVER = "The game is over."
    SETUP = "Finish the set-up first: the players, then the nine infected cities."
    SEE = "The {event} is open: name its cards{typed:? with `see`}, top first."
    ORDER = "The {event} is open: give the new {typed:?`order`|order}, top first."
    MUTATION = "Resolve {cards} first{typed:?, with a `mutation` line}."
    EPIDEMIC = "Resolve the Epidemic first: name the bottom card{typed:? with `epidemic CITY`}."
    DISCARD = "{Who} holds {n} cards, and must first discard or play events down to {m}."
    BOTTOM_CARD = (
        "The Mutation! card needs the bottom infection card first{typed:?: `infect CITY`}."
    )
    INFECT = "It is the infect step, with {n:# card} still to turn."
    REVEAL = "Name the Bio-Terrorist's hand first{typed:?, with `terrorist reveals CITY ...`}."
    TERRORIST = "It is the Bio-Terrorist's turn{typed:?, which ends with `terrorist done`}."
    ACTIONS = "It is {who}'s turn, and its cards are not drawn yet."
    FORGOT_INFECT = "{wait}{typed:? If the table forgot to, enter `skip infect`.}"
    NO_ACTION_LEFT = "{Who} has no action left: draw two cards."
    AFTER_DRAWN_CARD = "That has to wait until {card:?{card}|the Epidemic} is resolved."
    AFTER_BOTTOM_CARD = "That has to wait until the Mutation! card has its bottom card."
    AFTER_TERRORIST = "That has to wait until the Bio-Terrorist's turn is over."
    BEGINS = "It is {who}'s turn."
    TERRORIST_BEGINS = "It is the Bio-Terrorist's turn."
    NOTHING_TO_DEAL = "There is nothing to deal. {wait}"
    NO_CARD_DUE = "No card is due. Finish the step first{typed:?, with `pass` if need be}."
