"""The computer captain's orders for the move."""

from dataclasses import replace

from bot.captain import goals, launch_plan
from bot.captain.helm import Helm
from bot.captain.plot import Plot
from bot.rules.actions import Order, SendFighters, Withdraw, WriteOrder
from bot.rules.battle import Battle
from bot.rules.map.movement import written_order
from bot.rules.map.voyage import may_break_off
from bot.rules.orders import taking_off
from bot.rules.ordnance.group import LAND


def orders(battle: Battle, seat: int) -> list[WriteOrder | SendFighters | Withdraw]:
    """For the seat's ships and groups that have none yet, in an order that the engine accepts."""
    battle = battle.seen_by(seat)
    ships = [s for s in battle.fleet(seat) if not s.will_jump and not written_order(battle, s)]
    plot, written, gone = Plot(battle), {}, []
    missions = [
        a
        for a in launch_plan.suggest(battle, seat)
        if isinstance(a, SendFighters) and a.ship in {s.id for s in ships}
    ]
    for ship in sorted(ships, key=lambda ship: -ship.points):
        leaving = goals.should_leave(battle, ship)
        if leaving and ship.working("ftl"):
            written[ship.id] = WriteOrder(ship.id, Order(), jump=True)
            continue
        if leaving and may_break_off(battle, ship):
            gone.append(Withdraw(ship.id))
            continue
        coasting = (
            bool(taking_off(battle, ship))
            or any(a.ship == ship.id and battle.group(a.groups[0]).aboard for a in missions)
            or any(g.flying and g.mission == LAND for g in battle.groups_of(ship))
        )
        written[ship.id] = WriteOrder(
            ship.id, Helm(plot, plot.contacts[ship.id], leaving).steer(coasting)
        )
    for action in written.values():
        ship = battle.ship(action.ship)
        battle = battle.with_sealed(ship, action, *battle.sealed_for(ship))
    for action in launch_plan.suggest(battle, seat):
        if isinstance(action, WriteOrder) and action.ship in written:
            written[action.ship] = replace(written[action.ship], launches=action.launches)
    return [*written.values(), *missions, *gone]
