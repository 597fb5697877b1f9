"""What a ship carries from one battle of a campaign to the next."""

from collections.abc import Sequence

from bot.rules.ordnance.group import GROUP_SIZE, Group
from bot.rules.refusal import Refusal
from bot.rules.ships.ship import Ship


def laid_up(ship: Ship, revision: int, groups: Sequence[Group] = ()) -> Ship:
    """Damage stays, and so do lost fighters. Energy, magazines and one-use weapons start afresh."""
    losses = {group.hangar: GROUP_SIZE - group.fighters for group in groups}
    systems = tuple(
        system.built.but(
            state="ok" if system.state == "spent" else system.state,
            needled=system.needled,
            old_losses=losses.get(system.id, system.old_losses),
        )
        for system in ship.systems
    )
    return Ship(
        0,
        ship.name,
        0,
        ship.frame,
        systems,
        ship.points,
        hull_damage=ship.hull_damage,
        rows_checked=ship.rows_done,
        destroyed=ship.destroyed,
        revision=revision,
    ).with_layers(ship.layers)


def mustered(ship: Ship) -> Ship:
    """A roster ship as it enters a battle, with its old failures marked as such."""
    return ship.with_systems(*(s.but(old_failures=s.failures) for s in ship.systems))


def refitted(ship: Ship) -> Ship:
    """The ship as new. Refuses a wreck, and a ship with no damage."""
    if ship.destroyed:
        raise Refusal(f"{ship.name} was destroyed, and is beyond any repair.")
    whole = ship.but(systems=ship.design.systems, hull_damage=0, rows_checked=0)
    whole = whole.with_layers(ship.frame.layers)
    if whole == ship:
        raise Refusal(f"{ship.name} has no damage to repair.")
    return whole


def mends(laid: Ship, before: Ship, after: Ship) -> bool:
    """Whether a change undoes any of the damage with which the ship was laid up."""

    def wear(ship: Ship) -> list[int]:
        return [ship.hull_damage, -ship.armour_left, *(system.failures for system in ship.systems)]

    return any(
        now < min(then, was)
        for then, was, now in zip(*map(wear, (laid, before, after)), strict=True)
    )
