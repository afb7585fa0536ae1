"""What is said about the set-up."""

from advisor.words import Words


class OnSetup(Words):
    NO_GAME = "No game has been started: the first line is `game`."
    TEAM_SIZE = "A team has 2 to 5 players."
