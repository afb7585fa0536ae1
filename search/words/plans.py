"""A plan's title, and how one plan compares with another."""

from collections.abc import Mapping
from dataclasses import replace

from advisor.words import Fact, Value, Words


class Title(Words):
    WHOLE = "{Main}{extra:?, {extra}}"
    REST = "… {extra}"
    ANOTHER_WAY = "another way"
    WIN = "win now"
    CURE = "cure {colors}"
    CAPTURE = "capture the Bio-Terrorist"
    DISCARD = "discard {cards}"
    SET_UP = "set up the {color} cure"
    GET = "get {cards} to {who}"
    ORDER = "draw {cards} first"
    BUILD = "build in {cities}"
    QUARANTINE = "quarantine {cities}"
    SAMPLE = "sample {color}"
    PLAY = "play {event}"
    TREAT = "treat {cities}{more:? and {more} more}"
    RETRIEVE = "retrieve {card}"
    GO = "go to {city}"
    MOVE = "move {who} to {city}"
    KEEP = "{events:?keep {events:{events}|the events}|carry on}"
    END = "end in {city}"


class Deed(Words):
    """What a plan does. Two deeds of one kind are told as one, with both objects in `what`."""

    WINS = "wins now"
    CURES = "cures {what}"
    CAPTURES = "captures the Bio-Terrorist"
    PLAYS = "plays {what}"
    GETS = "gets {what}"
    TAKES = "takes {what}"
    RETURNS = "returns {what}"
    SHARES = "shares {what}"
    BUILDS = "builds in {what}"
    QUARANTINES = "quarantines {what}"
    TREATS = "treats {what}"
    DISCARDS = "discards {what}"
    ENDS = "ends {what:?in {what}|there}"
    MOVES = "moves {what}"
    LEAVES = "leaves {what}"
    SPENDS = "spends {what}"
    KEEPS = "keeps {what}"
    PUTS = "puts {what}"
    REMOVES = "removes {what}"


class Object(Words):
    """Of a deed."""

    TO = "{what} to {where}"
    IN = "{what} in {where}"
    EVENT_ROLE = "{event} to make {who} the {role}"
    EVENT_PAWN = "{event} on {who}"
    EVENT_CITY = "{event} for {city}"
    FOR_LATER = "{event} for a better moment"
    BACK = "{card} back"
    SAMPLE = "a {color} sample"
    CUBES = "{cubes:# {color:?{color} }cube} off {city}"
    CARD = "the {card} card"
    STATION = "the station in {city}"
    FIRST = "{card} first"
    SECOND = "{card} second"
    THIRD = "{card} third"
    FOURTH = "{card} fourth"
    FIFTH = "{card} fifth"


class Effect(Words):
    """A measured difference, with the plan's own figure first."""

    LOSS_NOW = "the risk of losing this turn is {own:%} against {other:%}"
    OUTBREAK_NOW = "this turn's outbreak risk is {own:%} against {other:%}"
    OUTBREAKS_NOW = "this turn's outbreaks come to {own:.1f} against {other:.1f}"
    TWO_ROUNDS = "two rounds {effects}"
    OUTBREAKS = "bring {gain:?fewer|more} outbreaks ({own:.1f} against {other:.1f})"
    CUBES = "leave about {gap:# {gain:?fewer|more} cube}"
    CITY_OUTBREAK = (
        "{subject} breaks out {gain:?less|more} often in two rounds ({own:%} against {other:%})"
    )
    CURE_TURN = "{subject} is cured about {gap:a turn|# turns} {gain:?sooner|later}"
    WIN_TURN = "the win comes about {gap:a turn|# turns} {gain:?sooner|later}"
    LOST_OUTBREAKS = "{gain:?fewer|more} games are lost to outbreaks"
    LOST_CUBES = "{gain:?fewer|more} games are lost to running out of cubes"
    LOST_CARDS = "{gain:?fewer|more} games are lost to running out of cards"


class Versus(Words):
    BOTH = "It {does}, where {rival} {lacks}."
    UNLIKE = "Unlike {rival}, it {does}."
    ONLY = "Only {rival} {lacks}."
    SAME = "It comes to much the same position as {rival} by other steps."
    EFFECTS = "Against {rival}, {effects:*, though }. {difference}"
    PRICE = "It {prices:*, and }.{returns:? In return {returns:*; }.}"
    THEIR_LOSS = "{accepts}, where {rival} has {chance:%} to lose"
    THEIR_RISK = "{accepts}, where {rival} risks {chance:?{chance:%}|none}"
    THEIR_MEAN = "{accepts}, so that {effect} for {rival}"
    PUTS_OFF = "puts off the {colors} cure, which {rival} makes now"
    RETURN = "it {does}"
    TOO_CLOSE = "Too close to call: {same:?both win {own:%}|it wins {own:%} against {other:%}}."
    SLIGHTLY = "It is slightly {ahead:?ahead|behind}, though both win {own:%}."
    WINS = "It wins {own:%} against {other:%}."
    LEVEL = "The search cannot tell it from {rival}: take either."
    UNSURE = "The search is not yet sure that it beats {rival}."
    LEADS = (
        "It wins {same:?a little more often|{own:%} against {other:%}}"
        "{sought:?, with no one cause standing out}."
    )
    NEXT_TURN = "{Who} {does} ({share:%})."


class Compared(Words):
    """The rows that set two plans side by side."""

    WIN = "Chance of winning"
    OWN_WIN = "The same, on your own"
    ANY_OUTBREAK = "Any outbreak"
    OUTBREAKS = "Outbreaks"
    LOSING = "Losing"
    TWO_ROUNDS = "In two rounds"
    CUBES = "Cubes on the board"
    SPARE_TURNS = "Turns to spare in a win"
    SPARE_OUTBREAKS = "Outbreaks to spare in a win"
    LOST_OUTBREAKS = "Of the losses, by outbreaks"
    LOST_CUBES = "Of the losses, out of cubes"
    LOST_CARDS = "Of the losses, out of cards"
    NOT_YET = "The search has not played these plans on yet."
    THIS_TURN = "This turn{unordered:?, before ordering}"
    CITY = "One in {city}"
    TO_THE_END = "To the end, from turn {turn}"
    CURED = "{Color} is cured in turn"
    METHOD = (
        "Means over the same {futures:# future}, played on by the advisor's quick judgement. "
        "A mark shows a difference beyond the sampling error."
    )


class Rival(Words):
    NUMBERED = "plan {number}"
    ANOTHER = "another plan"
    ADVISED = "the advisor's plan"
    YOURS = "your plan"
    OBVIOUS = "the obvious plan"
    TEMPTING = "the tempting plan"


class Idea(Words):
    """The players' own."""

    NO_DECISION = "An idea holds only actions, events and discards, not `{line:text}`."
    NEXT_TURN = "An idea covers one turn, and `{line:text}` is in the next."
    SAME = "Your idea comes to the same as the advisor's plan: {own:%} to win."
    TOO_CLOSE = "Too close to call: your idea wins {own:%}, the advisor's {other:%}."
    BETTER = "Your idea looks better: your idea wins {own:%}, the advisor's {other:%}."
    WORSE = "The advisor's plan is better: your idea wins {own:%}, the advisor's {other:%}."
    ON_YOUR_OWN = "{verdict} On your own from there: {own:%}{same:?| against {other:%}}."


class Ahead(Words):
    """A tip."""

    STOP = (
        "{condition:?{condition}, stop|Stop} before {shuffle:?shuffling|the infection cards}: "
        "{event}{often:?| may be worth playing}{city:?, probably for {city}}."
    )
    IF = "{epidemic:?If this is an Epidemic|If no Epidemic comes}"


def renumbered(fact: Fact, places: Mapping[int, int]) -> Fact:
    """For plans that are shown in other places than the search's. `places` maps old to new."""

    def moved(value: Value) -> Value:
        if isinstance(value, Fact):
            return renumbered(value, places)
        return tuple(map(moved, value)) if type(value) is tuple else value

    if fact.words is not Rival.NUMBERED:
        return replace(fact, values={key: moved(value) for key, value in fact.values.items()})
    new = (new for old, new in places.items() if old + 1 == fact.values["number"])
    return next((Rival.NUMBERED(number=place + 1) for place in new), Rival.ANOTHER())
