"""All that is public about a battle, as JSON."""

from dataclasses import asdict
from typing import Any

from bot.rules.catalogue import KINDS
from bot.rules.dice import seed_hash
from bot.rules.rulings import MEANINGS
from bot.rules.ship import Ship
from bot.store import battles, journal
from bot.store.battles import Record
from bot.store.database import Db
from bot.store.format import event_data

FORMAT = 1


async def export(db: Db, record: Record) -> dict[str, Any]:
    battle = record.battle
    in_use = None if battle.phase == "ended" else record.seed_number
    return {
        "format": FORMAT,
        "name": battle.name,
        "turn": battle.turn,
        "phase": battle.phase,
        "map": battle.map,
        "rulings": {name: battle.ruled(name) for name in MEANINGS},
        "ships": [_ship(ship, record) for ship in battle.present],
        "withdrawn": [_ship(ship, record) for ship in battle.ships if ship.withdrawn],
        "seeds": [
            {"number": n, "hash": seed_hash(seed), "seed": None if n == in_use else seed.hex()}
            for n, seed in (await battles.seeds(db, record.id)).items()
        ],
        "log": [_entry(entry) for entry in await journal.entries(db, record.id)],
    }


def _ship(ship: Ship, record: Record) -> dict[str, Any]:
    user = record.seats[ship.seat].user
    return {
        "name": ship.name,
        "captain": str(user.id) if user else None,
        "seat": ship.seat,
        "side": ship.side or f"seat {ship.seat}",
        "edition": ship.frame.edition,
        "mass": ship.frame.mass,
        "points": ship.points,
        "hull": ship.frame.hull_rows,
        "hull_damage": ship.hull_damage,
        "armour_left": ship.armour_left,
        "destroyed": ship.destroyed,
        "position": ship.position and asdict(ship.position),
        "systems": [
            {
                "id": system.id,
                "kind": system.kind,
                "name": KINDS[system.kind].describe(system),
                "class": system.level or None,
                "arcs": system.arcs,
                "state": system.state,
                "charge": system.charge,
                "fired": system.fired,
            }
            for system in ship.systems
        ],
    }


def _entry(entry: journal.Entry) -> dict[str, Any]:
    report = entry.report
    return {
        "number": report.number,
        "turn": report.turn,
        "action": report.action,
        "seat": report.seat,
        "dice": report.dice,
        "entered": report.entered,
        "seed": entry.seed,
        "key": entry.key,
        "damage": report.damage,
        "undone": entry.undone,
        "events": list(map(event_data, report.events)),
    }
