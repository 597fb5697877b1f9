"""`make crash`: kills a playing bot at random moments, and audits its database after each."""

import asyncio
import json
import random
import signal
import sqlite3
import sys
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

from bot.display.events.report import report_card
from bot.records import Message
from bot.rules.dice import Dice, seeded
from bot.rules.events import Adjusted, Damaged
from bot.store.json_format import PIECE, load_report

ROOT = Path(__file__).parent.parent


async def play_until(stop, path, run, seconds):
    """Returns the results that reached Discord, and the exit code."""
    command = sys.executable, "-m", "benchmarks", "victim", str(path), str(run)
    bot = await asyncio.create_subprocess_exec(*command, cwd=ROOT, stdout=asyncio.subprocess.PIPE)
    try:
        async with asyncio.timeout(120):
            # The clock starts with its first new result, so that the kill lands in play.
            lines = [await bot.stdout.readline()]
            while json.loads(lines[-1])[2]:
                lines.append(await bot.stdout.readline())
            output = asyncio.create_task(bot.stdout.read())
            await asyncio.sleep(seconds)
            bot.send_signal(stop)
            return list(map(json.loads, lines + (await output).splitlines())), await bot.wait()
    finally:
        if bot.returncode is None:
            bot.kill()


def audit(path, seen):
    """Returns the numbers of the actions in the journal, and of those still to be posted."""
    # Read-only, so that it is the next bot that has to recover the write-ahead log.
    with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert not db.execute("PRAGMA foreign_key_check").fetchall()
        rows = db.execute(
            "SELECT report, key, seeds.seed FROM journal "
            "LEFT JOIN seeds ON seeds.number = journal.seed ORDER BY journal.number"
        ).fetchall()
        ((counted,),) = db.execute("SELECT coalesce(sum(actions), 0) FROM battles")
        ships = [PIECE.load(state) for (state,) in db.execute("SELECT state FROM pieces")]
        unposted = {load_report(text).number for (text,) in db.execute("SELECT report FROM outbox")}
    reports = {}
    for text, key, seed in rows:
        report, dice = load_report(text), Dice((), seeded(seed or b"", key))
        assert report.dice == tuple(dice.roll() for _ in report.dice)
        reports[report.number] = report
    assert list(reports) == list(range(1, counted + 1)), "an action is missing or there twice"
    for number, title, _ in seen:
        assert report_card(Message(reports[number])).title == title, "an answered action differs"
    assert set(reports) <= {number for number, _, _ in seen} | unposted, "a result is lost"
    check_whole(reports.values(), ships)
    return set(reports), unposted


def check_whole(reports, ships):
    """Each action starts where the last ended, and the ships stand where the journal does."""
    charges, hull = {}, 0
    for event in (event for report in reports for event in report.events):
        for gauge in getattr(event, "gauges", ()):
            assert charges.get(gauge.system, gauge.before) == gauge.before, "energy jumps"
            charges[gauge.system] = gauge.after
        if isinstance(event, Damaged):
            hull += event.hull
            assert hull == event.hull_damage, "damage jumps"
        elif isinstance(event, Adjusted):
            hull = 0
    assert {s.id: s.charge for ship in ships for s in ship.systems if s.id in charges} == charges
    assert sum(ship.hull_damage for ship in ships) == hull
    assert sum(ship.damage_dealt for ship in ships) == sum(report.damage for report in reports)


async def main(kills):
    rng, seen = random.Random(int(kills)), []
    with tempfile.TemporaryDirectory(dir=".") as folder:
        path = Path.cwd() / folder / "firecon.db"
        for run in range(int(kills)):
            posted, code = await play_until(signal.SIGKILL, path, run, rng.uniform(0, 0.06))
            assert code == -signal.SIGKILL, "the bot ended by itself"
            seen += posted
            audit(path, seen)
        posted, code = await play_until(signal.SIGTERM, path, kills, 1)
        seen += posted
        actions, unposted = audit(path, seen)
    assert (code, unposted) == (0, set()), "SIGTERM did not let the bot finish"
    on_time, late = (Counter(n for n, _, was in seen if was == kind) for kind in (False, True))
    assert max(on_time.values()) == 1
    print(
        f"{kills} kills, {len(actions)} actions, all sound. {len(late.keys() - on_time.keys())} "
        f"results were cut off and posted late. {len(late.keys() & on_time.keys())} were posted "
        "but not yet ticked off, and came again: a killed simulator cannot say that it had them."
    )
