"""What the coach says: the stakes, what a turn needs and why, a plan's price, and the hints."""

from advisor.words import Words


class AtStake(Words):
    FREE = "Free turn: any sensible plan will do"
    EASY = "Easy to get right"
    WIN = "You can win this turn"
    NO_WIN = "No win is in sight"
    MATTERS = "This turn matters"
    CRITICAL = "Critical turn"
    POINTS = (
        "On their own, {level:text} players are expected to lose "
        "{points:?about {points:# point}|under a point} of their chance to win here."
    )


class Task(Words):
    """A goal, as an order or, with `does`, as what a plan does."""

    WIN = "win{does:?s} now"
    CURE = "cure{does:?s} {color}"
    ERADICATE = "eradicate{does:?s} {color}"
    CAPTURE = "capture{does:?s} the Bio-Terrorist"
    GET = "get{does:?s} {cards:?{cards}|{count:a {color} card|# {color} cards}} to {who}"
    KEEP = "keep{does:?s} {who}'s {count:{color} card|# {color} cards}"
    KEEP_CARD = "keeps {card}"
    TREAT = "{clears:?clear|treat}{does:?s} {color:?{color} in }{cities:or}"
    TREAT_ALL = "{also:?also }treats {cities}"
    CLEAR = (
        "take{does:?s} {least:?at least }{count:# {cities:?|{color} }cube} "
        "off {cities:?{cities}|the board}"
    )
    GUARD = "{who:?post{does:?s} {who} in or next to|protect{does:?s}} {city}"
    GUARD_ON = "keep{does:?s} {who} in or next to {city}"
    DELAY = "keep{does:?s} {city} out of the next infect step"
    BUILD = "build{does:?s} {cities:?in {cities}|a station}"
    PLAY = "play{does:?s} {event}"
    HOLD = "keep{does:?s} {event} for later"
    RETRIEVE = "retrieve{does:?s} {event}"
    GO = "{who:?place{does:?s} {who}|end{does:?s}} {where}"
    EITHER = "{tasks:or}"
    BOTH = "{tasks}"


class Where(Words):
    CITY = "in {city}"
    NEAR = "in or next to {city}"
    STATION = "at a station"


class Because(Words):
    """What a goal is good for. It follows the task in the same sentence."""

    CURED = ", because {color} is cured"
    LONE = ": {who} has no other {color} card"
    ENOUGH = ": {who} has enough for {color} without it"
    NEARER = ": {who} is nearer to the {color} cure"
    PLENTY = ": {obtainable} {color} cards can still be had"
    SHIELDED = ", where no cube can be placed"
    CALM = ", where a cube causes no outbreak"
    LAST_CURE = ", by curing {colors}"
    LEAVES = ", which leaves {colors}"
    ERADICATED = ", so that its infection cards do nothing"
    CAPTURED = ", who then loses every card"
    HOLDS = ", who then has {lacks:?{held} of the|all} {needed} cards for {color}{samples}"
    FREES = ", which makes room in {who}'s hand"
    TOWARD = ": the cure needs {needed}{samples}"
    SAMPLES = "{counted:?, given three samples}"
    SCARCE = ": only {obtainable} can still be had"
    CUBES = "{city:?: {city}|, which} has {cubes:# {color:?{color} }cube}{draw:?{draw}}"
    DONE_BY = "{danger}; {event:?{event} does it|{who} does it without an action}"
    SAMPLED = "{danger}; a cube becomes a sample for the cure"
    MAY_BE_DRAWN = " and {sure:?will|may} be drawn this turn"
    COMES_BACK = " and comes back with the next Epidemic"
    NEXT_TO_FULL = " and lies next to the 3 in {city}"
    SUPPLY = ": the {color} supply {left:?is down to {left:# cube}|is empty}"
    LAST_PURPLE = ": the win needs the last purple cubes gone"
    REACHES = ", which brings {count:# more city|# more cities} near a station"
    FIRST_STATION = ", the first station among the {color} cities, for cures and shuttles"
    BY_SHUTTLE = ", to bring the {cubes} cubes {inside:?there|in {city}} within reach by shuttle"
    SHUTTLES = ", for shuttle flights"
    SHUTTLE_NOW = ", for the {shuttle:?shuttle|flight} {leaves:?to {city}|there}"
    CURE_NOW = ", to cure {color} there"
    BESIDE = ", {inside:?with its|next to the} {cubes:# cube}{inside:?| in {city}}"
    AT_STATION = ", ready to cure {color}"
    CAN_PASS = ", where {giver} can pass {card} to {receiver}"
    SHIELDS = ", to shield {cities}"
    IN_TOUCH = ", {together:?with|one drive from} {who}"
    SHUTTLE = ", which has a station"
    BEACON = ", so that {who} can be dispatched there"
    TOWARD_CUBES = ", on the way to the {cubes:# cube} in {city}"
    AGAIN = ", which can then be played again"
    MAKES_ROOM = ", so that no card need be discarded"
    NOW = "{does}; {now}"
    THREAT = "without it {city} could break out this turn"
    FRESH_CARDS = "each new city drawn now would come back with the Epidemics"
    TAKEN_BACK = "{who} can take the card back"
    HAND_FULL = "the draw would overfill {who}'s hand"
    AIRLIFT = ", which takes {who} to {city}{work:?{work}| for free}"
    TO_TREAT = " to treat it"
    TO_SHARE = " for the hand-over"
    TO_CURE = " for the cure"
    GRANT = ", {use:?which builds|for a free station} in {city}{use:?{use}}"
    QUIET_NIGHT = ", which skips the next infect step"
    FORECAST = ", to put the next infection cards in order"
    RESILIENT = ", so that {city} is never drawn again"
    BORROWED_TIME = ", for two more actions"
    RETURNS = ", which gets the {city} card back for {who}"
    ORDERS = ", to move {who} as well"
    TRAVEL_BAN = ", so that only one city is infected in each turn of this round"
    REMOVES = ", which takes cubes off {cities}"
    HOSPITAL = ", to remove a cube with each drive"
    NEW_ROLE = ", to make {who} the {role}{knack:?, who {knack}}"


class Knack(Words):
    """What a new role is taken for."""

    STORE_EVENT = "can take a spent event back"
    MOVE_OTHERS = "can move any pawn"
    TREAT_ALL = "treats all cubes at once"
    BUILD_FREE = "builds without a card"
    QUARANTINE = "shields the cities around"
    GIVE_ANY_CARD = "can pass any city card"
    CHEAP_CURE = "cures with one card fewer"
    ARCHIVE = "can take a city card back"
    CONTAIN = "removes cubes by entering"
    CONSULT = "can take any city card"
    SAMPLE = "cures with samples"
    FIFTH_ACTION = "has one more action"
    KEEP_FLIGHT_CARD = "keeps the card of a direct flight"
    TREAT_NEXT_DOOR = "treats next door"
    LIAISE = "passes cards from afar"
    JUMP = "moves three cities at once"
    PAIRED_CURE = "can cure with other colours"
    QUARANTINE_AFAR = "quarantines from afar"
    RUSH = "can rush to any station"
    MIXED_CURE = "cures with a card of each colour"
    TREAT_BY_CARD = "treats from afar"


class SoThat(Words):
    """A purpose. It follows the task in the same sentence."""

    CURES = "{lead} cure {color}{there:? there} {when}"
    WINS = "{lead} win{there:? there} {when}"
    WHO_CAN = (
        "{same:?, who|, so that {who}}{short:? with {short:one more card|# more cards}} can"
        "{same:? then}{sure:?| probably}"
    )
    NEAR_STATION = "{card:?, with its card in hand|, within reach of a station}{rest}"
    TAKES = "{place}, to get {card:?the {card} card|cards} from {who} {when}, for the {color} cure"
    GIVES = "{place}, to pass {card:?the {card} card|cards} to {who} {when}, for the {color} cure"
    PLACE = "{such:?, within reach of {such}}{near:?, next to {near}}"
    TREATS = ", ready to treat the {cubes:# cube} {here:?there|in {city}} next"
    SHUTTLES = ", so that {who} can {sure:?|probably }take a shuttle and {deed} {when}"


class Then(Words):
    """What a shuttle flight is for."""

    CURE = "cure {color}"
    SHARE = "share {card}"
    TREAT = "treat {city}"


class Otherwise(Words):
    """What follows from the best plan that leaves a need out. `other` is its figure."""

    LOSS_NOW = "the risk of losing this turn is {other:%}"
    CITY_OUTBREAK_NOW = "{named:?its|{subject}'s} outbreak risk this turn is {other:%}"
    OUTBREAK_NOW = "this turn's outbreak risk is {other:%}"
    OUTBREAKS_NOW = "more outbreaks are expected this turn"
    CITY_OUTBREAK = "{subject} breaks out more often in the next two rounds"
    OUTBREAKS = "the next two rounds bring more outbreaks"
    CUBES = "more cubes are left after two rounds"
    CURE_TURN = "{subject} is cured about {gap:a turn|# turns} later"
    WIN_TURN = "the win comes about {gap:a turn|# turns} later"
    LOST_OUTBREAKS = "more games are lost to outbreaks"
    LOST_CUBES = "more games are lost to running out of cubes"
    LOST_CARDS = "more games are lost to running out of cards"


class Left(Words):
    """Why a plan leaves a full city. It follows that city's risk in the same sentence."""

    LATER = ", and {who} {sure:?will|can} treat it {when}"
    FAR = "; the city is {actions} actions away without a card"


class Beside(Words):
    """On a plan that a table would be tempted by."""

    AS_GOOD = "about as good"
    NEARLY = "a little weaker"
    MAY_BE_WEAKER = "probably weaker"
    WEAKER = "weaker"
    REPLY = "; a plan that {cure:?cures now|keeps it} {flaw:?{flaw}|is {verdict}}"
    FAILS = "does not {task}"
    TOO_SOON = "uses up a card that a worse moment may need"
    SPENDS = "spends {cards}"
    RISKS = "runs more risk of an outbreak in this turn"
    FEWER_CUBES = "removes fewer cubes"


class Says(Words):
    """Whole sentences."""

    NEED = "{Task}{why:?{why}}."
    OTHERWISE = "; otherwise {effect}"
    DEED = "{first:?The plan|It} {task}{why:?{why}}."
    BEST_PLAN = "The best plan {task}{why:?{why}}."
    FAILS = "It does not {task}."
    COST = (
        "The best plan that does not {task} is {points:?about {points:# point}|a little} worse"
        "{points:? {own:?on your own|with advice}}"
        "{effect:?, and then {effect}}."
    )
    AS_GOOD = "It is as good as the best plan, so take the one you like."
    NEARLY = "It is nearly as good as the best plan."
    MAY_BE_WEAKER = "It is probably weaker than the best plan."
    WEAKER = "It is weaker than the best plan."
    SPARE = "With actions to spare, {first:?the plan|it} {task}{why:?{why}}."
    INSTEAD = "A plan that {does} instead is {verdict}{flaw:?: it {flaw}}."
    CAN_WAIT = (
        "{city} can wait: its outbreak risk this turn is {chance:?{chance:%}|nil}{left:?{left}}."
    )
    NOT_DUE = "{city} can wait: its card cannot come up this turn."
    WAITS_FOR = "{city} can wait: {who} {sure:?will|can} treat it {when}."
    LEFT = "{city} keeps its 3 cubes, at an outbreak risk of {chance:%} this turn{left:?{left}}."
    PASSES = "The plan passes, for nothing more within reach is worth an action."
    RACE = "The team can win {when} without a new card."
    SPARES = (
        "{first:?At the hand limit, the team can best|It can also} spare {cards}{why:?{why}}"
        "{tickets:?, and {tickets} can still pay for a flight or a station}."
    )
    DRAWS_FIRST = "This order puts {cards} first{why:?{why}}."
    NO_CHOICE = "There is nothing to decide until the next card is turned."
    WAITS = "Keep {events:{events}|the events} for a better moment."
    STAYS = "Nothing within reach is worth an action."
    UNANNOUNCED = (
        "Some of {who}'s cards are not announced. Name them"
        "{typed:? with `tell {role:text}: CARD ...`} to have them weighed."
    )


class Price(Words):
    LOSS = "The risk of losing this turn is {chance:%}{unless:? if no event is played}."
    OUT_OF_CARDS = "The player cards run out after this turn, and the game is lost."
    OUTBREAK = "The price: {city}'s outbreak risk is {chance:%}."
    AFFORDED = (
        "{city}'s outbreak risk is {chance:%}, which the team can afford with "
        "{outbreaks:?only {outbreaks:# outbreak}|no outbreak} so far{left:?{left}}."
    )
    GUARDED = "{city}'s outbreak risk is {chance:%}, unless {events:or} is played."
    UNAVOIDABLE = "{city}'s outbreak risk is {chance:%}{searched:?, but no plan is much safer}."
    CURE_WAITS = "The price: the {colors} cure has to wait{reply:?{reply}}."
    CARD = "The price: it gives up {card}, though {who} is one short of {color}{reply:?{reply}}."
    SCARCE = (
        "The price: it gives up {card}, and {color} then has {spare:?one card|none} to spare"
        "{reply:?{reply}}."
    )


class Hint(Words):
    CUBES = "Look at the {color} cubes."
    CARDS = "Look at the {color:?{color} }cards in your hands."
    EVENTS = "Look at your events."
    STATIONS = "Look at where the stations are."
    PAWNS = "Think about where the pawns should stand for the coming turns."
    TERRORIST = "Look for the Bio-Terrorist."
    MEANS = "{Who} can do it {means:?with {means}|{moves:?by driving|without moving}}."
    SPENDS = "{Who} can do without {what}."
    NOTHING_SPENT = "The best plan spends no card at all."
    A_CARD = "a {color} card"


class Means(Words):
    DIRECT = "a direct flight"
    CHARTER = "a charter flight"
    SHUTTLE = "a shuttle flight"
    POWER = "the role's own power"
    STATION = "a new station"
    HAND_OVER = "a hand-over"


class Afterwards(Words):
    """Of the table's own moves, while they can still be taken back."""

    COSTLY = "Coach: that is costly.{does:? The better plan {does}{why:?{why}}.}"
    COMPARED = "Coach: {verdict}"


class Ask(Words):
    """With closed hands."""

    TITLE = "ask {who:?{who}|about the order}"
    FOR_CARD = "Ask {who} for a {color} card."
    FOR_EVENT = "Ask {who} whether an event can help."
    FOR_REST = "Ask {who}, whose cards the plan needs next."
    FOR_ORDER = "Ask the player who has seen the cards."
