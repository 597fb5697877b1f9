"""Captains, newcomers and moderators try every command, in any order.

The test keeps its own account of who may do what, from what each player typed and pressed.
"""

import random
from collections import Counter, defaultdict
from dataclasses import replace
from functools import partial

import pytest

from bot.records import Command, Person, Question, Secret, Undo
from bot.referee import pipeline
from bot.referee.context import Caller
from bot.referee.retention import confirm_forget, forget_player
from bot.rules import actions
from bot.rules.actions import Recruit
from bot.rules.battle import side
from bot.rules.map.geometry import Position
from bot.rules.refusal import Refusal
from bot.rules.turn import awaited
from bot.rules.victory import verdict
from bot.shipyard.builtin import built_in

GALAHAD, RIPTIDE = ((Recruit(d),) for d in built_in() if d.name in ("Galahad", "Riptide"))
USERS = [11, 12, 13, 14, 15]
MODERATORS = {12, 15}
HOUR = 3600


def random_command(rng, context):
    battle, someone = context.battle, context.seat_of(Person(rng.choice(USERS), "x"))
    ship, target = (rng.choice([ship.id for ship in battle.present] or [9]) for _ in range(2))
    ruling = rng.choice([("entered_dice", "anyone"), ("start", "empty"), ("aft_fire", "on")])
    at = Position(0, rng.randint(-9, 9), rng.choice([6, 12]), 0)
    action = rng.choice(
        [
            actions.Join(RIPTIDE, context.seat, rng.choice([None, "Red", "Blue"])),
            actions.Join(GALAHAD, rng.choice([context.seat, someone])),
            *[actions.Fire(ship, None, target, None if battle.map else 5)] * 3,
            *[actions.Done()] * 4,
            actions.Resume(),
            actions.EndPhase(),
            Undo(),
            actions.Withdraw(ship),
            actions.Damage(ship, rng.choice([1, 5])),
            actions.Place(ship, at),
            actions.Adjust(ship, hull_damage=rng.randint(0, 3)),
            actions.Adjust(ship, captain=someone),
            rng.choice([actions.SetWaveMode(ship, "off"), actions.AssignRepair(ship, "drive")]),
            actions.SplitEnergy(ship, (("cap4", 1),)),
            actions.SetRuling(*ruling),
            rng.choice([actions.Configure("", rng.random() < 0.5), actions.NameReferee(someone)]),
            actions.EndBattle() if rng.random() < 0.1 else actions.Done(),
        ]
    )
    takes_dice = isinstance(action, actions.Fire | actions.Done | actions.EndPhase)
    return Command(action, (6,) if takes_dice and rng.random() < 0.25 else ())


class Account:
    """What the test knows of one battle's people, by their Discord ids."""

    def __init__(self):
        self.acted = defaultdict(float)
        self.phase_began = 0

    def check(self, command, actor, agreed, before, after, now):
        """Returns why the change was allowed. `agreed` are the actor and those who approved."""
        act, old, new = command.action, before.battle, after.battle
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

        ends_phase = isinstance(act, actions.Done | actions.EndPhase | actions.EndBattle)
        if command.dice and old.rulings.entered_dice != "anyone":
            assert not unheard()
        if ends_phase and (old.turn, old.phase) != (new.turn, new.phase):
            if {user[seat] for seat in awaited(old)} <= agreed and new.phase != "ended":
                return "all done"
            if verdict(old) and new.phase == "ended":
                assert actor in map(user.get, old.captained)
                return "decided"
            idle = [c for c in captains if now - max(self.acted[c], self.phase_began) >= 48 * HOUR]
            assert not unheard(excused=idle)
            return "forced"
        if (old.turn, old.phase) != (new.turn, new.phase) and not isinstance(act, Undo):
            done = {user.get(seat) for seat in old.done}
            # A shot in set-up; or the last captain awaited has lost their last ship.
            live = {user[s.seat] for s in new.live if s.seat in user}
            assert live <= done | agreed
            if old.phase != "setup":
                return "all done"
        terms = ("rulings", "map", "referees")
        by_opener = isinstance(act, actions.Configure | actions.SetRuling) and old.phase == "setup"
        if by_opener or (isinstance(act, actions.Join) and old.phase == "setup"):
            if len(agreed) == 1 and by_opener:
                assert actor == user.get(old.opener)
            assert {user.get(seat) for seat in new.done if new.fleet(seat)} <= {actor, None}
            return "set-up"
        if any(getattr(old, term) != getattr(new, term) for term in terms):
            assert not unheard()
        if len(new.ships) > len(old.ships) and len(old.captained) > 1:
            assert not unheard()
        by_id = {ship.id: ship for ship in new.ships}
        for ship in old.ships:
            if by_id.get(ship.id) != ship and user.get(ship.seat, actor) not in agreed:
                assert (act.type, act.target) == ("fire", ship.id)
                assert user[old.ship(act.ship).seat] in agreed
        return "consent" if len(agreed) > 1 else "own"


@pytest.mark.parametrize("seed", range(12))
async def test_no_ship_or_term_changes_without_consent_a_referee_or_an_attack(
    game, monkeypatch, seed
):
    rng, referee, keys = random.Random(seed), game.bot.referee, iter(range(10**6))
    monkeypatch.setattr("bot.referee.randomness.new_seed", lambda: rng.randbytes(16))
    account, requests, sent, reasons = Account(), {}, [], Counter()

    def caller(user):
        who = Caller(Person(user, "x"), game.channel.id, str(next(keys)), game.guild.id)
        return replace(who, moderator=user in MODERATORS)

    async def record():
        return (await referee.view(caller(99))).last

    async def joining(context):
        return Command(actions.Join(GALAHAD, context.seat))

    async def anything(context):
        sent.append(random_command(rng, context))
        return sent[-1]

    for _ in range(500):
        before, user, roll = await record(), rng.choice(USERS[:3] * 3 + USERS), rng.random()
        if before is None or before.battle.phase == "ended":
            account, requests = Account(), {}
            for captain in rng.sample(USERS[:3], 2):
                await referee.play(caller(captain), joining)
            continue
        try:
            if roll < 0.02:
                await game.pass_hours(rng.choice([20, 49]))
                continue
            if roll < 0.025:
                async with referee.look(caller(user)) as context:
                    asked_at, held = (await confirm_forget(context)).buttons[0].args
                await forget_player(referee, caller(user), int(asked_at), int(held))
                continue
            if requests and roll < 0.35:
                id_ = rng.choice(list(requests)[-2:])
                approve = partial(pipeline.answer, id_=id_, approved=True)
                reply = await referee.play(caller(user), approve)
                act, actor, agreed = requests[id_]
                agreed.add(user)
            else:
                reply = await referee.play(caller(user), anything)
                act, actor, agreed = sent[-1], user, {user}
        except Refusal:
            assert (await record()).battle == before.battle
            continue
        after = await record()
        if isinstance(reply, Question):
            assert after.battle == before.battle
            continue
        if isinstance(reply, Secret):
            assert after.battle.but(sealed=()) == before.battle.but(sealed=())
            continue
        if asked := [button for button in reply[0].buttons if button.verb == "approve"]:
            assert after.battle == before.battle
            requests.setdefault(int(asked[0].args[1]), (act, actor, agreed))
            continue
        reasons[account.check(act, actor, agreed, before, after, referee.now())] += 1
        account.acted[user] = referee.now()
        if after.stamp != before.stamp:
            account.phase_began = referee.now()
    assert reasons["consent"] + reasons["referee"] > 0
    assert len(reasons) >= 3
