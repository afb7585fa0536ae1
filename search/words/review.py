"""A review: its story, its verdicts and its account of the game."""

from advisor.words import Words


class Tale(Words):
    """The story that a table reads aloud."""

    WON = (
        "You won in turn {turn}, with {outbreaks:?{outbreaks:# outbreak}|no outbreak} and "
        "{cards:?{cards:# card}|no card} left in the deck."
    )
    LOST_OUTBREAKS = "You lost to the eighth outbreak in turn {turn}, with {cures}."
    LOST_CUBES = (
        "You lost in turn {turn}, when the {color:?{color} cubes|cubes of one colour} ran out, "
        "with {cures}."
    )
    LOST_CARDS = "You lost in turn {turn}, when the player cards ran out, with {cures}."
    CONCEDED = "You gave up in turn {turn}, with {cures}."
    UNFINISHED = "The game is in turn {turn}, at a chance of {win:%}, with {cures}."
    CURES = "{found:?{left:?{left} still to be cured|only purple left to beat}|no cure found}"
    MOMENT = "In turn {turn}, {fall}."
    FALL = (
        "{cause} {gain:?lifted|took} your chance from {old:%} to {new:%}"
        "{task:?, when {firm:?the team needed|it was better} to {task}}"
    )
    LAST_CHANCE = "In turn {turn}, {fall}{later:?, and it never got back to {old:%}}."
    NOT_THROWN = (
        "Your chance was still {win:%} in turn {turn}, and "
        "{late:?the next slip came only when it was under {alive:%}|no slip came after that}."
    )
    FOUND = "In turn {turn}, {who} found how to {task}, which tables of your level often miss."
    BEGAN = "You began with a chance of {win:%}."
    STEADY = "It was never in much doubt, for your chance at its lowest was {win:%}."
    LOWEST = "Your chance was at its lowest in turn {turn}, at {win:%}."
    CURED = "The {turns:cure came in turn|cures came in turns} {turns}."
    LUCK = "Over the whole game, the cards were {gain:?kind|unkind}{mixed:? when it counted}."
    NO_LUCK = "Over the whole game, the cards made little difference."
    TO_DO = "The one thing to do differently: {advice}."
    NO_MISTAKE = (
        "None of your own decisions was a mistake{points:?, but small losses added up to "
        "{points:# point}}."
    )


class Cause(Words):
    """What moved the chance."""

    ACTIONS = "{who}'s actions"
    DISCARD = "{who}'s choice at the hand limit"
    EVENT = "the way that an event was played"
    HELD = "holding an event back"
    ORDER = "the order given to the cards"
    UNTYPED = "a turn with no actions entered"
    CONCESSION = "giving up"
    DRAW = (
        "{epidemics:?{epidemics:an Epidemic|# Epidemics}{gain:? that could have been worse}"
        "|{who}'s draw}{outbreaks}"
    )
    QUIET_DRAW = "{who}'s draw of {cards}{spared:?, with no Epidemic,}"
    INFECTION = "the infection of {cities}{outbreaks}"
    OUTBREAKS = "{count:?, {gain:?despite|with} {count:an outbreak|# outbreaks},}"
    LATE = "an event played late"
    LOOK = "the cards that were seen"
    TERRORIST = "the Bio-Terrorist's turn{outbreaks}"
    REPAIR = "a {what}"


class Opening(Words):
    """The headline, the level and the scale."""

    OVER = "{result:text} in turn {turn}"
    UNFINISHED = "Unfinished in turn {turn}"
    NO_LEVEL = "Too few turns were your own to tell your level in this game."
    INTERVAL = "{name:text}{wide:? ({low:text} to {high:text})}"
    LEVEL = (
        "Your level in this game, by your {turns} own turns: {level}. Unlike accuracy, it counts "
        "a slip in full when the game is all but decided."
    )
    START = (
        "{basis}, you started with {own:%} on your own, and {advised:%} following the advice. "
        "{note:text}"
    )
    ASKED = "At the {level:text} level, which was asked for"
    USUAL = "At your usual level, {level:text}"
    PICKED = "At the {level:text} level, which you picked"
    SHOWN = "At that level"
    ASSUMED = "At the {level:text} level, which is assumed"
    SCALE = (
        "A chance here is that of winning if you follow the advice from then on. A point is 1% of "
        "an even game, and near 0% or 100% each percent counts for up to four."
    )
    WON_BACK = "Decisions can cost more than there was at the start, because some is won back."


class Graded(Words):
    MOVE = "{same:?The chance stays at {new:%}|The chance goes from {old:%} to {new:%}}."
    AVERAGE = "Average cards. {move}"
    LUCK = "{gain:?Good|Bad} luck{colon} {points:# point} {gain:?above|below} the average. {move}"
    NO_CARDS = "Too few cards are left to draw. {move}"
    NOT_GRADED = "Not graded. {move}"
    EXCELLENT = (
        "Excellent{colon} it saves {points:# point} over the best plan without its idea. {move}"
    )
    BEST = "Good{colon} it gives nothing up. {move}"
    COST = (
        "{Grade}{colon} it costs {points:# point}{unclear:?, within the review's own error}. {move}"
    )
    UNEXPLAINED = "The review cannot explain why it was {old:%} a moment ago."
    TRY = "{points:?It costs {points:# point}|It is as good as the best plan}."
    NO_TURN = "no turn to grade"
    ACCURACY = (
        "{figure:.0%}, with {counts:?{counts}|nothing flagged}"
        "{advised:?; the actions in {advised} of {turns:# turn} followed the advice}"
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
    SOLVED = "Solved{hinted:?, with a hint}. {cost}"
    NOT_YET = "Not yet. {cost}"
    TRY_FAILS = "Your try does not {task}."
    BEST = "The advisor's plan"
    WORSE = "{own:?In the game|Tempting}, costing {points:# point}"
    STANDING = "{tried:?{solved} of {tried} solved · }{due} due · {new} new"
    LESSON = "{title}: {advice}."


class Stretch(Words):
    """What a moment of the game was, and the rows of the ledger."""

    TITLE = "Turn {turn}: {who:?{who:text}, }{what}{advised:? (following the advice)}"
    ACTIONS = "actions"
    DISCARD = "hand limit"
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
    ADVISED = "Turns from the advice"
    OWN_PLAY = "Your own decisions"
    LUCK = "Luck"
    UNEXPLAINED = "Unexplained"
    END = "{over:?Result|Chance now}"
