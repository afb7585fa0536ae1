"""What is said about a deck-only game."""

from advisor.words import Words


class OnDeck(Words):
    NEEDS_BOARD = (
        "That needs the board, and this game tracks only the infection deck. With the standard "
        "deck, `catch-up` turns it into a full game."
    )
    TOP = "the top layer"
    BOTTOM = "the bottom layer"
    DISCARD = "the discard pile"
    TOO_MANY = "A deck can have at most {n} cards."
    TOO_MANY_UNCOUNTED = "A deck can have at most {n} cards that do not count toward the rate."
    ADDED = "{n:# {card} card} added to {spot}."
    OTHER_COLOR = "{card} is already a {color} city. Choose another name."
    NEW_CITY = "{name:text} is a new {color} city."
    RECOLORED = "{card} is now a {color} city."
    COUNTS = "{card} cards {counts:?count|do not count} toward the rate."
    TRACK = (
        "The rate track is {rates:*, }."
        "{advances:? The marker also moves on when the deck runs out.}"
    )
    TRACK_RANGE = "A rate track has 1 to {n} spaces, each with a rate from 1 to {most}."
    NO_SUCH_RATE = (
        "The rate track ({rates:*, }) has no {rate}.{typed:? `deck rates N,N,...` changes it.}"
    )
    MARKER = "The rate marker goes to space {space} (rate {rate})."
    NO_EFFECT = "The Epidemic is discarded without effect. The rate stays {rate}."
    OWN_RULES = "A full game needs the standard colours and infection rate, and this one differs."
    TOO_FEW = "{Spot:?{spot}|this deck} has {n:?only {n:# {card} card}|no {card} card}."
    TAKEN_OUT = "{n:# {card} card} taken out of {spot}."
    LAYER = "layer {n}"
    REMOVED = "the cards that had left this game"
    BEGUN = "The whole deck can be changed only before the first card is turned."
    EMPTIED = "The deck is empty. Add its cards{typed:? with `deck add`}."
    STANDARD = "The deck has the standard cards."
    NOT_DECK_ONLY = "That line belongs to a game that starts with `game mode=deck-only`."
    NAMED = "The deck is called {name:text}, and has {n:# card}."
    USE_ALONE = "`deck use` goes by itself, in the app, the browser or the console."
    TURN_RANGE = "A turn's number is from 1 to {n}."
    EPIDEMICS = "The table has had {n:# Epidemic}."
    OPTION_RANGE = "`{key:text}=` takes a number from {least} to {most}."
    NEW_GAME = "A new game that tracks only the infection deck."
    FROM_BOTTOM = "From the bottom to the discard pile: {names}."
    FORECAST = (
        "Name the {forecast}'s cards in their new order{typed:?: `order CITY ...`}, top first."
    )
    SKIPPED = (
        "Skipped: {turn:?{begun:?the rest of this|this turn's} infect step|the rest of the set-up}."
    )
    FLAGGED = "Flagged as holding three cubes: {names}."
    UNFLAGGED = "Not flagged: {names}."
    TURN = "Turn {number} begins."
    NO_SUCH_CARD = "This deck has no {card} card."
    DRAWN_FLAGGED = "{name} is drawn, and is flagged: expect an outbreak."
    DRAWN = "{name} is drawn."
    SHORT = "The {turn:?last infect step|set-up} was {n:# card} short. Was one not entered?"
    EPIDEMIC = "Epidemic in {card}. The rate is {rate}."
    TOO_MANY_NAMED = "Name at most {n:# card}."
    NONE_LEFT = "No {name} card is left in this game."
    RESILIENT = "{resilient-population}: a {name} card leaves this game."
    NOT_STANDARD = "A full game needs the standard 48 infection cards, and this deck differs."
    NAME_ROLES = "Name two to five roles in turn order, starting with whose turn it is."
