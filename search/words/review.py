"""A review: its lessons, its verdicts and its account of the game."""

from advisor.words import Words


class Better(Words):
    """What makes a decision a mistake."""

    DOES = "The better plan {deed}."
    NEARER = (
        "The better plan {deed}, which leaves {who} "
        "{lacking:?{lacking:# card} from|with the cards for} the {color} cure."
    )
    BRINGS = "brings in {cards}"
    NO_DISCARD = "The better plan does not discard {cards}."
    SAFER = (
        "The better plan cuts this turn's risk of an outbreak in {city} from {old:%} to {new:%}."
    )
    GUARDS = "The better plan does not leave {cities} unguarded with three cubes."
    PLACE = "The better plan leaves {who} in {city}, not {other}."
    CUBES = "The better plan takes other cubes off the board."
    ORDER = "The better plan changes which cities are infected next."
    OTHER = "The better plan makes other use of the team's cards and actions."


class Teach(Words):
    """The title of each kind of mistake, and the advice."""

    CURES = "Missed cures and hand-overs"
    ON_CURES = "Before each turn, ask who is nearest to a cure and which card could reach them."
    OUTBREAKS = "Cities left to burst"
    ON_OUTBREAKS = (
        "Look first at the cities with three cubes, above all those that can be drawn again soon."
    )
    CARDS = "Wasted cards"
    ON_CARDS = "Before a card is spent, passed on or discarded, ask which cure still needs it."
    EVENTS = "Hoarded events"
    ON_EVENTS = (
        "An event costs no action. Go through everybody's before each turn and each infect step."
    )
    POSITION = "Stations and position"
    ON_POSITION = (
        "Think of the next round too: build where the work is, and end the turn near the next job."
    )
    EXTENT = "{count:once|{twice:?twice|# times}}, for {points:?{points:# point}|under 1 point}"


class Habits(Words):
    FLIGHTS = "Burnt {count:# city card} on flights, {wanted}."
    DISCARDS = "Discarded {count:# city card} at the hand limit, {wanted}."
    WANTED = "{count:?{count}|none} of a colour still to be cured"
    IDLE_EVENTS = "Never played {events}."
    UNUSED_ACTIONS = "Left {count:# action} unused."
    SLIPS = "Broke a rule or forgot a step {count:once|# times}."


class Opening(Words):
    """The level, the chance at the start, the play and the luck."""

    OVER = "{result:text} in turn {turn}"
    UNFINISHED = "Unfinished in turn {turn}, at {chance:%} to win on your own"
    NO_LEVEL = "Too few turns were your own to tell your level in this game."
    INTERVAL = "{name:text}{wide:? ({low:text} to {high:text})}"
    LEVEL = (
        "Your level in this game, by your {turns} own turns: {level}. That level "
        "wins about {wins:.0%} of games with four players and five Epidemics. {note:text}"
    )
    START = "{basis}, you started with {own:%} on your own, and {advised:%} following the advice."
    ASKED = "At the {level:text} level, which was asked for"
    USUAL = "At your usual level, {level:text}"
    PICKED = "At the {level:text} level, which you picked"
    SHOWN = "At that level"
    ASSUMED = "At the {level:text} level, which is assumed"
    PLAY = (
        "Your decisions cost {points:?{points:# point} {gain:?less|more} than|about as much as} "
        "{known:?usual|is usual at that level}."
    )
    LUCK = "The cards {gain:?gave|cost} you {points:# point}."
    NO_LUCK = "Good and bad cards came out about even."
    TOTAL = (
        "Together they {gain:?gained|cost} {points:# point} against the advice"
        "{usual:?, where usual play would cost {usual}}."
    )


class Graded(Words):
    AVERAGE = "About as good as the average of what could have come."
    GOOD_LUCK = "Good luck: {points:# point} above the average of what could have come."
    BAD_LUCK = "Bad luck: {points:# point} below the average of what could have come."
    NOT_GRADED = "Not graded.{points:? It {gain:?gave|cost} {points:# point}.}"
    EXCELLENT = (
        "Excellent: {own:%} on your own, against {other:%} for the obvious plan{aside:?{aside}}."
    )
    FLAGGED = "{Grade}: {own:%} on your own, against {other:%}{aside:?{aside}}."
    ASIDE = " ({own:%} against {other:%} following the advice)"
    BEST = "Good: {own:%} on your own."
    GAINED = "Good: {own:%} on your own, against {other:%} for the advisor's plan."
    UNCLEAR = "Unclear: {own:%} on your own, against {other:%}, but the advisor may be wrong."
    GOOD = "{costly:?Playable|Good}: {own:%} on your own, against {other:%} at best."
    TRY = "{own:%} to win on your own{same:?|, against {other:%} at best}."
    TRY_ADVISED = "{own:%} to win following the advice, against {other:%} at best."
    NO_TURN = "no turn to grade"
    ACCURACY = (
        "{figure:.0%}, with {counts:?{counts}|nothing flagged}"
        "{advised:?; {advised} of {turns:# turn} followed the advice}"
    )
    BLUNDERS = "{count:# blunder}"
    MISTAKES = "{count:# mistake}"
    INACCURACIES = "{count:# inaccuracy|# inaccuracies}"
    PRAISED = "{count:# excellent move}"


class Puzzles(Words):
    ACTIONS = "{Who} has {actions:# action}. Find the best plan."
    DISCARD = "{Who} has too many cards. Find the best way down to the limit."
    ORDER = "Find the best order for the {forecast}."
    EVENT = "The infect step is next. Is an event worth it?"
    SKIPPED = "You skipped {count:# puzzle}, which the next drill will bring back."
    NEXT_DUE = "{day:?The next is due on {day:text}.}"
    ANSWER = "{idea} Following the advice from there, it wins {best:%} against {worse:%}."
    LESSON = "{title}. {advice}"


class Stretch(Words):
    """What a moment of the game was, and the rows of the ledger."""

    TITLE = "Turn {turn}: {who:?{who:text}, }{what}{advised:? (following the advice)}"
    ACTIONS = "actions"
    DISCARD = "discard"
    EVENT = "event"
    HELD = "event held"
    ORDER = "order of the cards"
    UNTYPED = "actions not entered"
    CONCESSION = "conceded"
    DRAW = "draw"
    INFECTION = "infection"
    LATE = "event played late"
    LOOK = "cards seen"
    TERRORIST = "Bio-Terrorist"
    FORGOTTEN = "forgotten {step:text} step"
    BROKEN_RULE = "broken rule"
    CORRECTION = "correction"
    ROW = "{What}"
    START = "Starting chance"
    ADVISED = "Following the advice"
    OWN_PLAY = "Play, against usual"
    LUCK = "Luck"
    UNEXPLAINED = "Unexplained"
    END = "{over:?Result|Chance now}"
