"""What a mistake teaches: what was needed, what followed, and the advice for each kind."""

from advisor.words import Words


class Needed(Words):
    """What makes a decision a mistake, or an excellent one."""

    TASK = "What was needed: {task}{why:?{why}}."
    BEST = "{others:?Among other differences, the|The} best plan {does}{why:?{why}}."
    NOTHING = "The review cannot name one thing that makes the best plan better."
    SURVIVE = "guard against losing in that very turn"
    INSTEAD = "With the weaker plan, {effect}{figures}."
    FIGURES = "{is_chance:?, against {own:%}}{events:? (if no event is played)}"
    FOUND = "Your plan {does}{why:?{why}}."


class Sequel(Words):
    """What became of a need in the real game."""

    BURST = "In the game, {city} broke out in turn {turn}."
    SPARED = "In the game, {city} did not break out{over:?| in the next two rounds}."
    CURED = "In the game, {color} was {turn:?cured in turn {turn}|never cured}."
    PLAYED = "In the game, {event} was {turn:?played in turn {turn}|not played after that}."
    LOST = "The game was lost in that turn."


class Teach(Words):
    """The title of each kind of mistake, and the advice."""

    CURES = "Missed cures and hand-overs"
    ON_CURES = "before each turn, ask which cards could be brought together for the soonest cure"
    OUTBREAKS = "Cubes left on the board"
    ON_OUTBREAKS = "before each turn, ask where the next cubes can fall, and what that would do"
    CARDS = "Wasted cards"
    ON_CARDS = "before a card is spent, passed on or discarded, ask what you will still need it for"
    EVENTS = "Hoarded events"
    ON_EVENTS = "go through everybody's events before each turn and each infect step"
    POSITION = "Stations and position"
    ON_POSITION = "think of the next round too, and end each turn near the next job"
    ADVICE = "{Advice}."
    EXTENT = "{count:once|{twice:?twice|# times}}, for {points:# point}"


class Habits(Words):
    FLIGHTS = "On your own, you burnt {count:# city card} on flights, {wanted}."
    DISCARDS = "On your own, you discarded {count:# city card} at the hand limit, {wanted}."
    WANTED = "{count:?{count}|none} of a colour still to be cured"
    IDLE_EVENTS = "Never played {events}."
    UNUSED_ACTIONS = "On your own, you left {count:# action} unused."
    SLIPS = "Broke a rule or forgot a step {count:once|# times}."
