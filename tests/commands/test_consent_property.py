"""Captains, newcomers and moderators try every command, in any order.

The test keeps its own account of who may do what, from what each player typed and pressed.
"""

import random
from collections import Counter, defaultdict
from dataclasses import replace

import pytest

from bot.referee.engineering import OrderWave, Repair, Split
from bot.referee.fleet import Add, Adjust, Damage, Place, Remove
from bot.referee.forgetting import warning
from bot.referee.gunnery import Fire
from bot.referee.history import Undo
from bot.referee.set_up import NameReferee, SetRuling, Start
from bot.referee.table import Caller
from bot.referee.turns import Done, End, Energy, Next, TakeBackDone
from bot.rules.adjust import Correction
from bot.rules.battle import side
from bot.rules.geometry import Position
from bot.rules.post import Person
from bot.rules.refusal import Refusal
from bot.rules.sighting import Attack

USERS = [11, 12, 13, 14, 15]
MODERATORS = {12, 15}
HOUR = 3600


def random_act(rng, battle, actions):
    names = [ship.name for ship in battle.present] or ["Nobody"]
    ship, someone = rng.choice(names), Person(rng.choice(USERS), "x")
    dice = rng.choice([None, None, "6"])
    attack = Attack("all", None if battle.map else 5, target=rng.choice(names))
    ruling = rng.choice([("entered_dice", "anyone"), ("start", "empty"), ("aft_fire", "on")])
    return rng.choice(
        [
            Add(design=rng.choice(["Galahad", "Riptide"]), side=rng.choice([None, "Red", "Blue"])),
            Add(design="Anvil", captain=rng.choice([None, someone])),
            *[Fire(attack=attack, ship=ship, dice=dice, confirmed=True)] * 3,
            *[Done(), Energy(dice=dice)] * 2,
            TakeBackDone(),
            Next(),
            Undo(),
            Remove(ship=ship),
            Damage(ship=ship, amount=rng.choice([1, 5])),
            Place(ship=ship, position=Position(0, rng.randint(-9, 9), rng.choice([6, 12]), 0)),
            Adjust(ship=ship, correction=Correction(hull_damage=rng.randint(0, 3))),
            Adjust(ship=ship, correction=Correction(), captain=someone),
            rng.choice([OrderWave(mode="off", ship=ship), Repair(system="drive", ship=ship)]),
            Split(to="cap4=1", ship=ship),
            SetRuling(ruling=ruling[0], value=ruling[1]),
            rng.choice([Start(map=rng.random() < 0.5), NameReferee(user=someone), Done()]),
            End(confirmed_after=actions) if rng.random() < 0.1 else Done(),
        ]
    )


class Account:
    """What the test knows of one battle's people, by their Discord ids."""

    def __init__(self):
        self.acted = defaultdict(float)
        self.phase_began = 0

    def check(self, act, actor, agreed, before, after, now):
        """Returns why the change was allowed. `agreed` are the actor and those who approved."""
        old, new = before.battle, after.battle
        user = {seat: person.id for seat, person in before.users.items()}
        captains = {user[seat] for seat in old.captains if seat in user}
        had_ships = {user[seat] for seat in old.captained if seat in user}
        referees = {user.get(seat) for seat in (old.opener, *old.referees)}
        if not captains or all(seat in user for seat in old.captained):
            referees |= MODERATORS
        takes_ship = {after.users[s.seat].id for s in new.ships if s.seat in after.users}
        if (referees - had_ships - takes_ship) & agreed:
            return "referee"
        if not captains - {actor}:
            return "alone"

        def sides(captain):
            return {side(s) for s in old.ships if user.get(s.seat) == captain} or {captain}

        def unheard(excused=()):
            """Captains of another side, for whom nobody has spoken."""
            opponents = [c for c in captains if sides(c) != sides(actor) and c not in excused]
            return [c for c in opponents if not any(sides(a) == sides(c) for a in agreed)]

        ends_phase = isinstance(act, Done | Next | End)
        if getattr(act, "dice", None) and old.rulings.entered_dice != "anyone":
            assert not unheard()
        if ends_phase and (old.turn, old.phase) != (new.turn, new.phase):
            awaited = {user[seat] for seat in old.awaited if seat in user}
            if awaited <= agreed and not isinstance(act, End):
                return "all done"
            idle = [c for c in captains if now - max(self.acted[c], self.phase_began) >= 48 * HOUR]
            assert not unheard(excused=idle)
            return "forced"
        if (old.turn, old.phase) != (new.turn, new.phase) and not isinstance(act, Undo):
            done = {user.get(seat) for seat in old.done}
            # A shot in set-up; or the last captain awaited has lost their last ship.
            live = {user[s.seat] for s in new.live if s.seat in user}
            assert (captains if old.phase == "setup" else live) <= done | agreed
            if old.phase != "setup":
                return "all done"
        terms = ("rulings", "map", "referees")
        by_opener = isinstance(act, Start | SetRuling) and old.phase == "setup"
        if by_opener or (isinstance(act, Add) and old.phase == "setup"):
            if len(agreed) == 1 and by_opener:
                assert actor == user.get(old.opener)
            assert {user.get(seat) for seat in new.done} <= {actor, None}
            return "set-up"
        if any(getattr(old, term) != getattr(new, term) for term in terms):
            assert not unheard()
        if len(new.ships) > len(old.ships) and len(old.captained) > 1:
            assert not unheard()
        now_by_number = {ship.number: ship for ship in new.ships}
        for ship in old.ships:
            if now_by_number.get(ship.number) != ship and user.get(ship.seat, actor) not in agreed:
                assert isinstance(act, Fire)
                assert act.attack.target == ship.name
                assert user[old.find(act.ship).seat] in agreed
        return "consent" if len(agreed) > 1 else "own"


@pytest.mark.parametrize("seed", range(12))
async def test_no_ship_or_term_changes_without_consent_a_referee_or_an_attack(
    game, monkeypatch, seed
):
    rng, referee, keys = random.Random(seed), game.bot.referee, iter(range(10**6))
    monkeypatch.setattr("bot.referee.keeping.new_seed", lambda: rng.randbytes(16))
    account, requests, reasons = Account(), {}, Counter()

    def caller(user):
        who = Caller(Person(user, "x"), game.channel.id, str(next(keys)), game.guild.id)
        return replace(who, moderator=user in MODERATORS)

    async def record():
        return (await referee.view(caller(99))).last

    for _ in range(500):
        before, user, roll = await record(), rng.choice(USERS[:3] * 3 + USERS), rng.random()
        if before is None or before.battle.phase == "ended":
            account, requests = Account(), {}
            for captain in rng.sample(USERS[:3], 2):
                await referee.play(caller(captain), Add(design="Galahad"))
            continue
        try:
            if roll < 0.02:
                await game.pass_hours(rng.choice([20, 49]))
                continue
            if roll < 0.025:
                async with referee.look(caller(user)) as table:
                    asked_at, held = (await warning(table)).offers[0].args
                await referee.forget(caller(user), int(asked_at), int(held))
                continue
            if requests and roll < 0.35:
                id_ = rng.choice(list(requests)[-2:])
                posts = await referee.answer(caller(user), id_, approved=True)
                act, actor, agreed = requests[id_]
                agreed.add(user)
            else:
                act = random_act(rng, before.battle, before.actions)
                actor, agreed = user, {user}
                posts = await referee.play(caller(user), act)
        except Refusal:
            assert (await record()).battle == before.battle
            continue
        after = await record()
        if asked := [offer for offer in posts[0].offers if offer.verb == "approve"]:
            assert after.battle == before.battle
            requests.setdefault(int(asked[0].args[1]), (act, actor, agreed))
            continue
        reasons[account.check(act, actor, agreed, before, after, referee.now())] += 1
        account.acted[user] = referee.now()
        if after.stamp != before.stamp:
            account.phase_began = referee.now()
    assert reasons["consent"] + reasons["referee"] > 0
    assert len(reasons) >= 3
