"""Referee's acts that a captain has asked for, waiting for approval."""

from dataclasses import dataclass

from bot.store.connection import Db


@dataclass(frozen=True, slots=True)
class Request:
    after_action: int
    seat: int
    command: str
    act: str


async def waiting(db: Db, battle: int) -> dict[int, Request]:
    rows = await db.execute_fetchall(
        "SELECT id, after_action, seat, command, act FROM requests WHERE battle = ?", (battle,)
    )
    return {row[0]: Request(*row[1:]) for row in rows}


async def add(db: Db, battle: int, request: Request) -> int:
    """Also clears away lapsed requests, and this captain's last one of the same command."""
    await db.execute(
        "DELETE FROM requests WHERE battle = ? AND (after_action < ? OR seat = ? AND command = ?)",
        (battle, request.after_action, request.seat, request.command),
    )
    return await db.insert(
        "INSERT INTO requests (battle, after_action, seat, command, act) VALUES (?, ?, ?, ?, ?)",
        (battle, request.after_action, request.seat, request.command, request.act),
    )


async def remove(db: Db, request: int) -> None:
    await db.execute("DELETE FROM requests WHERE id = ?", (request,))
