"""Why the search gives no answer."""

from advisor.words import Words


class OnSearch(Words):
    TEAM_SIZE = "The advisor looks ahead for teams of 1 to {most}."
    FEW_CARDS = (
        "The advisor cannot look ahead with under {fewest} infection cards "
        "in the deck and its discard pile."
    )
    NOTHING_TO_REVIEW = "There is nothing to review until the set-up is complete."
