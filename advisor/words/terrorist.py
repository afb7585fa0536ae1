"""What is said about the Bio-Terrorist."""

from advisor.words import Words


class OnTerrorist(Words):
    """What the team sees."""

    NONE = "There is no Bio-Terrorist in this game."
    FLARES_OUT = "the outbreak flares out"
    RESULT = "{result} The Bio-Terrorist {wins:?wins|loses}."
    SLIP = "No city fits what has been entered, so the search for the Bio-Terrorist is widened."
    ENTERS = "The Bio-Terrorist takes two infection cards and chooses a city, all in secret."
    NO_PAWN = "No team pawn is in {city} to spot the Bio-Terrorist."
    HIDDEN_AGAIN = "No pawn is with the Bio-Terrorist, who is hidden again."
    MAY_BE_HERE = (
        "If the Bio-Terrorist is in {city}{typed:?: `terrorist spotted {city:text}`|, that player"
        " must say so}."
    )
    ALREADY = "The Bio-Terrorist is already {cover:text}."
    NOT_SPOTTED = "The Bio-Terrorist has not been spotted in {city}."
    CAPTURED = "{Who} captures the Bio-Terrorist."
    ELIMINATED = "The Bio-Terrorist has lost and leaves the game."
    HAND_DUE = "The secret hand is discarded: name it{typed:? with `terrorist reveals CITY ...`}."
    IS_OUT = "The Bio-Terrorist has left the game."
    NOT_NOW = "The Bio-Terrorist acts after a team turn's infect step, and not now."
    HAND_FIRST = "Name the discarded hand first{typed:?, with `terrorist reveals CITY ...`}."
    EIGHTH_CARD = "The Bio-Terrorist's eighth card is discarded{typed:?: `terrorist discard CITY`}."
    IS_CAPTURED = (
        "The Bio-Terrorist is captured, and gets out only by {typed:?`terrorist escape`|escaping}."
    )
    UNEXPECTED = "By what was entered, the Bio-Terrorist could not be in {city}."
    SPOTTED = "The Bio-Terrorist is spotted in {city}."
    WHILE_CAPTURED = "A captured Bio-Terrorist can only draw a card, pass or escape."
    NO_ACTION_LEFT = "The Bio-Terrorist has had both actions{typed:?: `terrorist done`}."
    ONCE_A_TURN = "The Bio-Terrorist can {deed} only once a turn."
    WHILE_SPOTTED = (
        "A spotted Bio-Terrorist cannot {deed}.{typed:? If the pawn has left the board, enter "
        "`terrorist hidden` first.}"
    )
    TO_INFECT = "infect locally"
    TO_INFECT_REMOTELY = "infect remotely"
    TO_SABOTAGE = "sabotage"
    NOT_HELD = "The Bio-Terrorist cannot hold {card}: {where:?it {where:text}|the hand is empty}."
    HAND_IS_SECRET = "The Bio-Terrorist's hand is shown only on capture, or on leaving the game."
    HAND_SIZE = "The Bio-Terrorist holds {n:# card}, not {m}."
    DISCARDS = "The Bio-Terrorist discards {card}, which infects nothing."
    REVEALS = "The Bio-Terrorist discards {cards}."
    DRAWS = "The Bio-Terrorist draws a card, and holds {n}."
    WITHIN_LIMIT = "The Bio-Terrorist discards only an eighth card."
    WATCHED = (
        "A pawn is in {city}, so nobody can infect it locally.{typed:? With a card, the line is "
        "`terrorist remote {city:text}`.}"
    )
    SHIELDED = "{city} takes no purple cube: {reason}."
    INFECTS = "The Bio-Terrorist infects {city}, from there."
    INFECTS_REMOTELY = "The Bio-Terrorist infects {city} with its card."
    SABOTAGE_CARD = "Name the card that pays for the sabotage, with `card=CITY`."
    SABOTAGE_COLOR = "Sabotage in {city} costs a {color} card."
    SABOTAGE_WATCHED = "A pawn is in {city}, so nobody can be hidden there."
    SABOTAGE = "Sabotage: remove the research station from {city}."
    FLIES = "An airport sighting: the Bio-Terrorist flew to or from {card}."
    NOT_CAPTURED = (
        "The Bio-Terrorist is not captured.{typed:? A sighting is `terrorist flight CITY`.}"
    )
    ESCAPES = "The Bio-Terrorist escapes to {city}."
    HIDDEN = "The Bio-Terrorist is hidden."
    WHEREABOUTS = "The Bio-Terrorist can be in {few:?{few:or}|{n} cities}."


class OnSecret(Words):
    """The secret moves, and their log."""

    TOO_EARLY = "The Bio-Terrorist's log is entered when a game with one is over."
    CAPTURED = "a captured Bio-Terrorist can only draw a card, pass or escape"
    NOT_CAPTURED = "only a captured Bio-Terrorist can escape"
    NO_ACTION_LEFT = "a turn has two actions and one free drive"
    NOT_HELD = "{card} was not in the hand"
    ONCE_A_TURN = "`{deed:text}` is allowed once a turn"
    SPOTTED = "the Bio-Terrorist was spotted in {here}, and must be hidden for that"
    NOT_NEXT_TO = "{city} is not next to {here}"
    ALREADY_THERE = "the Bio-Terrorist was already in {here}"
    NO_STATION = "{here} had no research station"
    WRONG_COLOR = "sabotage in {here} costs a {color} card"
    NAME_CITY = "In the log, `{deed:text}` needs a city."
    NO_START = "The log begins with `log start CITY: CARD CARD`."
    MISFIT = "The log does not fit: {fault}."
    FORCED = "Against the rules: {fault}."
    SO_FAR = "After {n:# turn}, the Bio-Terrorist is in {city}."
    COMPLETE = "The log is complete: the Bio-Terrorist {faulty:?broke|kept} the rules."
    SIGN = "`{line:text}`"
    WRONG_START = "the Bio-Terrorist starts with {n} cards"
    TOO_MANY_TURNS = "The Bio-Terrorist had only {n:# turn}."
    OTHER_SIGNS = "the team would have seen {expected}, but saw {shown}"
    NOT_ON_TOP = "{card} cannot have been the top card"
    ELSEWHERE = "{sign} was entered, but the log says {city}"
    OTHER_HAND = "the hand to reveal was {cards}"
    UNDECLARED = "a pawn was in {city}, and the Bio-Terrorist did not say so"
    TURNED_UP = "{card} turned up elsewhere, so it was not in the hand"
