"""A battle's current state: its header, seats, ships and seed."""

import json
from dataclasses import dataclass, field, replace

from bot.rules.battle import Battle
from bot.rules.post import Person
from bot.store.database import Db
from bot.store.format import dump_header, dump_ship, load, load_ship


@dataclass(frozen=True, slots=True)
class Seat:
    user: Person | None
    acted_at: float


@dataclass(slots=True)
class Record:
    """A battle with the bookkeeping that lies outside the game."""

    channel: int
    guild: int | None
    id: int = 0  # 0 until it is first saved
    battle: Battle = field(default_factory=Battle)
    stamp: int = 0
    actions: int = 0
    seed_number: int = 0
    seed: bytes = b""
    deadline: float | None = None
    due: float | None = None
    stirred: bool = False
    seats: dict[int, Seat] = field(default_factory=dict)
    stored_seats: dict[int, Seat] = field(default_factory=dict)

    @property
    def users(self) -> dict[int, Person]:
        return {number: seat.user for number, seat in self.seats.items() if seat.user}


async def latest(db: Db, channel: int) -> Record | None:
    """The channel's open battle, or else its last."""
    rows = await db.execute_fetchall(
        """SELECT (SELECT json_group_array(json_array(seat, user, name, acted_at))
                FROM seats WHERE battle = b.id),
            header, guild, b.id, stamp, actions, b.seed, seeds.seed, deadline, due, stirred
        FROM battles b JOIN seeds ON seeds.battle = b.id AND seeds.number = b.seed
        WHERE channel = ? ORDER BY b.id DESC LIMIT 1""",
        (channel,),
    )
    for seated, header, guild, id_, *bookkeeping in rows:
        ships = await db.execute_fetchall(
            "SELECT state FROM ships WHERE battle = ? ORDER BY number", (id_,)
        )
        battle = replace(load(Battle, header), ships=tuple(load_ship(text) for (text,) in ships))
        record = Record(channel, guild, id_, battle, *bookkeeping)
        for number, user, name, acted_at in json.loads(seated):
            record.seats[number] = Seat(user and Person(user, name), acted_at)
        record.stored_seats = dict(record.seats)
        return record
    return None


async def due_by(db: Db, time: float) -> list[int]:
    """The channels whose battles have a reminder or deadline by then."""
    query = "SELECT channel FROM battles WHERE due <= ? ORDER BY due"
    return [channel for (channel,) in await db.execute_fetchall(query, (time,))]


async def next_due(db: Db) -> float | None:
    ((due,),) = await db.execute_fetchall("SELECT min(due) FROM battles WHERE due IS NOT NULL")
    return None if due is None else float(due)


async def create(db: Db, record: Record) -> None:
    cursor = await db.execute(
        "INSERT INTO battles (channel, guild, header, ended, stamp, actions, seed) "
        "VALUES (?, ?, '', 0, 0, 0, 0)",
        (record.channel, record.guild),
    )
    record.id = cursor.lastrowid or 0


async def add_seed(db: Db, record: Record, seed: bytes) -> None:
    record.seed_number, record.seed = record.seed_number + 1, seed
    await db.execute("INSERT INTO seeds VALUES (?, ?, ?)", (record.id, record.seed_number, seed))


async def seeds(db: Db, battle: int) -> dict[int, bytes]:
    rows = await db.execute_fetchall(
        "SELECT number, seed FROM seeds WHERE battle = ? ORDER BY number", (battle,)
    )
    return {row[0]: row[1] for row in rows}


def changed_ships(before: Battle, after: Battle) -> list[int]:
    old, new = ({ship.number: ship for ship in battle.ships} for battle in (before, after))
    return [n for n in old | new if old.get(n) is not new.get(n) and old.get(n) != new.get(n)]


async def save(db: Db, record: Record, battle: Battle) -> None:
    """Store `battle` in place of the record's, writing only the rows that differ."""
    changed = changed_ships(record.battle, battle)
    kept = {ship.number: ship for ship in battle.ships if ship.number in changed}
    if kept:
        await db.executemany(
            "INSERT INTO ships VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET state = excluded.state",
            [(record.id, number, dump_ship(ship)) for number, ship in kept.items()],
        )
    if gone := [(record.id, number) for number in changed if number not in kept]:
        await db.executemany("DELETE FROM ships WHERE battle = ? AND number = ?", gone)
    if seats := record.seats.items() - record.stored_seats.items():
        await db.executemany(
            "INSERT OR REPLACE INTO seats VALUES (?, ?, ?, ?, ?)",
            [(record.id, n, s.user.id, s.user.name, s.acted_at) for n, s in seats if s.user],
        )
    await db.execute(
        "UPDATE battles SET header = ?, ended = ?, campaign = ?, stamp = ?, actions = ?, seed = ?, "
        "deadline = ?, due = ?, stirred = ? WHERE id = ?",
        (
            dump_header(battle),
            battle.phase == "ended",
            battle.campaign,
            record.stamp,
            record.actions,
            record.seed_number,
            record.deadline,
            record.due,
            record.stirred,
            record.id,
        ),
    )
    record.battle, record.stored_seats = battle, dict(record.seats)
