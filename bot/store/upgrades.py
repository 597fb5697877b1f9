"""What a migration does that SQL cannot: rewriting stored JSON.

These work on plain JSON, never on today's classes, so that they mean the same in every version.
"""

import json
import sqlite3
from collections.abc import Callable
from typing import Any

from bot.rules import seals
from bot.rules.dice import seed_hash
from bot.rules.names import fold

Json = dict[str, Any]
FAILURES = {"damaged": 1, "lost": 2}


def _text(data: object) -> str:
    return json.dumps(data, separators=(",", ":"), ensure_ascii=False)


def _rewrite(
    db: sqlite3.Connection, table: str, column: str, upgrade: Callable[[Any], Any]
) -> None:
    for row, text in db.execute(f"SELECT rowid, {column} FROM {table}").fetchall():
        new = _text(upgrade(json.loads(text)))
        db.execute(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", (new, row))


def to_format_5(db: sqlite3.Connection) -> None:
    for battle, campaign in db.execute(
        "SELECT id, iif(ended, NULL, campaign) FROM battles"
    ).fetchall():
        query = "SELECT key, ship FROM roster WHERE campaign = ?"
        roster = dict(db.execute(query, (campaign,)).fetchall())
        query = "SELECT number, state FROM ships WHERE battle = ?"
        for number, state in db.execute(query, (battle,)).fetchall():
            ship = _text(_ship_5(json.loads(state), roster))
            db.execute(
                "UPDATE ships SET state = ? WHERE battle = ? AND number = ?", (ship, battle, number)
            )
        _journal_5(db, battle, roster)
    db.execute("DROP TABLE old_journal")
    for table in ("outbox", "chronicle"):
        _rewrite(db, table, "report", _report_5)


def _ship_5(ship: Json, roster: dict[str, str]) -> Json:
    """A ship from a roster learns which of its failures it brought from there."""
    if ship.get("revision") and (laid_up := roster.get(fold(ship["name"]))):
        for now, then in zip(ship["systems"], json.loads(laid_up)["systems"], strict=True):
            if old := min(FAILURES.get(system.get("state"), 0) for system in (now, then)):
                now["old_failures"] = old
    return ship


def _report_5(report: Json) -> Json:
    approver = report.pop("approver")
    return report | {"approvers": [approver] if approver else []}


def _journal_5(db: sqlite3.Connection, battle: int, roster: dict[str, str]) -> None:
    """Fill the new journal's columns, and chain the record so far for the next seal to cover."""
    seeds = db.execute("SELECT seed FROM seeds WHERE battle = ? ORDER BY number", (battle,))
    hashes = enumerate([seed_hash(seed) for (seed,) in seeds], 1)
    chain, size = "", 0
    for key, seed, undone, old_report, old_replaced in db.execute(
        "SELECT key, seed, undone, report, replaced FROM old_journal "
        "WHERE battle = ? ORDER BY number",
        (battle,),
    ):
        report, replaced = _report_5(json.loads(old_report)), json.loads(old_replaced)
        replaced["ships"] = [_ship_5(ship, roster) for ship in replaced["ships"]]
        events, number = report["events"], report["number"]
        shots = (shot for event in events for shot in event.get("shots", ()))
        damage = sum(roll["damage"] for shot in shots for roll in shot["rolls"])
        entry = {"seed": seed, "key": key, "damage": damage, "digest": seals.digest(events)}
        chain = seals.with_action(chain, report | entry)
        names = {event.get(role) for event in events for role in ("ship", "target")} - {None}
        headline = [e for n, e in enumerate(events) if not n or e["type"] in ("phase", "ended")]
        texts = [_text(x) for x in (sorted(names), report | {"events": headline}, report, replaced)]
        head = battle, number, key, seed, report["action"], report["turn"], undone
        db.execute(
            "INSERT INTO journal VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (*head, damage, entry["digest"], *texts),
        )
        size += sum(map(len, texts))
        if report["refereed"]:
            query = "UPDATE seats SET refereed = 1 WHERE battle = ? AND seat = ?"
            db.execute(query, (battle, report["seat"]))
        if number == 1 or report["action"] == "energy":
            seed_number, hash_ = next(hashes)
            chain = seals.with_seed(chain, hash_)
            query = "UPDATE seeds SET after_action = ? WHERE battle = ? AND number = ?"
            db.execute(query, (number, battle, seed_number))
    db.execute("UPDATE battles SET chain = ?, size = ? WHERE id = ?", (chain, size, battle))


UPGRADES = {5: to_format_5}
