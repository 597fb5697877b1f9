"""Holds and bays, which only take up mass."""

from collections.abc import Iterator
from types import MappingProxyType

from bot.rules import limits
from bot.rules.rulings import Rulings
from bot.rules.ships.design import Frame, System
from bot.rules.systems.base import Kind, Price

TITLES = {
    (): "Cargo",
    ("passenger",): "Passenger hold",
    ("troop",): "Troop hold",
    ("boat",): "Boat bay",
    ("tender",): "Tender bay",
}
TENDER_POINTS = 3  # a mass


class Hold(Kind):
    """Its class is its mass."""

    name = "cargo"
    title = "Cargo"
    builder_name = "bay"
    builder_fields = ("type", "capacity")
    symbol = "hold"
    sheet_words = ("cargo hold", "cargo bay", "cargo space", "hold")
    variants = MappingProxyType(
        {title.lower(): variant for variant, title in TITLES.items() if variant}
        | {"passenger": ("passenger",), "troop": ("troop",)}
    )
    levels = range(1, limits.MASS + 1)
    repair_priority = 9

    def describe(self, system: System) -> str:
        return f"{TITLES[system.variant]} {system.level}"

    def price(self, system: System, frame: Frame, rulings: Rulings) -> Price:
        points = TENDER_POINTS * system.level if system.variant == ("tender",) else 0
        # An FT2 merchant's limit is on its systems. The rest of it is holds already.
        return 0 if frame.merchant else system.level, points

    def faults(self, count: int, system: System, frame: Frame) -> Iterator[str]:
        if frame.merchant and count * system.level > frame.mass:
            yield f"Hold limit: mass {frame.mass} cannot have {count * system.level} of holds."
