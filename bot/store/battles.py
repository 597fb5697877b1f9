"""A battle's current state: its header, seats, ships and seed."""

import json
from dataclasses import dataclass, field, replace
from operator import attrgetter

from bot.rules.battle import Battle
from bot.rules.post import Person
from bot.store.connection import Db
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
    repeated: bool = False  # the journal already has the interaction that loaded this
    seats: dict[int, Seat] = field(default_factory=dict)
    stored_seats: dict[int, Seat] = field(default_factory=dict)

    @property
    def users(self) -> dict[int, Person]:
        return {number: seat.user for number, seat in self.seats.items() if seat.user}


async def latest(db: Db, channel: int, key: str) -> Record | None:
    """The channel's open battle, or else its last."""
    # One statement, because each is a trip to the database's thread. JSON holds no raw line end.
    rows = await db.execute_fetchall(
        """SELECT (SELECT json_group_array(json_array(seat, user, name, acted_at))
                FROM seats WHERE battle = b.id),
            (SELECT group_concat(state, char(10)) FROM ships WHERE battle = b.id),
            header, guild, b.id, stamp, actions, b.seed, seeds.seed, deadline, due, stirred,
            EXISTS (SELECT 1 FROM journal WHERE battle = b.id AND key = ?)
        FROM battles b JOIN seeds ON seeds.battle = b.id AND seeds.number = b.seed
        WHERE channel = ? ORDER BY b.id DESC LIMIT 1""",
        (key, channel),
    )
    for seated, states, header, guild, id_, *bookkeeping in rows:
        ships = sorted(
            map(load_ship, states.split("\n") if states else ()), key=attrgetter("number")
        )
        battle = replace(load(Battle, header), ships=tuple(ships))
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


async def next_due(db: Db, after: float) -> float | None:
    ((due,),) = await db.execute_fetchall("SELECT min(due) FROM battles WHERE due > ?", (after,))
    return None if due is None else float(due)


async def create(db: Db, record: Record, parent: int | None) -> None:
    record.id = await db.insert(
        "INSERT INTO battles (channel, parent, guild, header, ended, stamp, actions, seed) "
        "VALUES (?, ?, ?, '', 0, 0, 0, 0)",
        (record.channel, parent, record.guild),
    )


async def add_seed(db: Db, record: Record, seed: bytes) -> None:
    record.seed_number, record.seed = record.seed_number + 1, seed
    await db.execute("INSERT INTO seeds VALUES (?, ?, ?)", (record.id, record.seed_number, seed))


async def seeds(db: Db, battle: int) -> dict[int, bytes]:
    rows = await db.execute_fetchall(
        "SELECT number, seed FROM seeds WHERE battle = ? ORDER BY number", (battle,)
    )
    return {row[0]: row[1] for row in rows}


def changed_ships(before: Battle, after: Battle) -> list[int]:
    old = {ship.number: ship for ship in before.ships}
    kept = [s.number for s in after.ships if (was := old.pop(s.number, None)) is not s and was != s]
    return kept + list(old)


def save(db: Db, record: Record, battle: Battle) -> None:
    """Store `battle` in place of the record's, writing only the rows that differ."""
    changed = changed_ships(record.battle, battle)
    kept = {ship.number: ship for ship in battle.ships if ship.number in changed}
    for number in changed:
        if number in kept:
            db.queue(
                "INSERT INTO ships VALUES (?, ?, ?) "
                "ON CONFLICT (battle, number) DO UPDATE SET state = excluded.state",
                (record.id, number, dump_ship(kept[number])),
            )
        else:
            db.queue("DELETE FROM ships WHERE battle = ? AND number = ?", (record.id, number))
    for number, seat in record.seats.items():
        if seat.user and seat != record.stored_seats.get(number):
            values = record.id, number, seat.user.id, seat.user.name, seat.acted_at
            db.queue("INSERT OR REPLACE INTO seats VALUES (?, ?, ?, ?, ?)", values)
    db.queue(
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
