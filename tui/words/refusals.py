"""Why a front end says no to something that breaks no rule of the game."""

from advisor.words import Words


class OnCommands(Words):
    NOT_NOW = "`{word:text}` does not apply now."
    NOTHING_REFUSED = "Nothing has been refused that could be recorded all the same."
    NOTHING_HIDDEN = "Nothing is hidden."
    NO_ANSWER = "The advisor has no answer."
    NO_ADVICE = (
        "There is no advice to ask for now. The level of help is in the settings{typed:? (F2)}."
    )
    JUST_CHANGED = "The advice changed just as you pressed Enter. Look at it, and press again."
    UNSEEN_CARDS = "An idea can use only the cards that you can see."
    NOT_PRACTICE = "The advisor turns the cards only in a practice game."
    NOT_OFFERED = "That is not on offer now."
    INCOMPLETE = "That line is not complete."
    SECOND_GAME = "That would wipe this game out. Change the history's first line."


class OnConsole(Words):
    NO_MORE_HINTS = "There are no more hints. `advise` gives the plan."
    NOT_ADVISED = "There is no advice to explain. `advise` gives it."
    HELP_SET = "The level of help is now {level:text}."
    PLAN_WAS = "The advisor's plan was: {lines:text}"
    HIDDEN = "That would give away what is hidden. Type reveal first."
    NO_PLAN = "There is no such plan to enter. `advise` gives the plans."
    BEGUN = "A game has begun here. Start the console without it to practise."
    NOT_DECK_ONLY = "Here `catch-up` is for a deck-only game. In a full one, use `set` lines."


class OnHistory(Words):
    OVERTAKEN = "A phone has just changed the game, so choose the entry again."
    NOT_YOURS = "You cannot see that entry's cards, so it is not yours to change."
    NOTHING_CHOSEN = "Nothing was chosen, so nothing is changed."
    TERRORISTS_MOVE = "That is the Bio-Terrorist's move, which only that phone can take back."
    MOVES_CARDS = "That could show a closed hand to another phone, so do it on the laptop."
    ONLY_SETUP = "Only the set-up is left. Change its lines in the history instead."


class OnOwnDecks(Words):
    EMPTY = "The infection deck is empty."
    CARD_EXISTS = "There is a card called {name:text} already."
    DECK_EXISTS = "Another deck is called {name:text}."
    USE_OR_RENAME = "{exists} Choose another name, or play with that one by `deck use`."
    UNREADABLE = "The deck {name:text} cannot be read. {damage:text}"
    UNKNOWN = (
        "No deck is called {name:text}. {kept:?The kept decks are: {kept}|`deck name` keeps one}."
    )


class OnPhones(Words):
    CANNOT_LISTEN = "Could not listen on {host:text}: {cause:text}."
    LOCKED_OUT = "The table is locked. Ask whoever has the laptop to unlock it."
    LOCKED_IN = "The table is locked, so everybody keeps their place."
    LOCKED_GAME = "The table is locked, so this game goes on until it ends."
    WRONG_CODE = "That is not the code. Each code works once, so ask for a new one if need be."
    NO_SECRET = "To join the table, scan the code on the laptop, or type its whole address."
    OTHER_ADDRESS = "Use the address that the laptop shows."
    FULL = "The table is full. Ask whoever has the laptop to free a place."
    THEIR_CARD = "{Who} enters that, on their own phone."
    TERRORISTS_LINE = "The Bio-Terrorist's own phone enters that."
    NO_GAME = "No game is open."
    SECOND_GAME = "That would wipe this game out. Use “Another game” instead."
    NAME_MOVES = "Name each move here, as in: drive CITY."
    MOVED_ON = (
        "The game had already moved on, so your tap changed nothing."
        "{last:? The last entry is: {last:text}.}"
    )


class OnStudy(Words):
    """The review and the drills."""

    NOTHING_PLAYED = "Nothing has been played yet."
    NONE_FLAGGED = "No decision was flagged in this game."
    NO_DECISION = "Only a decision can be retried. N goes to the next mistake."
    GAME_OVER = "The game is over here. Step back to play on."
    ONLY_DECISIONS = "A try holds only actions, events and discards."
    NO_PUZZLE = "No puzzle is due."
