"""A battle's current state: its header, seats, ships and seed."""

import json
from dataclasses import dataclass, field, replace
from operator import attrgetter

from bot.rules import limits
from bot.rules.battle import Battle
from bot.rules.post import Person
from bot.store.connection import Db
from bot.store.format import dump_header, dump_ship, load, load_ship


@dataclass(frozen=True, slots=True)
class Seat:
    user: Person | None
    acted_at: float
    refereed: bool = False  # has used a referee's powers here
    unaware: bool = False  # has not acted since the battle's terms were changed


@dataclass(frozen=True, slots=True)
class Seed:
    number: int
    seed: bytes
    after_action: int
    seal: str | None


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
    began_at: float = 0  # when this phase did
    chain: str = ""  # the hash of every action and seed so far
    size: int = 0  # of the journal
    seed_run: str = ""  # which run of the bot drew the seed
    campaign_name: str = ""
    repeated: bool = False  # the journal already has the interaction that loaded this
    seats: dict[int, Seat] = field(default_factory=dict)
    stored_seats: dict[int, Seat] = field(default_factory=dict)

    @property
    def is_full(self) -> bool:
        return self.size > limits.RECORD_BYTES

    @property
    def users(self) -> dict[int, Person]:
        return {number: seat.user for number, seat in self.seats.items() if seat.user}


async def latest(db: Db, channel: int, key: str) -> Record | None:
    """The channel's open battle, or else its last."""
    # One statement, because each is a trip to the database's thread. JSON holds no raw line end.
    rows = await db.execute_fetchall(
        """SELECT (SELECT json_group_array(
                json_array(seat, user, name, acted_at, refereed, unaware))
                FROM seats WHERE battle = b.id),
            (SELECT group_concat(state, char(10)) FROM ships WHERE battle = b.id),
            header, guild, b.id, stamp, actions, b.seed, seeds.seed, deadline, due, stirred,
            began_at, chain, size, run,
            coalesce((SELECT name FROM campaigns WHERE id = b.campaign), ''),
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
        for number, user, name, acted_at, refereed, unaware in json.loads(seated):
            person = user and Person(user, name)
            record.seats[number] = Seat(person, acted_at, bool(refereed), bool(unaware))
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


def add_seed(db: Db, record: Record, seed: bytes, seal: str, run: str) -> None:
    record.seed_number, record.seed, record.seed_run = record.seed_number + 1, seed, run
    db.queue(
        "INSERT INTO seeds (battle, number, seed, after_action, seal, run) "
        "VALUES (?, ?, ?, ?, ?, ?)",
        (record.id, record.seed_number, seed, record.actions, seal, run),
    )


async def seeds(db: Db, battle: int) -> list[Seed]:
    query = "SELECT number, seed, after_action, seal FROM seeds WHERE battle = ? ORDER BY number"
    return [Seed(*row) for row in await db.execute_fetchall(query, (battle,))]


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
            db.queue(
                "INSERT OR REPLACE INTO seats VALUES (?, ?, ?, ?, ?, ?, ?)",
                (*values, seat.refereed, seat.unaware),
            )
    db.queue(
        "UPDATE battles SET header = ?, ended = ?, campaign = ?, stamp = ?, actions = ?, seed = ?, "
        "deadline = ?, due = ?, stirred = ?, began_at = ?, chain = ?, size = ? WHERE id = ?",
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
            record.began_at,
            record.chain,
            record.size,
            record.id,
        ),
    )
    record.battle, record.stored_seats = battle, dict(record.seats)
