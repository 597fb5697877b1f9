"""The parts that every phase's panel shares."""

from collections.abc import Sequence

from bot.display.card import GOLD, GREEN, Card
from bot.display.events.result import verdict_lines
from bot.display.log import story_lines
from bot.display.panel import computer, launches, muster, open_fire, orders, secret_fire
from bot.display.panel.controls import Controls
from bot.display.text import deadline_line, plain, who_all
from bot.records import Option, Selection, Situation
from bot.rules.map.movement import written_orders
from bot.rules.map.voyage import BREAK_OFF, may_break_off
from bot.rules.turn import awaited
from bot.rules.victory import verdict

NEWS_LINES, NOTES, MOST_SHIP_ORDERS = 8, 8, 12
AUTOPILOT = (
    Option("Autopilot off", "off", "Fly and fire your own ships again"),
    Option("Guns on autopilot", "guns", "Always fire the suggested plan"),
    Option("Full autopilot", "full", "The computer flies and fires for you"),
)
JUMP = "No thrust or fire this turn, and gone in the next move"
ORDER = "order:"  # before a ship's id and an order, in the More menu


def panel_card(situation: Situation, selection: Selection, notes: Sequence[str] = ()) -> Card:
    """`notes` say what went wrong with the captain's last step."""
    controls, battle = Controls(situation, selection), situation.battle
    card = Card(colour=GOLD if notes else GREEN)
    card.lines = [f"⚠️ {plain(note)}" for note in notes[:NOTES]]
    card.lines += [f"⚠️ And {len(notes) - NOTES} more."] if len(notes) > NOTES else []
    if not situation.is_open:
        (computer.offer_fleets if selection.second_page else muster.offer_battles)(card, controls)
        return card
    card.add("Since you last acted", story_lines(situation.news, situation.users, NEWS_LINES))
    if decided := verdict(battle):
        card.title, card.colour = "The battle is decided", GOLD
        card.lines += verdict_lines(decided)
        card.buttons = [controls.button("End the battle", "end", "primary")]
    elif battle.phase == "setup" and selection.second_page:
        muster.offer_pulsers(card, controls)
    elif battle.phase == "setup" or not controls.fleet:
        muster.offer_ships(card, controls)
    elif battle.phase == "orders" and selection.second_page:
        launches.offer_launches(card, controls)
    elif battle.phase == "orders":
        orders.offer_orders(card, controls)
    elif battle.secret_fire:
        secret_fire.offer_plan(card, controls)
    else:
        open_fire.offer_shots(card, controls)
    if battle.turn and not decided and controls.fleet:
        card.lines += _who_flies(controls)
    if others := [seat for seat in awaited(battle) if seat != situation.seat]:
        lead = "You are done. Waiting for" if controls.is_done else "Also awaited:"
        card.lines.append(f"{lead} {who_all(others, situation.users)}.")
    card.lines += [deadline_line(situation.deadline)] if situation.deadline else []
    if controls.fleet and len(controls.listed) < len(controls.fleet) and battle.phase != "setup":
        card.footer.append("The ship menu's next page lists more of your fleet.")
    card.menus += controls.menu("More…", "more", _more(controls))
    return card


def _who_flies(controls: Controls) -> list[str]:
    battle, seat = controls.battle, controls.situation.seat
    if seat in battle.flown:
        return ["🤖 The computer plays each ship that you leave alone."]
    if seat in battle.absent:
        return ["⏰ You have missed three deadlines, so nobody waits for you until you act."]
    return []


def _ways_to_leave(controls: Controls) -> list[Option]:
    battle, found = controls.battle, list[Option]()
    may_order = battle.phase == "orders"
    able = [s for s in controls.selected if may_order and s.working("ftl") and not s.will_jump]
    if len([ship for ship in able if not written_orders(battle, ship).jump]) > 1:
        found.append(Option("All ships: jump out", f"{ORDER}0 jump", JUMP))
    for ship in controls.selected:
        if may_break_off(battle, ship):
            detail = f"No enemy is within {BREAK_OFF} MU"
            found.append(Option(f"{ship.name}: break off", f"{ORDER}{ship.id} break off", detail))
        if ship in able and written_orders(battle, ship).jump:
            found.append(Option(f"{ship.name}: do not jump", f"{ORDER}{ship.id} no jump"))
        elif ship in able:
            found.append(Option(f"{ship.name}: jump out", f"{ORDER}{ship.id} jump", JUMP))
    return found[:MOST_SHIP_ORDERS]


def _ship_orders(controls: Controls) -> list[Option]:
    """Each value has its ship, since this menu may be on show with none picked."""
    battle, found = controls.battle, list[Option]()
    for ship in controls.selected if battle.phase == "fire" and not battle.map else ():
        offered = list(launches.defences(battle, [ship]))
        if any(group.flying for group in battle.groups_of(ship)):
            offered.append(Option("Land its fighters", "land", "They rearm for one whole turn"))
        found += (
            Option(f"{ship.name}: {o.label}", f"{ORDER}{ship.id} {o.value}", o.description)
            for o in offered
        )
    return found[:MOST_SHIP_ORDERS]


def _more(controls: Controls) -> list[Option]:
    battle, seat = controls.battle, controls.situation.seat
    options = [Option("Status", "status", "Every ship in a line")]
    options += [Option("Map", "map")] if battle.map else []
    options += [Option("Log", "log", "The story of each turn")]
    if len(ships := controls.selected) == 1:
        options.append(Option(f"{ships[0].name}'s sheet", "sheet"))
    if verdict(battle):
        return [*options, Option("Undo the last action", "undo")]
    options += _ship_orders(controls)
    if controls.fleet and battle.map:
        options += (option for option in AUTOPILOT if option.value != battle.autopilot_mode(seat))
    if seat in (*battle.captains, *battle.referees):
        options += [
            Option("Undo the last action", "undo"),
            Option("End the phase now", "next", "Without waiting for anyone"),
            Option("End the battle", "end"),
        ]
    return options + (_ways_to_leave(controls) if battle.turn else [])
