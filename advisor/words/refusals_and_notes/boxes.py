"""What is said about In the Lab, State of Emergency and the house rules."""

from advisor.words import Words


class OnBoxes(Words):
    """The set-up."""

    CHALLENGE_NEEDS = "That needs {lab:?In the Lab|State of Emergency}: add `boxes={box:text}`."
    ROLE_NEEDS = (
        "The {role} comes with {lab:?In the Lab|State of Emergency}, which is not in this game"
        "{typed:?: `boxes={box:text}` adds it}."
    )
    LAB_NEEDS_BRINK = "In the Lab needs On the Brink{typed:?: add `brink=2009` or `brink=2013`}."
    QUARANTINES_AND_TERRORIST = "The rules do not allow Quarantines with the Bio-Terrorist."
    NEEDS_QUARANTINES = "The {role} plays only with Quarantines."
    RANGE = "`{key:text}=` is from {least} to {most}."
    TOO_FEW_ROLES = "These boxes have {roles} roles, which are too few for {players} players."
    SEAT_ALL = "This game has {n:# seat}, and each needs its player first."


class OnPowers(Words):
    """What the roles can do."""

    ELSEWHERE = "{Who} is in {here}, not in {there}, and cannot treat another city."
    OUT_OF_REACH = "{Who} is in {here}, and {there} is not next to it."
    TAKES_CUBE = "{who} takes a cube of a cured disease"
    TO_REMOVE = "discard a card to remove a cube"
    FOR_CARD = "{who} discards {card}"
    NO_CARD_OF = "{Who} has no {color} card."
    CANNOT_BUILD = "The {role} cannot build."
    TO_LIAISE = "give a card in this way"
    NOBODY_IN = "No other player is in a {color} city."
    OTHER_REGION = "{Other} is in {there}, which is not a {color} city."
    PILOTS = "flies"
    COMES_ALONG = "{Who} comes along."
    TO_JUMP = "jump over cities"
    TOO_FAR = "{city} is more than {n} links from {origin}."
    ONLY_JUMPS = "The {role} has none of the four ordinary moves{typed:?: use `pilot CITY`}."
    OWN_PAWN_ONLY = "That move is only for the active player's own pawn."
    IS_ESCORTED = "is escorted"
    TO_ESCORT = "drive another pawn for free"
    ESCORT_WHOM = "Name the other player whose pawn is escorted{typed:?, with `pawn=ROLE`}."
    NO_ESCORT = "{Who} escorts only a pawn in or next to his city, and never the {roles:or}."
    RUSHES = "rushes"
    TO_RUSH = "go straight to any station"
    PAIRS = "{Who} needs {cost} {color} cards, and two of one other colour stand for one."
    MIX = (
        "{Who} needs {cost} cards: all {color} or, in a {color} city, with one of each other "
        "colour among them."
    )


class OnRunning(Words):
    """The events that lie face up."""

    ZONE_BAN = "No outbreak leads to another until {who}'s next turn."
    SANITATION = "Each treatment removes one more cube until {who}'s next turn."
    SEQUENCING = "The next cure takes one card fewer."
    ADVANCE_TEAM = "The next outbreak before {who}'s next turn is ignored."
    ENDS = "{card} ends."
    IGNORED = "{city}: no outbreak, thanks to the {advance-team}, which is spent."
    NO_CHAIN = "{city}: no chain reaction, under the {infection-zone-ban}."


class OnLook(Words):
    """Infection Rumor and Resource Planning."""

    LOOK = (
        "Look at the top {n:# {player:?player|infection} card}, and name them{typed:? with `see`}."
    )
    EMPTY = "The deck is empty, so {event} has nothing to show."
    RUMOR_TOO_LATE = "{infection-rumor} is played just before the first card of an infect step."
    CHOOSE = "The {infection-rumor} is open: choose the card to discard{typed:?, with `discard`}."
    ALL_BUT_ONE = "One of these is discarded, and the others go back: {cards}."
    SAME_ORDER = "The other cards go back in the order in which they lay."
    RUMOR_DISCARDS = (
        "The {card} card is discarded without effect, and this step has one card fewer."
    )
    PLAYER_TOP = "The top of the player deck is {cards}."
    KNOWN = "The player deck is known to start with {cards}."


class OnResponse(Words):
    """The events that move pawns or cards, and the First Responder."""

    GOES = "{Who} goes to {city}."
    ONCE = "{Who} responds only once to an Epidemic."
    TOO_LATE = "A pawn responds after an Epidemic, and before the first infection card."
    NOTHING_TO_DO = "{Who} is already in {city}, and can treat nothing there."
    WHO = "Who responds"
    HOST = "Say whom the others join{typed:?, with `to=ROLE`}."
    NO_GUEST = "No pawn can come to {who}."
    NOT_HELD = "No player holds {card}: it {where}."
    FROM_WHOM = "Say who gives it{typed:? with `from=`}"
    TO_WHOM = "Say who receives it{typed:? with `to=`}"
    TWO_PLAYERS = "The card goes from one player to another."


class OnQuarantine(Words):
    NONE = "There are no Quarantines in this game."
    PLACED = (
        "{city} gets a quarantine marker at 2{source:?, moved from {source}}"
        "{card:?, for the {card} card}."
    )
    ABSORBS = "{city}: no cube, and its quarantine marker {left:?turns to {left}|is removed}."
    RENEWED = "The {role} turns the quarantine marker in {city} back to 2."
    HAS_MARKER = "{city} already has a quarantine marker."
    ALL_OUT = "All markers are out. Name the one to move{typed:? with `from=`}: {cities:or}."
    NO_MARKER = "{source} has no quarantine marker to move."
    MARKERS_LEFT = "A marker is moved only when none is left."
    TO_REACH = "quarantine another city"
    NO_CARD = "Quarantining another city costs a city card."
    FREE_HERE = "Quarantining the pawn's own city costs no card."


class OnEmergency(Words):
    """The Emergency Events."""

    NONE = "There are no Emergency Events in this game."
    CARD = "{card}: {rule}"
    BETTER_ORDER = (
        "You choose their order. {ends:?If {card} came first, it would end at once|If {other} "
        "came last, {card} could not set it off}. "
        "To swap them, undo and name {card} first."
    )
    LAST_STAYS = "You choose their order, and the last one stays in force: {card}, not {other}."
    IS_OVER = "{card} is over."
    STRIKES = "{card} strikes with this outbreak, and is spent."
    ONE_A_PILE = "Those cards do not fit the piles: each has one Epidemic and one Emergency Event."
    NEEDS_CARD = "{card} needs the bottom infection card first{typed:?: `emergency CITY`}."
    NONE_DUE = "No Emergency Event is waiting for an infection card."
    GROUNDED = (
        "CDC Planes Grounded: there is no direct, charter or shuttle flight, and no {airlift}."
    )
    DRAW_SIZE = "Time Runs Out: draw {n:one more card|# cards}."
    SECOND_STEP = "Logistics Failure: a second infect step follows."
    ZERO_IS = "Set the infection card of {city} aside."
    ZERO_INFECTS = "Patient Zero strikes {city} before the first card."
    ZERO_IS_OVER = "Patient Zero is over: put {city} on the infection discard pile."
    IS_BACK = "{Color} is back, and only cured."
    SET_ASIDE = "is set aside for Patient Zero"


class OnBoxRepairs(Words):
    RUNNING = "{event} {role:?lies before the {role}|is not running}"
    NEVER_RUNS = "Only {cards} lie face up in this way."
    NEVER_LOOKS = "{event} looks at no cards."
    TOP = "the player deck starts with {cards:?{cards}|no known card}"
    TOP_RANGE = "At most {n} cards of the player deck are known."
    MARKER = "{city} has {n:?a quarantine marker at {n}|no quarantine marker}"
    MARKER_RANGE = "There are {n} markers at most, and each shows 1 or 2. With 0 it is removed."
    STRUCK = "a pawn may respond to {city:?the Epidemic in {city}|no Epidemic}"
    IN_FORCE = "the Emergency Events in force are {cards:?{cards}|none}"
    NEVER_IN_FORCE = "Only {cards} stay in force. Patient Zero has `set patient-zero`."
    PATIENT_ZERO = "Patient Zero is {city:?in {city}|over}"
