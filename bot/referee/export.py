"""All that is public about a battle, as JSON."""

import gzip
from dataclasses import asdict, dataclass
from typing import Any

from pydantic_core import to_json

from bot.rules.catalogue import KINDS
from bot.rules.dice import seed_hash
from bot.rules.rulings import MEANINGS
from bot.rules.ship import Ship
from bot.store import battles, journal
from bot.store.battles import Record
from bot.store.connection import Db
from bot.store.format import event_data

FORMAT = 1
ATTACHMENT_BYTES = 10 * 1024 * 1024
# More than this takes long enough to hold up other commands.
SHORT_BYTES = 300_000


@dataclass(frozen=True, slots=True)
class Papers:
    """What an export is made from."""

    record: Record
    seeds: dict[int, bytes]
    rows: list[journal.Row]

    @property
    def is_long(self) -> bool:
        ships = sum(len(ship.systems) for ship in self.record.battle.ships)
        return sum(len(row[2]) for row in self.rows) + 100 * ships > SHORT_BYTES


async def papers(db: Db, record: Record) -> Papers:
    return Papers(record, await battles.seeds(db, record.id), await journal.rows(db, record.id))


def export_file(papers: Papers) -> tuple[str, bytes]:
    """The fullest form that Discord will take: its name, and its content."""
    whole = _export(papers)
    data = to_json(whole, indent=None if papers.is_long else 1)
    if len(data) <= ATTACHMENT_BYTES:
        return "battle.json", data
    data = gzip.compress(data, 6)
    if len(data) > ATTACHMENT_BYTES:
        for entry in whole["log"]:
            del entry["events"]
        data = gzip.compress(to_json(whole))
    return "battle.json.gz", data


def _export(papers: Papers) -> dict[str, Any]:
    record, battle = papers.record, papers.record.battle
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
            for n, seed in papers.seeds.items()
        ],
        "log": [_entry(journal.entry(row)) for row in papers.rows],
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
