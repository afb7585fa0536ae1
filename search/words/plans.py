"""A plan's title, and how one plan compares with another."""

from advisor.words import Words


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

    CURES = "cures {what}"
    SHARES = "shares {what}"
    BUILDS = "builds in {what}"
    TREATS = "treats {what}"
    ENDS = "ends {what:?in {what}|there}"


class Compared(Words):
    """The rows that set two plans side by side."""

    WIN = "To win with advice"
    OWN_WIN = "To win on your own"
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
    NEXT_TURN = "{Who} {usual:?probably|perhaps} {does}."
    TO_THE_END = "To the end, from turn {turn}"
    CURED = "{Color} is cured in turn"
    METHOD = (
        "Means over the same {futures:# future}, played on by the advisor's quick judgement. "
        "A mark shows a difference beyond the sampling error."
    )


class Chance(Words):
    """The label of the one chance that a screen shows."""

    ADVISED = "to win with advice"
    OWN = "to win on your own"


class Mark(Words):
    """Beside a plan."""

    BETTER = "better!"
    IDEA = "our idea"
    BEGUN = "begun"
    AS_GOOD = "as good"


class Idea(Words):
    """The players' own."""

    NO_DECISION = "An idea holds only actions, events and discards, not `{line:text}`."
    NEXT_TURN = "An idea covers one turn, and `{line:text}` is in the next."
    SAME = "That is the advisor's plan too."
    AS_GOOD = "Your plan is as good as the advisor's."
    NEARLY = "Your plan is nearly as good as the advisor's."
    TOO_CLOSE = "The two plans are too close to call."
    BETTER = "Your plan looks better than the advisor's."
    WORSE = "The advisor's plan is better{does:?: it {does}{why:?{why}}}."


class Ahead(Words):
    """A tip."""

    STOP = (
        "{condition:?{condition}, stop|Stop} before {shuffle:?shuffling|the infection cards}: "
        "{event} {often:?should help|may be worth playing}{city:?, probably for {city}}."
    )
    IF = "{epidemic:?If the draw brings an Epidemic|If no Epidemic comes}"
