"""How the referee says no."""

from advisor.words import Fact


class Refusal(Exception):
    """An entry that cannot be taken. `fact` is the reason, and `str()` puts it in words.

    With `can_force`, the entry breaks a rule but could be recorded with `force`. Without it,
    `force` would not help: something is missing from the line, or the table could not hold it.
    """

    def __init__(self, fact: Fact, can_force: bool = False) -> None:
        super().__init__(fact)
        self.fact = fact
        self.can_force = can_force
