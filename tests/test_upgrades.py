"""Backups, migrations, and the database that every later version must open."""

import json
import shutil
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import pytest

from bot.cli import main
from bot.rules.refusal import Refusal
from bot.store import migrate
from bot.store.database import Database
from tests.game import raw_text

FIXTURES = Path(__file__).parent / "fixtures"


def holds(now, then):
    """Later versions may add keys to an export, and must keep the rest."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


async def adopt(game, name):
    """Start the bot on a fixture, with this simulator's ids in place of its own."""
    await game.bot.close()
    shutil.copy(FIXTURES / f"{name}.sqlite", game.path)
    ids = {1: game.guild.id, 2: game.channel.id, 3: game.alice.id, 4: game.bob.id}
    with closing(sqlite3.connect(game.path)) as db, db:
        for table, column in db.execute(
            "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c "
            "WHERE c.name IN ('guild', 'channel', 'user', 'creator')"
        ).fetchall():
            db.executemany(f"UPDATE {table} SET {column} = ?2 WHERE {column} = ?1", ids.items())
    await game.restart(after_hours=1)
    export = json.loads((FIXTURES / f"{name}.json").read_text(encoding="utf-8"))
    for ship in export["ships"] + export["withdrawn"]:
        ship["captain"] = str(ids[int(ship["captain"])])
    return export


async def test_a_format_4_database_opens_whole_and_plays_on(game):
    alice, bob = game.alice, game.bob
    expected = await adopt(game, "format-4")
    assert holds(await game.export(), expected)
    assert any("Posted late" in raw_text(message) for message in game.history())
    assert "Heirloom" in await alice.privately("design list")
    assert "Chisel destroyed" in await bob("campaign roster")
    history = await bob("campaign history")
    assert ("Camlann" in history, "Anvil repaired" in history) == (True, True)
    page = await bob.privately("log")
    while "◀ Earlier" in page.labels:
        page = await bob.press(page, "Earlier")
    assert "Badon is in set-up" in page
    await game.pass_hours(24)
    assert "S1+2" in raw_text(game.history()[-1])
    await alice("fire", weapon="all", ship="Galahad", target="Anvil")
    (game.path.parent / "battle.json").write_text(json.dumps(await game.export()))
    assert main(["verify", str(game.path.parent / "battle.json")]) == 0
    while "nothing left" not in (request := await alice.type("undo")):
        if "Approve" in request.labels:  # until bob's ships are undone, and alice is alone
            await bob.press(request, "Approve")
    assert (await game.export())["ships"] == []


async def test_a_live_backup_is_consistent_and_restores_as_the_manual_says(
    duel, tmp_path, monkeypatch
):
    monkeypatch.setenv("FIRECON_DATABASE", str(duel.path))
    copies = [tmp_path / f"copy-{n}.db" for n in range(8)]
    copier = threading.Thread(target=lambda: [main(["backup", str(copy)]) for copy in copies])
    copier.start()
    while copier.is_alive():
        await duel.next_phase()
    for copy in copies:
        with closing(sqlite3.connect(copy)) as db:
            assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            assert db.execute(
                "SELECT actions = (SELECT count(*) FROM journal) FROM battles"
            ).fetchone() == (1,)

    before, copy = await duel.export(), tmp_path / "last.db"
    assert main(["backup", str(copy)]) == 0
    await duel.alice("fire", weapon="all", range=1, target="Anvil")
    await duel.next_phase()
    seen = [seed["seed"] for seed in (await duel.export())["seeds"]]
    await duel.bot.close()
    (tmp_path / "aside").mkdir()
    for file in tmp_path.glob("firecon.db*"):
        file.rename(tmp_path / "aside" / file.name)
    shutil.copy(copy, duel.path)
    await duel.restart()
    assert await duel.export() == before
    assert "dice seal" in await duel.alice("fire", weapon="all", range=1, target="Anvil")
    await duel.next_phase()
    after = await duel.export()
    assert after["seeds"][after["log"][-2]["seed"] - 1]["seed"] not in seen
    (tmp_path / "battle.json").write_text(json.dumps(after))
    assert main(["verify", str(tmp_path / "battle.json")]) == 0


async def test_a_backup_never_overwrites_or_invents_a_database(duel, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("FIRECON_DATABASE", str(duel.path))
    assert (
        main(["backup", str(duel.path)]) == main(["backup", str(tmp_path / "no" / "folder")]) == 1
    )
    monkeypatch.setenv("FIRECON_DATABASE", str(tmp_path / "missing.db"))
    assert main(["backup", str(tmp_path / "copy.db")]) == 1
    assert len(capsys.readouterr().err.splitlines()) == 3
    assert not (tmp_path / "missing.db").exists()


def version(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


async def test_a_migration_is_backed_up_first_and_a_failed_one_changes_nothing(
    tmp_path, monkeypatch
):
    path, scripts = tmp_path / "firecon.db", migrate.migrations()
    shutil.copy(FIXTURES / "format-4.sqlite", path)
    newest, database = max(scripts), Database(path)
    monkeypatch.setattr(
        migrate, "migrations", lambda: scripts | {newest + 1: "DROP TABLE ships; nonsense"}
    )
    with pytest.raises(sqlite3.OperationalError):
        await database.open()
    assert (version(path), version(tmp_path / "firecon.db.format-4.bak")) == (newest, 4)
    monkeypatch.setattr(migrate, "migrations", lambda: scripts | {newest + 1: "DROP TABLE ships"})
    await database.open()
    await database.close()

    monkeypatch.undo()
    upgraded = path.read_bytes()
    with pytest.raises(Refusal, match="newer version"):
        await database.open()
    assert path.read_bytes() == upgraded


async def test_a_second_bot_refuses_to_start(game):
    with pytest.raises(Refusal, match="already running"):
        await Database(game.path).open()
    await game.alice("ship add", design="Galahad")
