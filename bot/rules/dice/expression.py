"""Plain dice, such as `3d6+1`, for whatever the bot does not play."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from bot.rules import limits
from bot.rules.names import fold, quote
from bot.rules.refusal import Refusal

_TERM = re.compile(r"([+-]) ?(?:([0-9]{0,9}) ?d([0-9]{1,9})|([0-9]{1,9})) ?")


@dataclass(frozen=True, slots=True)
class Term:
    """One part of a roll: some dice of one size, or a number."""

    sign: int
    sides: int  # 0 for a plain number
    values: tuple[int, ...]


def roll_plain(typed: str, roll: Callable[[int], int]) -> list[Term]:
    """Read an expression, and roll it. `roll` gives one die of so many sides."""
    text = "+" + fold(typed).removeprefix("+")
    found = _TERM.findall(text)
    if _TERM.sub("", text) or not any(sides for _, _, sides, _ in found):
        raise Refusal(f"{quote(typed)} is not a roll of dice.", "dice:3d6+1")
    if sum(int(count or 1) for _, count, sides, _ in found if sides) > limits.DICE:
        raise Refusal(f"A roll has {limits.DICE} dice at most.")
    terms = []
    for sign, count, sides, number in found:
        if sides and not (int(count or 1) and 2 <= int(sides) <= limits.SIDES):
            raise Refusal(f"Roll at least one die, of 2 to {limits.SIDES:,} sides.", "dice:3d6")
        values = [roll(int(sides)) for _ in range(int(count or 1))] if sides else [int(number)]
        terms.append(Term(int(f"{sign}1"), int(sides or 0), tuple(values)))
    return terms
