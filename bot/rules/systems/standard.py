"""The systems that are not weapons and store no energy."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import ceil

from bot.rules.rulings import Rulings
from bot.rules.ships.design import Edition, Frame, System
from bot.rules.systems.base import Kind, Price, share

FT2_DRIVE_RATES = {
    "escort": Fraction(1, 4),
    "cruiser": Fraction(1, 2),
    "capital": Fraction(1),
    "supership": Fraction(2),
}


class Drive(Kind):
    """The main drive, whose class is its thrust."""

    name = "drive"
    title = "Drive"
    builder_name = symbol = "drive"
    repair_priority = 1

    def describe(self, system: System) -> str:
        return f"Thrust {system.level}"

    def price(self, system: System, frame: Frame, rulings: Rulings) -> Price:
        if frame.edition == "FT2":
            return 0, ceil(frame.mass * system.level * FT2_DRIVE_RATES[frame.size_by_mass])
        mass = share(frame, 5 * system.level)
        return mass, (3 if frame.advanced else 2) * mass

    def faults(self, count: int, system: System, frame: Frame) -> Iterator[str]:
        if frame.edition == "FT2" and system.level > 8:
            yield f"Thrust limit: an FT2 ship has thrust 8 at most, not {system.level}."

    def sturdy(self, system: System) -> bool:
        return system.level > 1


def thrust(drive: System) -> int:
    """What the drive can give: half when it is damaged."""
    return {"ok": drive.level, "damaged": drive.level // 2}.get(drive.state, 0)


class Ftl(Kind):
    """The faster-than-light drive."""

    name = "ftl"
    title = "FTL"
    builder_name = symbol = "ftl"
    aliases = ("ftl drive",)

    def price(self, system: System, frame: Frame, rulings: Rulings) -> Price:
        if frame.edition == "FT2":
            return 0, frame.mass
        return share(frame, 10), 2 * share(frame, 10)

    def faults(self, count: int, system: System, frame: Frame) -> Iterator[str]:
        if count > 1:
            yield f"FTL limit: a ship has one FTL drive, not {count}."


class FireControl(Kind):
    """Each lets the ship fire at one target a turn."""

    name = "firecon"
    title = "Fire control"
    builder_name = "fireControl"
    symbol = "eye"
    aliases = ("fire con", "fc", "fcs")

    def comes_free(self, frame: Frame, systems: Sequence[System]) -> list[System]:
        return [System(self.name, free=True)] * frame.free_firecons

    def price(self, system: System, frame: Frame, rulings: Rulings) -> Price:
        return (3, 10) if frame.edition == "FT2" else (1, 4)


class Screen(Kind):
    """Each level is a system of its own, and takes its own checks."""

    name = "screen"
    title = "Screen"
    builder_name = symbol = "screen"
    repair_priority = 4
    aliases = ("shield",)

    def price_of(self, count: int, system: System, frame: Frame, rulings: Rulings) -> Price:
        if frame.edition == "FT2":
            return 3 * count, 25 * count
        mass = share(frame, 5 * count, least=3 * count)
        return mass, 3 * mass

    def faults(self, count: int, system: System, frame: Frame) -> Iterator[str]:
        most = 3 if frame.edition == "FT2" else 2
        if count > most:
            yield f"Screen limit: an {frame.edition} ship has screens {most} at most, not {count}."


class Defence(Kind):
    """Point defence is carried, priced and checked, but has nothing to shoot at yet."""

    symbol = "defence"

    def __init__(self, name: str, edition: Edition, mass: int, points: int, twin: str = "") -> None:
        self.name, self.title, self.editions, self.twin = name, name.upper(), (edition,), twin
        self.builder_name = name if edition == "FB" else ""
        self._price = mass, points

    def price(self, system: System, frame: Frame, rulings: Rulings) -> Price:
        return self._price


class Other(Kind):
    """Anything that the bot does not play: it takes checks, and nothing more."""

    name = "other"
    title = "Other"

    def describe(self, system: System) -> str:
        return system.label

    def price(self, system: System, frame: Frame, rulings: Rulings) -> None:
        return None
