"""What can go wrong, besides the `ValueError` of an option or a position that cannot be read."""


class IllegalAction(ValueError):
    """An action that the rules refuse, by the clause of the rules page that `clause` names."""

    def __init__(self, message: str, clause: str) -> None:
        super().__init__(message, clause)
        self.clause = clause

    def __str__(self) -> str:
        return str(self.args[0])


class CommandError(RuntimeError):
    """A run or a study that was refused, or that failed."""
