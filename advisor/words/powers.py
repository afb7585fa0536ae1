"""What each role, event and Emergency Event does, in one sentence."""

from advisor.rules.pieces import Emergency, Event, Role
from advisor.words import Fact, Words


class Described(Words):
    """Each entry has the name of its piece."""

    CONTINGENCY_PLANNER = (
        "For an action, stores a discarded event, which leaves the game once it is played again."
    )
    DISPATCHER = "Moves the other pawns as his own, or sends any pawn to a city that has another."
    MEDIC = (
        "Treats all cubes of a colour at once, and keeps his city free of cured diseases without "
        "an action."
    )
    OPERATIONS_EXPERT = (
        "Builds without a card and, except with the 2008 card, once a turn flies from a station "
        "to anywhere for any city card."
    )
    QUARANTINE_SPECIALIST = "Keeps all new cubes out of her city and its neighbours."
    RESEARCHER = "Can hand any city card to a player in her city, on either player's turn."
    SCIENTIST = "Cures with four cards."
    ARCHIVIST = (
        "Holds one more card, and once a turn spends an action to take his city's card from the "
        "discard pile."
    )
    CONTAINMENT_SPECIALIST = (
        "On entering a city, removes one cube of each colour that has two or more there."
    )
    EPIDEMIOLOGIST = "Once in her turn, takes any city card from a player in her city."
    FIELD_OPERATIVE = (
        "Once a turn spends an action to keep a cube as a sample, and three samples replace two "
        "cards of a cure."
    )
    GENERALIST = "Has one more action each turn."
    TROUBLESHOOTER = (
        "Sees the coming infection cards as her turn begins, and keeps the card of a direct flight."
    )
    FIELD_DIRECTOR = (
        "Treats in neighbouring cities too, and once a turn drives a nearby pawn other than the "
        "{pilot} one step for free."
    )
    LOCAL_LIAISON = (
        "Once in her turn, spends an action to give a card of her city's colour to a player in "
        "any city of that colour."
    )
    PILOT = (
        "Flies up to three links for an action, with one passenger if he likes, but has no other "
        "move and cannot build."
    )
    VIROLOGIST = (
        "Counts two cards of one colour as one card of a cure, and can spend an action and a card "
        "to remove a cube of its colour anywhere."
    )
    COLONEL = (
        "Brings two more markers, turns a marker back to 2 on entering its city, and quarantines "
        "any city for an action and a city card."
    )
    FIRST_RESPONDER = (
        "Goes to any station for an action, and after an Epidemic may go to its city and treat "
        "once, even out of turn."
    )
    GENE_SPLICER = (
        "At a station in a city of the disease's colour, can cure with two cards of that colour "
        "and one of each other."
    )
    PHARMACIST = (
        "For an action, treats a city by showing its card, or removes one cube of a cured disease "
        "anywhere."
    )
    AIRLIFT = "Moves any pawn to any city."
    FORECAST = "Shows the top six infection cards, which go back in any order."
    GOVERNMENT_GRANT = "Builds a station in any city."
    ONE_QUIET_NIGHT = "Skips the next infect step."
    RESILIENT_POPULATION = "Takes a card of the infection discard pile out of the game."
    BORROWED_TIME = "Gives the active player two more actions."
    COMMERCIAL_TRAVEL_BAN = "Lowers the infection rate to 1 until the active player's next turn."
    MOBILE_HOSPITAL = "This turn, removes a cube from each city that the active player drives to."
    NEW_ASSIGNMENT = "Exchanges one player's role for an unused one."
    RAPID_VACCINE_DEPLOYMENT = (
        "Straight after a cure, removes up to five of its cubes from linked cities."
    )
    REEXAMINED_RESEARCH = "Brings a city card back from the player discard pile."
    REMOTE_TREATMENT = "Removes any two cubes from the board."
    SPECIAL_ORDERS = "This turn, lets the active player move one other pawn too."
    INFECTION_ZONE_BAN = "Stops chain reactions until its holder's next turn."
    IMPROVED_SANITATION = "Makes each treatment remove one more cube until its holder's next turn."
    SEQUENCING_BREAKTHROUGH = "Makes the next cure cost one card fewer."
    ADVANCE_TEAM = "Cancels the next outbreak, if it comes before the active player's next turn."
    EMERGENCY_CONFERENCE = "Brings any of the other pawns to one player's city."
    EMERGENCY_RESPONSE = "After an Epidemic, sends one pawn to its city to treat once."
    INFECTION_RUMOR = (
        "Shows the cards of the coming infect step, and discards one of them without effect."
    )
    LOCAL_INITIATIVE = "Quarantines any city that has no marker."
    RESOURCE_PLANNING = "Shows the top four player cards, which go back in any order."
    SAMPLE_DELIVERY = "Passes a city card from one player to another, wherever they are."
    CDC_PLANES_GROUNDED = (
        "Until the next Emergency Event, there is no direct, charter or shuttle flight, and no "
        "{airlift}."
    )
    CONTAINMENT_FAILURE = "The next outbreak gives each neighbour two cubes."
    DISEASE_HOT_SPOT = "The city of the bottom infection card gets three cubes."
    DISEASE_ZONES_EXPAND = (
        "Each city gets one more cube of every foreign colour that it holds, except purple."
    )
    LIMITED_OPTIONS = "Until the next Emergency Event, the hand limit is one card lower."
    LOGISTICS_FAILURE = "This turn has two infect steps."
    PATIENT_ZERO = (
        "Until the next Emergency Event, the city of the bottom infection card gets a cube before "
        "every infect step."
    )
    SANITATION_BREAKDOWN = "The infection rate marker moves on, unless it is at the end."
    TIME_RUNS_OUT = "One more card is drawn now, and three a turn until the next Emergency Event."
    WIDESPREAD_PANIC = "The next outbreak moves the outbreak marker one space further."


def describe(piece: Role | Event | Emergency) -> Fact:
    return Described[piece.name]()
