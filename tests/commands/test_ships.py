import re

import pytest

from tests.scenario import GALAHAD


async def test_names_are_numbered_or_refused(game):
    await game.alice("ship add", design="Galahad")
    await game.alice("ship add", design="Galahad")
    await game.alice("ship add", systems="mass 10")
    assert [s["name"] for s in (await game.export())["ships"]] == ["Galahad", "Galahad 2", "Ship 1"]
    assert "already a ship" in await game.alice.refused("ship add", name="GALAHAD", design="Anvil")
    assert "already a ship" in await game.alice.refused("ship add", systems=GALAHAD)
    assert "could be Galahad or Galahad 2" in await game.alice.refused("ship show", ship="gal")
    assert "Galahad 2" not in await game.alice("ship show", ship="galahad")


async def test_the_form_adds_a_ship_or_hands_the_text_back(game):
    form = await game.alice.type("ship add", side="Red")
    wrong = await game.alice.submit(form, {"name": "", "systems": "mass 30, baem 3"})
    assert wrong.private
    assert "mass 30, baem 3" in wrong
    form = await game.alice.type("ship add", side="Red")
    await game.alice.submit(form, {"name": "Percival", "systems": GALAHAD})
    assert (await game.ship("Percival"))["side"] == "Red"


async def test_a_text_file_is_posted_for_all_and_a_bad_one_in_private(game):
    await game.alice("ship add", file=("ship.txt", GALAHAD.encode("utf-8-sig")))
    assert (await game.ship("Galahad"))["points"] == 221
    assert "UTF-8" in await game.alice.refused("ship add", file=("ship.png", b"\x89PNG\r\n"))


async def test_an_illegal_design_needs_the_tables_leave(game):
    heavy = GALAHAD + ", beam 3"
    assert "Mass limit" in await game.alice.refused("ship add", systems=heavy)
    await game.alice("battle set", ruling="designs", value="any")
    assert "Mass limit" in await game.alice("ship add", systems=heavy)


async def test_the_start_ruling_reaches_ships_without_a_charge_of_their_own(game):
    await game.alice("ship add", design="Galahad")
    await game.alice("ship add", design="Anvil", charge="full")
    await game.alice("battle set", ruling="start", value="empty")
    assert (await game.charges("Galahad"), await game.charges("Anvil")) == ([0, 0], [6])


async def test_damage_list_and_remove(duel):
    assert "destroyed" in await duel.bob("ship damage", ship="Anvil", amount=99)
    assert "Anvil destroyed" in await duel.alice("ship list")
    assert "from 1" in await duel.alice.refused("ship damage", ship="Galahad", amount=0)
    await duel.alice("ship remove", ship="Galahad")
    assert [ship["name"] for ship in (await duel.export())["ships"]] == ["Anvil"]


@pytest.mark.parametrize(
    "name",
    ["@everyone <@1> **x** `y` ||z||", "'); DROP TABLE ships;--", "# [a](https://b.example)"],
)
async def test_a_name_stays_text(game, name):
    replies = [
        await game.alice("ship add", design="Galahad", name=name, side=name),
        await game.alice("fire", weapon="beam3", range=3),
        await game.alice("status"),
        await game.alice.refused("fire", weapon="beam3", range=3),
    ]
    assert (await game.export())["ships"][0]["name"] == name
    for reply in replies:
        assert name in reply
        assert not re.search(r"@everyone|<@1>|\*\*x|(?<!\\)\|\||(?<!\\)\]\(|https:", reply.raw)
