"""What speaks for a plan, and what against it."""

from advisor.words import Words


class Danger(Words):
    CUTS_LOSS = "{Causes:* plus } cuts the risk of losing this turn from {old:%} to {new:%}."
    CUTS_RISK = "{Causes:* plus } cuts this turn's outbreak risk from {old:%} to {new:%}."
    CUTS_MEAN = "{Causes:* plus } cuts this turn's expected outbreaks from {old:.1f} to {new:.1f}."
    RAISES_RISK = "The price: this turn's outbreak risk rises from {old:%} to {new:%}."
    ERADICATES = (
        "It eradicates {color}, so {color} cubes "
        "{zero:?return only with Patient Zero|never return}."
    )
    LAST_PURPLE = "That leaves {cubes:# purple cube} to remove for the win."
    SUPPLY = "The {color} supply goes from {old} to {new:# cube}."
    TREATS = (
        "{city} goes from {old:# {color} cube} to {new:?{new}|none}{draw:?{draw}}{more:?{more}}."
    )
    COMES_BACK = " before the next Epidemic brings its card back"
    MAY_BE_DRAWN = ", and the chance of drawing it this turn is {chance:%}"
    TREATS_MORE = "; the plan also takes {cubes:# more cube} off {cities}"
    RESILIENT = "With {resilient-population}, {city} ({cubes:# cube}) is never drawn again."
    FORECAST = "{forecast} lets the team order the next infection cards."
    QUIET_NIGHT = "{one-quiet-night} skips the next infect step."
    TRAVEL_BAN = "{commercial-travel-ban} holds the infection rate at one card for a round."
    HOLDS_BACK = "This order holds back {cities}, where a card would cause an outbreak."
    PUTS_FIRST = "This order puts {cities} in the next infect step."
    DRAWS_FIRST = "This order puts {cards} in the next draw."
    RUMOR = "The {card} card is discarded, and infects nothing."
    QUARANTINES = "{cities:The marker|Each marker} in {cities} stops the next two infections there."
    POWER = "{event}: {power}"
    SHIELDS = "In {city}, {who} shields {cities}."
    ENDS_NEAR = "{Who} ends {inside:?in|next to} {city}, which has {cubes:# cube}."
    RETURNS_SAMPLE = "The {color} sample is of more use back in the supply."
    CAPTURES = "Capturing the Bio-Terrorist costs that player every card in hand."


class Cause(Words):
    """Of a lower risk."""

    TREATING = "{treats:?treating|taking cubes off} {cities}"
    QUARANTINING = "quarantining {cities}"
    POSTING = "posting {who} in {city}"
    REMOVING = "removing {city} from the infection cards"
    ORDER = "this order"
    PLAN = "the plan"


class Headway(Words):
    WINS = "{colors:?Curing {colors}|This} wins the game."
    NEARLY_WON = (
        "Nearly won: good play has about {turns:# turn} and {outbreaks:# outbreak} to spare."
    )
    CURES = "It cures {colors}, which leaves {left}."
    NEXT_CURE = "{Who} can then cure {color} {when}."
    HOLDING = (
        "{lacks:?{held} of the|all} {needed} cards for the {color} cure{samples:? with samples}"
    )
    COLLECTS = "With {cards}, {who} holds {holding}."
    SAMPLES = (
        "{Who} then has {lacks:?{held} of the|all} 3 {color} samples that stand in for two cards."
    )
    AT_STATION = "{Who} ends at the station in {city} with {holding}."
    CAN_PASS = (
        "In {city}, {giver} can pass {card} to {receiver}, who holds {holding}"
        "{apart:?, once they meet}."
    )
    SITE = "{cities:a station|building} in {cities}"
    SITE_CURES = "{Site} makes the {color} cure possible this turn."
    SITE_REACHES = "{Site} puts {count:# more city|# more cities} within two drives of one."
    SITE_SHUTTLES = "{Site} adds a stop for shuttle flights."
    SPARE_CARDS = "The team can do without {cards}: {color} is cured."
    RETRIEVES = "{card} can then be played a second time."
    AIRLIFT = "{airlift} takes {who} to {city} without an action."
    BORROWED_TIME = "{borrowed-time} adds two actions to this turn."
    NEW_ASSIGNMENT = "{new-assignment} makes {who} the {role} from now on."
    SPECIAL_ORDERS = "{special-orders} lets {who} move {pawn}."
    MOBILE_HOSPITAL = "With {mobile-hospital}, each drive of this turn removes a cube."


class Idle(Words):
    """For a plan with nothing else to its name."""

    NO_CHOICE = "There is nothing to decide until the next card is turned."
    KEEPS = "It keeps {events} for a better moment{odds:?{odds}}."
    MOVES = "It only moves {who} to {city}{odds:?{odds}}."
    STAYS = "It leaves the board as it is{odds:?{odds}}."
    ODDS = "; this turn's outbreak risk is {chance:%}"


class Cost(Words):
    ACCEPTS = "accepts {risk}{loss:? ({loss:%} to lose this turn{events:? if no event is played})}"
    CERTAIN = "{cities:a certain outbreak|certain outbreaks} in {cities}"
    LIKELY = (
        "{an:?an|a} {chance:%} outbreak risk"
        "{cities:?{more:?, above all in {cities}| in {cities:or}}}"
    )
    RISKS = "It {accepts}."
    RISKS_LEAST = "It {accepts}: the search found no plan that is clearly safer."
    RISKS_TO_WIN = "It {accepts}: the safer plans that the search found win less often."
    NO_WAY_TO_CURE = (
        "{Who} has the cards for {colors}, but the search found no good way to cure this turn."
    )
    PAYS = "The {card} card pays for {use}; {left}."
    FLIGHT = "the flight to {city}"
    STATION = "the station"
    PURPLE = "the purple cure"
    WITHOUT = "Without {cards}, {left}."
    LEFT = "{obtainable} {color} cards can still be had, and the cure needs {needed}"
    WITHHELD = "The rest of this plan uses cards that you cannot see."
    UNANNOUNCED = (
        "Some of {who}'s cards are not announced. Name them"
        "{typed:? with `tell {role:text}: CARD ...`} "
        "to have them weighed, or enter the card that is discarded."
    )
