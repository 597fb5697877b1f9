"""Turns what a captain typed into a checked aim: the range, the arc and the defences."""

from dataclasses import dataclass

from bot.rules import limits
from bot.rules.arcs import FORE, read_arc, written
from bot.rules.battle import Battle
from bot.rules.catalogue import find_system, spinal_fired
from bot.rules.geometry import arcs_toward, range_between
from bot.rules.kinds import Aim
from bot.rules.names import clean_name, without_detail
from bot.rules.pricing import figure
from bot.rules.refusal import Refusal
from bot.rules.ship import Ship


@dataclass(frozen=True, slots=True)
class Attack:
    """A `/fire` command as typed."""

    weapon: str
    range: float | None = None
    screens: int | None = None
    target: str | int | None = None  # a name, or a ship's number
    energy: int | None = None
    capacitor: str | None = None
    arc: str | None = None
    system: str | None = None


@dataclass(frozen=True, slots=True)
class Sighting:
    target: Ship | None
    aim: Aim
    arcs: tuple[str, ...]  # the firer's arcs in which the target lies; empty if not known


def measure(ship: Ship, target: Ship) -> tuple[float, tuple[str, ...]] | None:
    """The range, and the ship's arcs in which the target lies, if both are on the map."""
    if not (ship.position and target.position):
        return None
    here, there = ship.position, target.position
    return range_between(here, there), arcs_toward(here, there, ship.frame.edition)


def sight(battle: Battle, ship: Ship, attack: Attack) -> Sighting:
    _check_figures(attack)
    target = _target(battle, ship, attack.target) if attack.target else None
    range_, arcs = _range_and_arcs(ship, target, attack)
    aim = Aim(
        range_,
        battle.rulings,
        _screens(ship, target, attack.screens),
        attack.energy,
        _capacitor(ship, attack.capacitor) if attack.capacitor else "",
        _system(target, attack.system) if attack.system else "",
        further_target=bool(
            target and not battle.map and ship.targets and target.number not in ship.targets
        ),
        measured=bool(target and ship.position),
    )
    return Sighting(target, aim, arcs)


def _range_and_arcs(
    ship: Ship, target: Ship | None, attack: Attack
) -> tuple[float, tuple[str, ...]]:
    arcs = (read_arc(without_detail(attack.arc), ship.frame.edition),) if attack.arc else ()
    if target and (measured := measure(ship, target)):
        if attack.range is not None and abs(attack.range - measured[0]) > 0.05:
            raise Refusal(
                f"You gave range {figure(attack.range)}, but the map puts {target.name} at "
                f"{figure(measured[0])}. Leave range out, and the bot measures it."
            )
        if not set(arcs) <= set(measured[1]):
            raise Refusal(
                f"You gave arc {written(arcs)}, but the map puts {target.name} in "
                f"{'/'.join(measured[1])}. Leave arc out, and the bot measures it."
            )
        return measured
    if attack.range is None:
        raise Refusal(
            f"Say how far away {target.name if target else 'the target'} is: "
            "send the same command again, with the range in MU.",
            "range:12",
        )
    return attack.range, arcs


def _check_figures(attack: Attack) -> None:
    for name, value, least, most in (
        ("range", attack.range, 0, limits.RANGE),
        ("screens", attack.screens, 0, limits.SCREENS),
        ("energy", attack.energy, 1, 2 * limits.CLASS),
    ):
        if value is not None and not least <= value <= most:
            cause = "cannot be negative" if value < 0 else f"cannot be {figure(value)}"
            raise Refusal(f"The {name} {cause}: give a number from {least} to {most:,}.")


def _target(battle: Battle, ship: Ship, typed: str | int) -> Ship:
    target = battle.find(typed)
    if target.number == ship.number:
        raise Refusal(f"{ship.name} cannot fire at itself. Name another target.")
    if target.destroyed:
        raise Refusal(f"{target.name} is already destroyed. Name another target.")
    return target


def _screens(ship: Ship, target: Ship | None, typed: int | None) -> int:
    if target is None:
        return typed or 0
    armour, screens = target.frame.kravak, target.screens
    if spinal_fired(target):
        # Its fore screens are open. Without a map, the firer says whether it is ahead.
        seen = measure(target, ship)
        if FORE in seen[1] if seen else typed in (0, armour):
            screens = armour
    # A player may or may not think of Kra'Vak armour as screens.
    if typed in (None, screens, screens - armour):
        return screens
    raise Refusal(
        f"You gave screens {typed}, but {target.name} has screens {screens}. "
        "Leave screens out, and the bot reads them from the sheet."
    )


def _capacitor(ship: Ship, typed: str) -> str:
    capacitor = find_system(ship, typed, "capacitor")
    if not capacitor.working:
        raise Refusal(f"{capacitor.id} is lost. Name another capacitor, or leave that option out.")
    return capacitor.id


def _system(target: Ship | None, typed: str) -> str:
    if target is None:
        return clean_name(without_detail(typed), "system")
    system = find_system(target, typed)
    if not system.working:
        raise Refusal(f"{target.name}'s {system.id} is already {system.state}. Aim at another.")
    return system.id
