"""What the people at a table of phones are told about each other."""

from advisor.words import Words


class Place(Words):
    SEAT = "{who}'s seat"
    TERRORIST = "the Bio-Terrorist's place"
    TABLE = "the whole table"
    WATCHING = "a watcher's place"


class Somebody(Words):
    PLAYER = "{who}"
    TERRORIST = "the Bio-Terrorist"
    TABLE = "the table's screen"
    LAPTOP = "the laptop"
    WATCHER = "a watcher"
    NEW = "a new phone"
    UNKNOWN = "somebody"


class AtTable(Words):
    TOOK = "{Who} has taken {place}{secret:?, and sees its secrets}."
    DISPLACED = "Another phone has taken {place}."
    FREED = "The laptop has freed {place}."
    GUESSED = "{Who} tried an entry that does not fit the hidden cards, and may have learnt of one."
    UNDID = "{Who} took back your entry: {entry:text}."
    REDID = "{Who} brought back your entry: {entry:text}."
    ASK_UNDO = "Undo what {who} entered?"
    ASK_REDO = "Bring back what {who} entered?"
    CODE = "The code for {place} is {code:text}. It works once."
    ASK_CODE = "The code for {place}"
    OWNED = "It belongs to another phone, which shows a code under More."
    NEEDS_TABLE = "The table has to agree to that."
    CROSSES = "This phone has seen another place's secrets, so the table has to agree."
    LAPTOPS_CODE = "Whoever has the laptop can give you a code."
    ASK_SECRET = "Take {place}?"
    SHOWS_SECRETS = "This phone will show its secrets, and the others will be told."
    IS_TAKEN = "Another phone has it now, and will be told."
    AWAITED = "Waiting for {who}"


class Aloud(Words):
    """For the ear, so the city comes first."""

    EPIDEMIC = "Epidemic!"
    OUTBREAKS = "{cities:Outbreak|Outbreaks} in {cities}!"
    ADD = "{City}: {count:# {color} cube}."
    TAKE_OFF = "{City}: take off {count:# {color} cube}."
    CORRECTED = "Correction."
