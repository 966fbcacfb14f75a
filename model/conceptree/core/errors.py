"""The one exception that bad input, or a missing resource, raises."""


class ConceptreeError(Exception):
    """A failure that the user can act on.

    `code` is stable, for programs. `message` names the cause and, where it can, what to do.
    """

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)  # both, so that it survives pickling between processes
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message
