"""How the rules say no."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Offer:
    """A next step that a player can take with one press."""

    label: str
    verb: str
    args: tuple[str, ...] = ()


class Refusal(Exception):
    """Why something cannot be done, in plain text for the player, and a line to type instead."""

    def __init__(self, message: str, example: str = "", offers: tuple[Offer, ...] = ()) -> None:
        super().__init__(message)
        self.message = message
        self.example = example
        self.offers = offers


class Ambiguous(Refusal):
    """What was typed fits more than one thing."""


class Unknown(Refusal):
    """What was typed fits nothing."""
