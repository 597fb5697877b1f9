"""What every piece in a battle has."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Piece:
    """Something that a battle holds, stores, undoes and exports under an id of its own."""

    id: int
    name: str
