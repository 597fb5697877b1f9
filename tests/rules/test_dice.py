import hashlib
import hmac
from collections import Counter
from itertools import islice

import pytest

from bot.rules.dice import read_dice, seeded
from bot.rules.refusal import Refusal


def test_dice_are_the_bytes_of_the_hmac_below_252():
    blocks = (hmac.new(b"seed", f"42:{n}".encode(), hashlib.sha256).digest() for n in range(40))
    expected = [byte % 6 + 1 for block in blocks for byte in block if byte < 252]
    assert len(expected) < 40 * 32, "the sample must hold a byte that is thrown away"
    assert list(islice(seeded(b"seed", "42"), len(expected))) == expected


def test_faces_are_even():
    tally = Counter(islice(seeded(b"seed", "1"), 60_000))
    chi_squared = sum((tally[face] - 10_000) ** 2 / 10_000 for face in range(1, 7))
    assert chi_squared < 20.5  # five degrees of freedom, p = 0.001


@pytest.mark.parametrize("typed", ["4 3 6", "4,3,6", " 4, 3,\u00a06 ", "436"])
def test_dice_as_typed(typed):
    assert read_dice(typed) == (4, 3, 6)


@pytest.mark.parametrize("typed", ["7", "4 0", "10", "-1", "3d6", "4.5"])
def test_what_is_no_die_is_refused(typed):
    with pytest.raises(Refusal, match="1 to 6"):
        read_dice(typed)
