"""The team plan, and the counting of turns and cards."""

from advisor.words import Words


class Team(Words):
    TITLE = "Team plan, if the cubes can wait"
    LABEL = "{name:?{name:text}|{role}}"
    TURN = "{who}, {task}"
    TASK = "{when}{colon} {steps:*, }."
    UNLABELLED = "{task}"
    NOW = "{who}{colon} {task}"
    BE_IN = "be in {city} by the end of this turn."
    TIMED_OUT = "This is the best team plan found in the time; a sooner one may exist."


class Errand(Words):
    """A step of the team plan."""

    PLACE = "{city:?in {city}|there}"
    END = "{city:?end the turn in {city}|stay there}"
    GIVE = "give {cards} to {who}{city:? in {city}}"
    TAKE = "take {cards} from {who}{city:? in {city}}"
    LIAISE = "pass {cards} to {who}{city:? from {city}}"
    BUILD = "build a station {there}{source:? (move the one in {source})}"
    CURE = "cure {color} {there}{others:? (adding {others})}"
    RETRIEVE = "take {card} back from the discard pile"
    SAMPLE = "sample {color} {there}"
    TREAT = "treat {color} {there}{again:?{again: twice| three times}}"
    FLY = "fly{who:? {who}} to {city}{card:? with {own:?its|the {card}} card}"
    JUMP = "fly to {city}{who:? with {who} aboard}"
    RUSH = "go straight to the station in {city}"
    ESCORT = "drive {who} to {city} for free"
    DRIVE = "drive{way}"
    SHUTTLE = "shuttle{way}"
    SEND = "send{way}"
    JOIN = "join the pawn in {city}"
    WAY = "{who:? {who}}{passed:? through {passed}} to {city}{purple:? to remove purple}"
    AIRLIFT = "airlift {who} to {city}"
    REASSIGN = "play {event} to make {who} the {role}"
    CONFER = "play {event} to bring {guests} to {city}"
    DELIVER = "play {event} to pass {card} from {giver} to {who}"
    PLAY = "play {event}{cities:? in {cities}}{city:? for {city}}{who:? on {who}}"


class Collect(Words):
    TOO_FEW = "Too few {color} cards are left for a cure."
    NOBODY = "Nobody holds a {color} card yet; {deck} are in the deck."
    KEEP = "{who}{colon} keep the {needed} {color} cards for a cure at a station."
    KEEP_MIX = "{who}{colon} keep the hand, which pays for {color} with the help of other colours."
    HAS = (
        "{held} of {needed} cards{mixed:?, counting other colours}"
        "{samples:? and {samples} of 3 samples}"
    )
    SAMPLES = "{who}{colon} collect {color} samples (has {has})."
    CARDS = "{who}{colon} collect {color} (has {has}).{others:? {Others:*; }.}"
    HOLDS = "{who} holds {cards}"
    TO_DRAW = "the team must still draw {count} of the {deck} in the deck"
    PURPLE = (
        "Purple{colon} remove its {cubes:# cube}, "
        "or cure it with any {needed} city cards that include {among}."
    )
    AMONG = "{keys:{cities:or}|# of {cities}}"
    NO_PURPLE_CURE = (
        "Purple{colon} remove its {cubes:# cube}. A cure needs {keys} cities that hold it."
    )


class Setback(Words):
    OFF = (
        "The win planned for {offset:?{offset:next turn|# turns from now}|this turn} is off{colon} "
        "{cause}."
    )
    CARDS_GONE = "the team no longer holds {cards}"
    CARDS_SPENT = "this plan spends {cards}"
    ELSEWHERE = "{who} is in {city}, not {planned}"
    PUT_OFF = "this plan puts something else before {who}'s part in it"
    PURPLE = "there are purple cubes to remove first"
    NO_TIME = "there was no time to find it again"
    UNKNOWN = "the turns went another way"


class Count(Words):
    WIN = "A win {when} needs no card from the deck."
    SCARCE = (
        "{spare:?Only 1|No} {color} card to spare{colon} "
        "{obtainable} can still be had, and the cure needs {needed}."
    )
    IMPOSSIBLE = (
        "{color} cannot be cured{rescues:?, unless {rescues:or} turns up}{colon} "
        "the team can get {obtainable:# {color} card}, and the cure needs {needed}"
    )
    LOST = "{Why}."
    WOULD_BE_LOST = "{cards:?Without {cards}|After that}, {why}."
    TURNS = "The player deck allows {total:# more turn}{colon} {each}."
    TURNS_OF = "{who} {turns:?{turns}|none}"
