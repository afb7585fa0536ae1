"""How the referee says no."""


class Refusal(Exception):
    """An entry that cannot be taken. `str()` is the reason, in a player's words.

    With `can_force`, the entry breaks a rule but could be recorded with `force`. Without it,
    `force` would not help: something is missing from the line, or the table could not hold it.
    """

    def __init__(self, reason: str, can_force: bool = False) -> None:
        super().__init__(reason)
        self.can_force = can_force
