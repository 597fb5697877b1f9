"""`firecon check`: prices ship files."""

import sys
from collections.abc import Sequence
from pathlib import Path

from bot.display.designs import bill_card
from bot.rules import limits
from bot.rules.refusal import Refusal
from bot.rules.rulings import Rulings
from bot.rules.ships.pricing import bill
from bot.shipyard.files import read_file


def check(paths: Sequence[Path]) -> int:
    """Goes through every file, and gives 1 if any is unreadable or breaks a rule."""
    status = 0
    for path in paths:
        try:
            with path.open("rb") as file:
                recruits = read_file(file.read(limits.FILE_BYTES + 1))
        except (OSError, Refusal) as error:
            print(f"{path}: {getattr(error, 'strerror', error)}", file=sys.stderr)
            status = 1
            continue
        heading = f"== {path}\n" if len(paths) > 1 else ""
        print(heading + bill_card(recruits, Rulings(), whole=True).text(), end="\n\n")
        status |= any(bill(recruit.design, Rulings()).faults for recruit in recruits)
    return status
