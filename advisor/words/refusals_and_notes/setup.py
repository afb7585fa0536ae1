"""What is said about the set-up."""

from advisor.words import Words


class OnSetup(Words):
    NO_GAME = "No game has been started: the first line is `game`."
    TEAM_SIZE = "A team has 2 to 5 players, or as many as `seats=` says."
    NEW_GAME = "A new game with {n:# Epidemic}."
    EDITION = "The edition is 2008 or 2013."
    PRINTING = "On the Brink was printed in 2009 and 2013: `brink=2009` or `brink=2013`."
    TWO_PURPLES = "Mutation and Bio-Terrorist never combine: both use the purple disease."
    NEEDS_BRINK = "That needs On the Brink: add `brink=2009` or `brink=2013`."
    EPIDEMICS = "A game has 3 to 6 Epidemics, or 7 with On the Brink."
    EVENT_COUNT = "This game has {pool} events to choose from, not {event_count}."
    TOO_FEW_EVENTS = "A Bio-Terrorist game needs 6 events or more: use On the Brink's too."
    PILE_COUNT = "Each Epidemic has a pile: give {epidemics} sizes in `piles=`."
    EMPTY_PILE = "A pile holds at least its Epidemic{both:? and its Emergency Event}."
    ROLE_TAKEN = "The {role} is already in play."
    ROLE_NOT_IN_BOX = "The {role} is not in this edition of the game."
    NAME_TAKEN = "The {role} is already called {name:text}."
    SEATED_LATE = "The players are seated before the first city is infected."
    STARTS_WITH = "{Who} starts with {cards}."
    SEATS_IN_THIS_GAME = "The team has at most {most} players in this game."
    SEATS = "The team has at most {most} players."
    MISDEAL = (
        "Two players start with 4 cards each, three with 3, and more with 2.{alone:? One role "
        "alone starts with 5{typed:?, in a game with `seats=1`}.}"
    )
    INCOMPLETE = "The set-up is not complete."
    ALREADY_COMPLETE = "The set-up is complete. In the infect step, the line is `infect CITY`."
    ROWS = "The set-up puts 3, 2 and 1 cubes on three cities each."
    ROW_IS_FULL = "Only three cities start with {n:# cube}."
    ALREADY_INFECTED = "{city} is already infected."
    NO_TEAM = "Seat at least two players first{typed:?, with `player ROLE: CARD ...`}."
    PLAYER_MISSING = "{size} players start with {n} cards each. Is a player missing?"
    TOO_MANY_EVENTS = "This game has {n} events, but {dealt} are dealt."
    WRONG_PILES = (
        "The piles of the `game` line hold {n} cards, but the deck has {m} with its Epidemics."
    )
    COMPLETE = "The set-up is complete. The player deck's piles, top first: {piles:*, }."
    MUTATION_CARDS = "Put both Mutation! cards on the infection discard pile."
    BEGUN = "Play has begun.{typed:? To change whose turn it is, use `set turn ROLE`.}"
    UNANNOUNCED = "{typed:?Type|Choose} ? for a card that is not announced."
    LAST_NAME = (
        "{typed:?Enter keeps {name:text}, from the last game. Type|{name:text} is from the last "
        "game. Write} another name, or {none:text} for none."
    )
