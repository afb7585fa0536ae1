"""What is said about an edit of the past."""

from advisor.words import Words


class Past(Words):
    OTHER_TURN = "This was in {owner}'s turn, and here it is {other}'s."
    OTHER_HOLDER = "This was {owner}'s card, and here it would be {other}'s."
    NO_PLAYER = "This names {who}, who is not at the table here."
    ROLE_TAKEN = "Another player has the {role}. Change that player's role first."
    NOTHING_TO_REASSIGN = "Entry {number} does not wait to be given to another player."
    DRIFT = (
        "Today's rules lead to another position than the one that was saved. The saved one is kept."
    )
    NOTHING_TO_UNDO = "There is nothing to undo."
    NOTHING_TO_REDO = "There is nothing to redo."
    NO_ENTRY = "There is no entry {number}."
    SECOND_GAME = "A game has one `game` line. Change the first entry instead."
    OTHER_KIND = "An edit cannot turn a deck-only game into a full one, or back."
    TOO_LONG = "A game can have at most {most:,} entries."
