"""The panel before the fight: starting a battle, and choosing ships and a side."""

from bot.display.card import Card
from bot.display.panel.controls import NAMED, PAGE, Controls, label_of
from bot.display.text import name_in_line, plain, who_all
from bot.records import Option
from bot.rules.battle import side
from bot.rules.names import counted, fold, plural
from bot.rules.ships.pricing import fleet_points
from bot.rules.turn import lacks_opponent
from bot.rules.weapons.pulser import SETTINGS, Pulser, setting

READY_MADE_SIDES = ("Blue", "Red")


def offer_battles(card: Card, controls: Controls) -> None:
    card.title = "Start a battle"
    card.lines += [
        "**On a map:** the bot moves the ships and measures each shot.",
        "**With miniatures:** you move them on your table, and give each range.",
    ]
    buttons = [
        controls.button("On a map", "start-map", "primary"),
        controls.button("With miniatures", "start-table"),
    ]
    if campaign := controls.situation.campaign:
        card.lines.append(
            f"**Next battle:** {plain(campaign)} goes on, with its ships as they are."
        )
        buttons.insert(0, controls.button("Next battle", "start-next", "success"))
    card.buttons = buttons


def offer_ships(card: Card, controls: Controls) -> None:
    battle, fleet = controls.battle, controls.fleet
    offers = [Option(name, NAMED + name, detail) for name, detail in controls.situation.offers]
    card.menus += controls.menu("Add ships", "add", offers, most=PAGE)
    if battle.phase != "setup":
        card.title = f"Turn {battle.turn}: you have no ship in the fight"
        card.lines.append("You can ask to bring ships in. An opponent must agree.")
        return
    card.title = "Set-up: your fleet"
    card.lines.append(_next_step(controls))
    if fleet:
        lines = [
            f"{name_in_line(battle, ship)} · {fleet_points([ship])} points" for ship in fleet[:PAGE]
        ]
        lines += [f"and {len(fleet) - PAGE} more"] if len(fleet) > PAGE else []
        own = f"Yours, on {plain(fleet[0].side)}" if fleet[0].side else "Yours"
        card.add(f"{own} · {fleet_points(fleet)} points", lines)
        card.menus += controls.menu("Choose a side", "side", _sides(controls))
        ships = [Option(label_of(battle, ship), str(ship.id)) for ship in fleet]
        card.menus += controls.menu("Remove a ship", "remove", ships)
        card.buttons = [controls.finish()]
        if any(ship.working(Pulser.name) for ship in fleet):
            card.buttons = [*card.buttons, controls.button("Set pulsers", "pulsers")]
    others = [ship for ship in battle.live if ship.seat != controls.situation.seat]
    for key in dict.fromkeys(map(side, others)):
        theirs = [ship for ship in others if side(ship) == key]
        captains = who_all(dict.fromkeys(s.seat for s in theirs), controls.situation.users)
        name = f"{captains}, on {plain(theirs[0].side)}" if theirs[0].side else captains
        points = fleet_points(theirs)
        card.add("The others", [f"{name}: {plural(len(theirs), 'ship')}, {points} points"])


def offer_pulsers(card: Card, controls: Controls) -> None:
    battle = controls.battle
    card.title = "Set-up: your pulsers"
    card.lines.append("They stay as they are set for the whole battle.")
    armed = [ship for ship in controls.fleet if ship.working(Pulser.name)]
    for ship in armed[:PAGE]:
        settings = counted(setting(system) for system in ship.working(Pulser.name))
        card.lines.append(f"{name_in_line(battle, ship)} {', '.join(settings)}")
    options = [
        Option(
            f"{label_of(battle, ship)}: all {name}",
            f"{ship.id} {name}",
            f"{plural(dice, 'die', 'dice')} each, to {reach} MU",
        )
        for ship in armed
        for name, (dice, reach) in SETTINGS.items()
        if {name} != set(map(setting, ship.working(Pulser.name)))
    ]
    card.menus += controls.menu("Set a ship's pulsers", "set-pulsers", options)
    card.footer.append("/ship pulsers sets them one by one.")
    card.buttons = [controls.finish(), controls.button("Back to the fleet", "moves")]


def _next_step(controls: Controls) -> str:
    if not controls.fleet:
        return "Pick your ships from the menu. `/ship add` takes designs of your own."
    if lacks_opponent(controls.battle):
        return "The battle needs an opponent. They join with `/play`."
    return "Your fleet is ready." if controls.is_done else "Press Done when your fleet is complete."


def _sides(controls: Controls) -> list[Option]:
    battle, own = controls.battle, controls.fleet[0].side
    names = {fold(name): name for name in (*READY_MADE_SIDES, *(s.side for s in battle.live))}
    options = [Option("A side of my own", NAMED)] if own else []
    for name in (name for name in names.values() if name not in ("", own)):
        ships = sum(ship.side == name for ship in battle.live)
        detail = f"Join its {plural(ships, 'ship')}" if ships else "Allies pick the same side"
        options.append(Option(name, NAMED + name, detail))
    return options
