"""A battle's current state: its header, seats, pieces, sealed actions and seed."""

import json
from dataclasses import dataclass, field, replace
from operator import attrgetter

from bot.records import Person
from bot.rules import limits
from bot.rules.battle import Battle, Sealed
from bot.store.connection import Db
from bot.store.json_format import HEADER, PIECE, SEALED, load_piece


@dataclass(frozen=True, slots=True)
class Seat:
    user: Person | None  # None once they have used /forget
    acted_at: float
    refereed: bool = False  # has used a referee's powers here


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
    stamp: int = 0  # rises with every change of phase, and never falls
    actions: int = 0  # the number of the last one
    seed_number: int = 0
    seed: bytes = b""
    seed_run: str = ""  # which run of the bot drew the seed
    deadline: float | None = None
    due: float | None = None  # the reminder, and after that the deadline
    stirred: bool = False  # someone has acted in this phase
    began_at: float = 0  # when this phase did
    chain: str = ""  # the hash of every action and seed so far
    size: int = 0  # of the journal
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


_HEADER = "json_extract(header, '$.{}')"
_SEALED = """(SELECT json_group_array(json_array(piece, seat, actions)) FROM sealed
    WHERE battle = {} AND turn = {} AND phase = {})"""
# One statement, because each means a wait for the database's thread. JSON holds no raw line end.
_LATEST = f"""SELECT
        (SELECT json_group_array(json_array(seat, user, name, acted_at, refereed))
            FROM seats WHERE battle = b.id) AS seats,
        (SELECT group_concat(state, char(10)) FROM pieces WHERE battle = b.id) AS pieces,
        {_SEALED.format("b.id", _HEADER.format("turn"), _HEADER.format("phase"))} AS sealed,
        header, channel, guild, b.id, stamp, actions, b.seed AS seed_number, seeds.seed,
        run AS seed_run, deadline, due, stirred, began_at, chain, size,
        coalesce((SELECT name FROM campaigns WHERE id = b.campaign), '') AS campaign_name,
        EXISTS (SELECT 1 FROM journal WHERE battle = b.id AND key = ?) AS repeated
    FROM battles b JOIN seeds ON seeds.battle = b.id AND seeds.number = b.seed
    WHERE channel = ? ORDER BY b.id DESC LIMIT 1"""


async def latest(db: Db, channel: int, key: str) -> Record | None:
    """The channel's open battle, or else its last."""
    for row in await db.rows(_LATEST, (key, channel)):
        columns = dict(zip(row.keys(), row, strict=True))
        seats = {
            number: Seat(user and Person(user, name), acted_at, bool(refereed))
            for number, user, name, acted_at, refereed in json.loads(columns.pop("seats"))
        }
        pieces = map(load_piece, filter(None, (columns.pop("pieces") or "").split("\n")))
        battle = replace(
            HEADER.load(columns.pop("header")),
            pieces=tuple(sorted(pieces, key=attrgetter("id"))),
            sealed=_sealed(columns.pop("sealed")),
            vacant=tuple(number for number, seat in seats.items() if not seat.user),
        )
        return Record(battle=battle, seats=seats, stored_seats=dict(seats), **columns)
    return None


def _sealed(text: str) -> tuple[Sealed, ...]:
    rows = sorted(json.loads(text))
    return tuple(Sealed(piece, seat, SEALED.load(actions)) for piece, seat, actions in rows)


async def sealed_in(db: Db, battle: int, turn: int, phase: str) -> tuple[Sealed, ...]:
    ((text,),) = await db.rows(f"SELECT {_SEALED.format('?', '?', '?')}", (battle, turn, phase))
    return _sealed(text)


async def due_by(db: Db, time: float) -> list[int]:
    """The channels whose battles have a reminder or deadline by then."""
    query = "SELECT channel FROM battles WHERE due <= ? ORDER BY due"
    return [channel for (channel,) in await db.rows(query, (time,))]


async def next_due(db: Db, after: float) -> float | None:
    ((due,),) = await db.rows("SELECT min(due) FROM battles WHERE due > ?", (after,))
    return None if due is None else float(due)


async def create(db: Db, record: Record, parent: int | None) -> None:
    record.id = await db.insert(
        "INSERT INTO battles (channel, parent, guild, header, ended, stamp, actions, seed) "
        "VALUES (?, ?, ?, ?, 0, 0, 0, 0)",
        (record.channel, parent, record.guild, HEADER.dump(record.battle)),
    )


def add_seed(db: Db, record: Record, seal: str) -> None:
    """Store the seed that the record has just been given."""
    db.queue(
        "INSERT INTO seeds (battle, number, seed, after_action, seal, run) "
        "VALUES (?, ?, ?, ?, ?, ?)",
        (record.id, record.seed_number, record.seed, record.actions, seal, record.seed_run),
    )


async def seeds(db: Db, battle: int) -> list[Seed]:
    query = "SELECT number, seed, after_action, seal FROM seeds WHERE battle = ? ORDER BY number"
    return [Seed(**row) for row in await db.rows(query, (battle,))]


def changed_pieces(before: Battle, after: Battle) -> list[int]:
    """The ids of the pieces that were added, changed or taken away."""
    old = {piece.id: piece for piece in before.pieces}
    kept = [p.id for p in after.pieces if (was := old.pop(p.id, None)) is not p and was != p]
    return kept + list(old)


def save(db: Db, record: Record, battle: Battle, changed: list[int]) -> None:
    """Store `battle` in place of the record's, writing only the rows that differ."""
    kept = {piece.id: piece for piece in battle.pieces if piece.id in changed}
    db.queue(
        "INSERT INTO pieces VALUES (?, ?, ?) "
        "ON CONFLICT (battle, id) DO UPDATE SET state = excluded.state",
        *((record.id, id_, PIECE.dump(piece)) for id_, piece in kept.items()),
    )
    gone = ((record.id, id_) for id_ in changed if id_ not in kept)
    db.queue("DELETE FROM pieces WHERE battle = ? AND id = ?", *gone)
    _save_sealed(db, record, battle)
    db.queue(
        "INSERT OR REPLACE INTO seats (battle, seat, user, name, acted_at, refereed) "
        "VALUES (?, ?, ?, ?, ?, ?)",
        *(
            (record.id, number, seat.user.id, seat.user.name, seat.acted_at, seat.refereed)
            for number, seat in record.seats.items()
            if seat.user and seat != record.stored_seats.get(number)
        ),
    )
    db.queue(
        "UPDATE battles SET header = :header, ended = :ended, campaign = :campaign, "
        "stamp = :stamp, actions = :actions, seed = :seed_number, deadline = :deadline, "
        "due = :due, stirred = :stirred, began_at = :began_at, chain = :chain, size = :size "
        "WHERE id = :id",
        {name: getattr(record, name) for name in Record.__slots__}
        | {
            "header": HEADER.dump(battle),
            "ended": battle.phase == "ended",
            "campaign": battle.campaign,
        },
    )
    record.battle, record.stored_seats = battle, dict(record.seats)


def _save_sealed(db: Db, record: Record, battle: Battle) -> None:
    """The rows of the phase that the battle is now in. An earlier phase's stay, for undo."""
    before, phase = record.battle, (record.id, battle.turn, battle.phase)
    if (before.turn, before.phase, before.sealed) != (battle.turn, battle.phase, battle.sealed):
        db.queue("DELETE FROM sealed WHERE battle = ? AND turn = ? AND phase = ?", phase)
        rows = ((*phase, s.piece, s.seat, SEALED.dump(s.actions)) for s in battle.sealed)
        db.queue("INSERT INTO sealed VALUES (?, ?, ?, ?, ?, ?)", *rows)
