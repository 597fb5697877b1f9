import pytest


@pytest.fixture
async def rivals(game):
    await game.alice("ship add", design="Galahad")
    await game.bob("ship add", design="Anvil")
    await game.next_phase()
    return game


async def test_in_a_duel_entered_dice_need_the_opponent(rivals):
    request = await rivals.alice("fire", weapon="beam3", range=3, dice="6")
    assert "dice:6" in request
    assert await rivals.charges("Galahad") == [6, 4]
    assert "your own" in await rivals.alice.press_refused(request, "Approve")
    assert "another side" in await rivals.carol.press_refused(request, "Approve")
    await rivals.restart()
    shot = await rivals.bob.press(request, "Approve")
    assert "6 damage" in shot
    assert "approved by bob" in shot
    assert "answered" in await rivals.bob.press_refused(request, "Approve")


async def test_a_request_lapses_with_the_next_action_but_not_a_done_mark(rivals):
    request = await rivals.alice("battle set", ruling="aft_fire", value="on")
    await rivals.alice("energy")
    assert "aft_fire: on" in await rivals.bob.press(request, "Approve")
    request = await rivals.alice("turn next")
    await rivals.bob("fire", weapon="emitter1", range=3)
    assert "lapsed" in await rivals.bob.press_refused(request, "Approve")


async def test_a_declined_request_is_gone(rivals):
    request = await rivals.alice("ship remove", ship="Anvil")
    assert "declined" in await rivals.bob.press(request, "Decline")
    await rivals.bob.press_refused(request, "Approve")


async def test_the_impossible_is_refused_without_asking_anyone(rivals):
    assert "no weapon" in await rivals.alice.refused("fire", weapon="beam1", range=3, dice="6")


async def test_who_is_a_referee(rivals):
    assert "Only a referee" in await rivals.carol.refused("turn next")
    await rivals.bob.press(await rivals.alice("battle referee", user=rivals.carol), "Approve")
    assert "referee's act" in await rivals.carol("fire", weapon="beam3", range=3, ship="Galahad")
    assert "cannot referee" in await rivals.carol.refused("battle referee", user=rivals.bob)


async def test_a_moderator_who_plays_is_no_referee(game):
    moderator = game.player("mod", manage_messages=True)
    await game.alice("ship add", design="Galahad")
    request = await moderator("ship add", design="Anvil", charge="full")
    await game.alice.press(request, "Approve")
    assert "Approve" in (await moderator("turn next")).labels


async def test_sinking_the_opponent_makes_nobody_a_referee(rivals):
    await rivals.bob("ship damage", ship="Anvil", amount=99)
    assert "Approve" in (await rivals.alice("turn next")).labels


async def test_an_ally_may_ask_to_fire_but_may_not_approve(game):
    await game.alice("ship add", design="Galahad", side="Red")
    await game.carol("ship add", design="Galahad", side="red")
    await game.bob("ship add", design="Anvil")
    request = await game.carol("fire", weapon="beam3", range=3, ship="Galahad")
    await game.alice.press_refused(request, "Approve")
    assert "Galahad fires" in await game.bob.press(request, "Approve")


async def test_a_late_ship_needs_approval(rivals):
    request = await rivals.carol("ship add", design="Anvil")
    assert "Anvil 2" in request
    await rivals.alice.press(request, "Approve")
    assert (await rivals.ship("Anvil 2"))["captain"] == str(rivals.carol.id)


async def test_only_the_opener_sets_rulings_alone_and_only_in_set_up(game):
    await game.alice("ship add", design="Galahad")
    await game.bob("ship add", design="Anvil")
    assert "Approve" in (await game.bob("battle set", ruling="aft_fire", value="on")).labels
    await game.alice("battle set", ruling="entered_dice", value="nobody")
    assert "no entered dice" in await game.alice.refused("fire", weapon="beam3", range=3, dice="6")
    assert "entered_dice: nobody" in await game.bob("battle rulings")


async def test_after_48_hours_an_absent_opponent_cannot_hold_up_the_turn(rivals):
    await rivals.pass_hours(47)
    assert "Approve" in (await rivals.alice("turn next")).labels
    await rivals.pass_hours(2)
    assert "Turn 2" in await rivals.alice("turn next")


async def test_an_opponent_who_was_done_and_waiting_is_not_absent(rivals):
    await rivals.bob("energy")
    await rivals.pass_hours(72)
    await rivals.alice("energy")
    assert "Approve" in (await rivals.alice("turn next")).labels


async def test_the_captain_who_stalls_cannot_end_the_battle_alone(rivals):
    await rivals.bob("energy")
    await rivals.pass_hours(72)
    confirm = await rivals.alice.refused("battle end")
    assert "Approve" in (await rivals.alice.press(confirm, "Confirm")).labels


async def test_a_referee_needs_approval_to_take_a_ship(rivals):
    moderator = rivals.player("mod", manage_messages=True)
    assert "Approve" in (await moderator("ship adjust", ship="Anvil", captain=moderator)).labels


async def test_a_withdrawn_decoy_does_not_make_an_ally_an_opponent(game):
    await game.alice("ship add", design="Kestrel", side="Blue")
    await game.alice("ship add", design="Galahad", side="Red")
    await game.bob("ship add", design="Anvil", side="Blue")
    await game.carol("ship add", design="Chisel", side="Red")
    await game.next_phase(game.alice, game.bob, game.carol)
    await game.alice("ship remove", ship="Kestrel")
    await game.carol.press_refused(await game.alice("ship remove", ship="Anvil"), "Approve")


async def test_under_simultaneous_fire_nobody_shoots_and_runs(charted):
    await charted.next_phase()
    await charted.alice("fire", weapon="beam3", target="Anvil")
    assert "Approve" in (await charted.alice("ship remove", ship="Galahad")).labels
