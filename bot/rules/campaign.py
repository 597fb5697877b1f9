"""What a campaign carries from one battle to the next: ships, results, sides and rulings."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, fields

from bot.rules.battle import Battle, side
from bot.rules.events import RosterChange, Verdict
from bot.rules.ordnance.group import GROUP_SIZE, Group
from bot.rules.rulings import Rulings
from bot.rules.ships.ship import Ship


@dataclass(frozen=True, slots=True)
class Tally:
    """What one battle adds to a captain's standing."""

    won: bool
    destroyed: int


def laid_up(ship: Ship, revision: int, groups: Sequence[Group] = ()) -> Ship:
    """Damage stays, and so do lost fighters. Energy, magazines and one-use weapons start afresh."""
    # A carrier that leaves does not come back for the groups that are still out.
    kept = {g.hangar: 0 if ship.withdrawn and g.flying else g.fighters for g in groups}
    losses = {hangar: GROUP_SIZE - fighters for hangar, fighters in kept.items()}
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


def mends(laid: Ship, before: Ship, after: Ship) -> bool:
    """Whether a change undoes any of the damage with which the ship was laid up."""

    def wear(ship: Ship) -> list[int]:
        return [ship.hull_damage, -ship.armour_left, *(system.failures for system in ship.systems)]

    return any(
        now < min(then, was)
        for then, was, now in zip(*map(wear, (laid, before, after)), strict=True)
    )


def owner(ship: Ship) -> int:
    """Under a budget, the seat that pays for the ship and keeps it. A handover only lends it."""
    return ship.first_seat or ship.seat


def to_pay_for(battle: Battle) -> list[Ship]:
    """The ships that are new to the roster. A battle that is ended in set-up buys none."""
    if battle.phase == "ended" and not battle.turn:
        return []
    return [ship for ship in battle.ships if not (ship.revision or ship.is_guest)]


def roster_change(ship: Ship, laid: Ship, before: Ship | None) -> RosterChange:
    """What the battle did to `ship`, which is now `laid` up, and was on the roster as `before`."""
    had = before.boxes_left + before.armour_left if before else ship.frame.boxes + ship.frame.armour
    return RosterChange(
        ship.name,
        before is None,
        ship.destroyed,
        max(0, had - ship.boxes_left - ship.armour_left),
        sum(system.failures > system.old_failures for system in ship.systems),
        sum(s.old_losses for s in laid.systems) - sum(s.old_losses for s in ship.systems),
    )


def tallies(
    battle: Battle, verdict: Verdict | None, silent: Collection[int] = ()
) -> dict[int, Tally]:
    """By seat, for each captain who had an opponent in a battle that left set-up.

    Allies each have the win, and share equally the points of the enemy ships destroyed. A captain
    with ships on several sides wins nothing, and nobody scores for a ship of their own. The
    computer alone is no opponent, since a lone captain could give it any ship. Nor is a `silent`
    captain, who never acted in the battle.
    """
    found = {}
    for seat in dict.fromkeys(ship.seat for ship in battle.ships if battle.turn):
        sides = {side(ship) for ship in battle.ships if ship.seat == seat}
        allies = {ship.seat for ship in battle.ships if side(ship) in sides}
        enemies = [s for s in battle.ships if side(s) not in sides and owner(s) != seat]
        if seat not in silent and any(not (s.computers or s.seat in silent) for s in enemies):
            points = sum(ship.points for ship in enemies if ship.destroyed)
            won = verdict is not None and sides == {verdict.winner}
            found[seat] = Tally(won, points // len(allies))
    return found


def sides_kept(battle: Battle) -> dict[int, str]:
    """By seat, the side on which each captain starts the next battle. A scenario's is not kept."""
    sides = {ship.seat: battle.side_to_join(ship.seat) for ship in battle.ships}
    return {seat: name for seat, name in sides.items() if not battle.scenario.side(name)}


def merged(base: Rulings | None, first: Rulings, second: Rulings) -> Rulings:
    """The rulings of `first` where it has changed them from `base`, and otherwise `second`'s."""
    base = base or Rulings()
    names = (field.name for field in fields(Rulings))
    return Rulings(
        **{n: getattr(second if getattr(first, n) == getattr(base, n) else first, n) for n in names}
    )


def departures_from(base: Rulings, rulings: Rulings) -> tuple[tuple[str, str], ...]:
    """Each ruling that is not as in `base`, with its setting in words."""
    names = (field.name for field in fields(Rulings))
    changed = (name for name in names if getattr(rulings, name) != getattr(base, name))
    unset = {"deadline": "off", "fire": "as usual"}
    return tuple((name, str(getattr(rulings, name) or unset[name])) for name in changed)
