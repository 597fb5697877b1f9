"""How the rules say no."""

from typing import Any


class Refusal(Exception):
    """Why something cannot be done, in plain text for the player.

    `example` is a command to type instead if it starts with a slash, and otherwise shows how to
    write an option.
    """

    def __init__(self, message: str, example: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.example = example

    @property
    def cause(self) -> str:
        """The message's first sentence, without the advice that follows it."""
        return self.message.partition(". ")[0].rstrip(".")

    def __reduce__(self) -> tuple[Any, ...]:
        # By default pickle would call a subclass's __init__ with the message alone.
        return type(self).__new__, (type(self), self.message), self.__dict__


class Ambiguous(Refusal):
    """What was typed fits more than one thing."""


class Unknown(Refusal):
    """What was typed fits nothing."""
