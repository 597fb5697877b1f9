"""`firecon check`: prices ship files, and checks scenario files."""

import sys
from collections.abc import Sequence
from pathlib import Path

from bot.display.card import Card
from bot.display.designs import bill_card
from bot.display.scenario import scenario_card
from bot.rules import limits
from bot.rules.refusal import Refusal
from bot.rules.rulings import Rulings
from bot.rules.ships.pricing import bill
from bot.shipyard.files import read_file
from bot.shipyard.scenario_file import read_scenario


def check(paths: Sequence[Path]) -> int:
    """Goes through every file, and gives 1 if any is unreadable or breaks a rule."""
    status = 0
    for path in paths:
        try:
            with path.open("rb") as file:
                data = file.read(limits.FILE_BYTES + 1)
            card, is_legal = _scenario(data) if path.suffix.lower() == ".toml" else _ships(data)
        except (OSError, Refusal) as error:
            print(f"{path}: {getattr(error, 'strerror', error)}", file=sys.stderr)
            status = 1
            continue
        heading = f"== {path}\n" if len(paths) > 1 else ""
        print(heading + card.text(), end="\n\n")
        status |= not is_legal
    return status


def _ships(data: bytes) -> tuple[Card, bool]:
    recruits = read_file(data)
    is_legal = not any(bill(recruit.design, Rulings()).faults for recruit in recruits)
    return bill_card(recruits, Rulings(), whole=True), is_legal


def _scenario(data: bytes) -> tuple[Card, bool]:
    return scenario_card(*read_scenario(data)), True
