"""The only randomness in the bot."""

import secrets
from collections.abc import Iterator


def new_seed() -> bytes:
    return secrets.token_bytes(16)


def unseeded(sides: int = 6) -> Iterator[int]:
    """Dice for rolls outside a battle."""
    while True:
        yield secrets.randbelow(sides) + 1
