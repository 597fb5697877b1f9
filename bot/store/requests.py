"""Referee's acts that a captain has asked for, waiting for approval."""

import json
from dataclasses import dataclass

from bot.store.connection import Db


@dataclass(frozen=True, slots=True)
class Request:
    seat: int
    command: str
    act: str
    approvers: tuple[int, ...] = ()


async def waiting(db: Db, battle: int, after_action: int) -> dict[int, Request]:
    """Those that have not lapsed, by id."""
    rows = await db.execute_fetchall(
        "SELECT id, seat, command, act, approvers FROM requests "
        "WHERE battle = ? AND after_action = ?",
        (battle, after_action),
    )
    return {
        id_: Request(seat, command, act, tuple(json.loads(approvers)))
        for id_, seat, command, act, approvers in rows
    }


async def add(db: Db, battle: int, after_action: int, request: Request) -> int:
    """Also clears away the requests that have lapsed."""
    query = "DELETE FROM requests WHERE battle = ? AND after_action < ?"
    await db.execute(query, (battle, after_action))
    return await db.insert(
        "INSERT INTO requests (battle, after_action, seat, command, act) VALUES (?, ?, ?, ?, ?)",
        (battle, after_action, request.seat, request.command, request.act),
    )


async def set_approvers(db: Db, request: int, approvers: tuple[int, ...]) -> None:
    query = "UPDATE requests SET approvers = ? WHERE id = ?"
    await db.execute(query, (json.dumps(approvers), request))


async def renew(db: Db, requests: list[int], after_action: int) -> None:
    """Keep these from lapsing with the action just taken."""
    query = "UPDATE requests SET after_action = ? WHERE id = ?"
    await db.executemany(query, [(after_action, request) for request in requests])


async def remove(db: Db, request: int) -> None:
    await db.execute("DELETE FROM requests WHERE id = ?", (request,))
