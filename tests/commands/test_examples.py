"""The two posts' worked examples, through the slash commands."""

from tests.scenario import GALAHAD


async def test_the_galahad_takes_a_spin(game):
    job = game.alice
    assert "221 points" in await job("ship add", systems=GALAHAD)
    await job("energy")
    volley = await job("fire", weapon="all", range=27, screens=0, dice="4 3 6")
    assert "5 damage" in volley
    assert "Beam 3 🎲 4 − 2 range = 2" in volley
    assert "entered" in volley
    assert await game.charges("Galahad") == [3, 0]
    await job("energy", dice="4")
    await job("power split", to="cap4=2 cap6=1")
    assert await game.charges("Galahad") == [4, 2]
    short = await job.refused("fire", weapon="all", range=11, screens=3)
    assert "need 7" in short
    assert "has 6" in short
    await job("fire", weapon="beam3 beam2", range=11, screens=3, dice="5 3")
    assert await game.charges("Galahad") == [1, 0]
    log = (await game.export())["log"]
    assert [(e["dice"], e["damage"]) for e in log if e["action"] in ("fire", "energy")] == [
        ([], 0),
        ([4, 3, 6], 5),
        ([4], 0),
        ([5, 3], 2),
    ]


async def test_three_ep_at_fifteen(duel):
    shot = await duel.bob("fire", weapon="emitter2", range=15, energy=3, dice="2 4 5")
    assert "5 damage" in shot
    assert "🎲 2 → 0 · 🎲 4 → 2 · 🎲 5 → 3" in shot
    assert await duel.charges("Anvil") == [3]
