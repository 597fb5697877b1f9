import gzip
import json

from bot.display.card import Card
from bot.referee.queries import export
from tests.extremes import (
    BOLTS,
    LAUNCHERS,
    MONSTER,
    PDS,
    RACKS,
    SCATTERGUNS,
    name,
    ordnance_muster,
    ordnance_turn,
    script,
)


async def test_every_reply_fits_at_every_limit(game):
    referee = game.player("referee", manage_messages=True)
    for player, command, options in script(game.alice, game.bob, referee):
        options = dict(options)
        reply = await (player.privately if options.pop("private", False) else player)(
            command, **options
        )
    checks = (await reply.files())["full.txt"].decode()
    assert all(name(number) in checks for number in range(100))
    for command, option in (
        ("fire", "weapon"),
        ("fire", "target"),
        ("repair", "system"),
        ("orders", "ship"),
    ):
        assert len(await game.alice.hints(command, option)) == 25
    form = await game.alice.type("orders")
    boxes = [label["component"] for label in form.result.modal["components"]]
    assert "Your orders" in await game.alice.submit(
        form, {box["custom_id"]: box["value"] for box in boxes}
    )
    assert len((await game.export())["ships"]) == 100
    assert "is over" in await referee.press(await referee.privately("battle end"), "Confirm")
    for command in ("campaign roster", "campaign history"):
        assert name(99) in (await (await referee(command)).files())["full.txt"].decode()


async def test_every_reply_fits_with_ordnance_at_the_limits(game):
    """A few ships of each design are full of mounts. The benchmark fills all hundred."""
    referee, alice = game.player("referee", manage_messages=True), game.alice
    sheets = (RACKS, PDS, BOLTS, SCATTERGUNS, LAUNCHERS)
    for player, command, options in ordnance_muster(alice, game.bob, referee, sheets, ships=10):
        await player(command, **options)
    for player, command, options in ordnance_turn(alice, game.bob, referee, sheets):
        options = dict(options)
        reply = await (player.privately if options.pop("private", False) else player)(
            command, **options
        )
        if command == "play":
            assert "Your launches" in await alice.press(reply, "Launches")
        if command == "turn next":
            assert "40 plasma bolts" in reply
    assert "undone" in reply


async def test_past_each_limit_the_refusal_names_it(game):
    for options, limit in (
        ({"systems": MONSTER + ", pds"}, "100 systems"),
        ({"systems": "mass 1001"}, "1,000"),
        ({"systems": "mass 30, bps 11"}, "10"),
        ({"design": "Galahad", "name": "x" * 6000}, "40 characters"),
        ({"design": "Galahad", "side": "x" * 41}, "40 characters"),
    ):
        assert limit in await game.alice.refused("ship add", **options)


async def test_a_long_export_is_compressed_and_then_thinned(duel, monkeypatch):
    whole = await duel.export()
    size = len(gzip.compress(json.dumps(whole, indent=1).encode()))
    monkeypatch.setattr(export, "ATTACHMENT_BYTES", size + 100)
    assert list(await (await duel.alice("battle export")).files()) == ["battle.json.gz"]
    assert await duel.export() == whole
    monkeypatch.setattr(export, "ATTACHMENT_BYTES", size - 200)
    assert (await duel.export())["log"] == [
        {k: v for k, v in e.items() if k != "events"} for e in whole["log"]
    ]


def test_a_hundred_captains_are_all_pinged():
    card = Card(lines=["Turn 1"], pings=range(10**18, 10**18 + 100))
    contents = [part.message()["content"] for part in (card, card.sequel())]
    assert (sum(content.count("@") for content in contents), max(map(len, contents)) <= 2000) == (
        100,
        True,
    )


async def test_a_full_record_can_only_be_exported_and_ended(duel, monkeypatch):
    request = await duel.alice("battle set", ruling="deadline", value="1")
    await duel.bob.press(request, "Approve")
    monkeypatch.setattr("bot.rules.limits.RECORD_BYTES", 1000)
    assert "exported and ended" in await duel.alice.refused("fire", weapon="beam3", range=3)
    await duel.pass_hours(2)
    assert (await duel.export())["turn"] == 1
    request = await duel.alice.press(await duel.alice.refused("battle end"), "Confirm")
    assert "is over" in await duel.bob.press(request, "Approve")
