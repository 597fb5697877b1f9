"""The computer captain's orders for the move."""

from bot.captain import defences, retreat
from bot.captain.aiming import launches_for
from bot.captain.hazards import can_coast
from bot.captain.helm import Helm
from bot.captain.launch_plan import with_ordnance
from bot.captain.missions import is_landing, missions_for
from bot.captain.plot import Plot
from bot.captain.strikes import Strikes
from bot.rules.actions import Order, SendFighters, Withdraw, WriteOrder
from bot.rules.battle import Battle
from bot.rules.map.movement import written_order
from bot.rules.map.voyage import may_break_off
from bot.rules.orders import taking_off
from bot.rules.ships.ship import Ship
from bot.rules.turn import phase_of


def orders(
    battle: Battle, seat: int, standing_in: bool = False
) -> list[WriteOrder | SendFighters | Withdraw]:
    """For the seat's ships and groups that have none yet, in an order that the engine accepts.

    If it is `standing_in` for an absent captain, it keeps their missions and withdraws no ship.
    """
    battle = battle.seen_by(seat)
    if not battle.map or WriteOrder not in phase_of(battle).allows:
        return []
    free = [s for s in battle.fleet(seat) if not s.will_jump and not written_order(battle, s)]
    strikes = Strikes(plot := Plot(battle))
    leaving = retreat.leaving(plot, free)
    exits = {
        s.id: way for s in free if s.id in leaving and (way := _way_out(battle, s, standing_in))
    }
    sent = {
        ship.id: missions_for(
            strikes, ship, not standing_in, _may_launch(battle, ship, ship.id in leaving)
        )
        for ship in with_ordnance(battle, seat)
    }
    # The greatest ships choose first, and the others fit in with them.
    staying = sorted((ship for ship in free if ship.id not in exits), key=lambda s: -s.points)
    moves = {s.id: _move(plot, s, sent.get(s.id, []), s.id in leaving) for s in staying}
    # Bolts are aimed once it is known where all the ships are bound.
    written = [_whole_order(strikes, ship, moves[ship.id]) for ship in staying]
    # Withdrawing may decide the battle, after which no order is taken.
    last = sorted(exits.values(), key=lambda action: isinstance(action, Withdraw))
    return [*written, *(action for actions in sent.values() for action in actions), *last]


def _way_out(battle: Battle, ship: Ship, standing_in: bool) -> WriteOrder | Withdraw | None:
    """How it can leave at once, if it need not run for it."""
    if not standing_in and may_break_off(battle, ship):
        return Withdraw(ship.id)
    if ship.working("ftl") and can_coast(battle, ship):
        return WriteOrder(ship.id, Order(), jump=True)
    return None


def _may_launch(battle: Battle, carrier: Ship, is_leaving: bool) -> bool:
    if order := written_order(battle, carrier):
        return order == Order()
    return not is_leaving and can_coast(battle, carrier)


def _move(plot: Plot, ship: Ship, sent: list[SendFighters], is_leaving: bool) -> Order:
    battle, own = plot.battle, plot.contacts[ship.id]
    is_launching = any(battle.group(action.groups[0]).aboard for action in sent)
    is_recovering = is_landing(battle, ship, sent) and can_coast(battle, ship)
    coasting = is_launching or is_recovering or bool(taking_off(battle, ship))
    return Helm(plot, own, is_leaving and retreat.can_run(plot, own)).steer(coasting)


def _whole_order(strikes: Strikes, ship: Ship, move: Order) -> WriteOrder:
    plot, own = strikes.plot, strikes.plot.contacts[ship.id]
    launches = launches_for(strikes, ship)
    shroud = not launches and defences.wants_shroud(plot, own)
    keeps = defences.keeps_guns(plot, own)
    return WriteOrder(ship.id, move, launches, shroud, None if keeps == ship.keeps_guns else keeps)
