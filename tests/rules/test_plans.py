"""Secret plans, and the plan that is suggested."""

import random

from hypothesis import given
from hypothesis import strategies as st

from bot.captain.fire_plan import suggest
from bot.rules import actions
from bot.rules.combat.plans import rehearse
from bot.rules.dice import Dice
from bot.rules.engine import apply
from bot.rules.events import Fired
from tests.scenario import HULK, Scenario, sheets

positions = st.tuples(st.integers(-15, 15), st.integers(-15, 15), st.integers(1, 12), st.just(0))


def rolled(seed):
    rng = random.Random(seed)
    return Dice((), iter(lambda: rng.randint(1, 6), None))


def fleets(ships):
    """Every other ship is seat 1's, and the rest are seat 2's."""
    s = Scenario(*(f"name S{n}, {sheet}" for n, (sheet, _) in enumerate(ships)))
    s.on_map(*(at for _, at in ships))
    return s.battle.with_pieces(*(ship.but(seat=2 - ship.id % 2) for ship in s.battle.ships))


battles = st.lists(st.tuples(sheets(), positions), min_size=2, max_size=6).map(fleets)


@given(battles)
def test_a_suggested_plan_is_legal_and_picks_no_friend(battle):
    plan = suggest(battle, 1)
    assert len(rehearse(battle, plan.shots)[1]) == len(plan.shots)
    assert all(battle.ship(shot.target).seat == 2 for shot in plan.shots)
    assert apply(battle, 1, plan, Dice(()))[1] == []


@given(battles)
def test_the_result_does_not_depend_on_who_came_first(battle):
    def play(*seats):
        now, dice = battle, rolled(1)
        for seat in seats:
            now, _ = apply(now, seat, suggest(now, seat), dice)
            now, told = apply(now, seat, actions.Done(), dice)
        return now, told

    assert play(1, 2) == play(2, 1)


def test_a_wave_gun_ship_has_no_screens_whoever_fires_first():
    waver = ("mass 60, screens 2, wave gun", (0, 0, 12, 0))
    gunner = ("mass 60, hull 60, firecon, battery 3 (all)", (0, 10, 6, 0))
    for ships in ([waver, gunner], [gunner, waver]):
        battle = fleets(ships)
        wave, other = sorted(battle.ships, key=lambda ship: -ship.screens)
        charged = wave.with_systems(wave.system("wavegun").but(charge=6))
        battle, dice = battle.with_pieces(charged), rolled(1)
        for ship, target, weapon in ((other, wave, "battery3"), (wave, other, "wavegun")):
            battle, _ = apply(battle, ship.seat, actions.Fire(ship.id, (weapon,), target.id), dice)
            battle, told = apply(battle, ship.seat, actions.Done(), dice)
        (shot,) = (e for e in told if isinstance(e, Fired) and e.ship_id == other.id)
        assert shot.screens == 0


def test_spare_fire_controls_take_what_a_sure_kill_leaves():
    gunner = "mass 200, hull 60, 2 firecon, 12 battery 3 (all)"
    weak, strong = "mass 60, hull 1, points 5000", HULK.partition(", ")[2]
    places = [(0, 0, 12, 0), (0, 5, 6, 0), (90, 90, 6, 0), (0, 6, 6, 0)]
    battle = fleets(list(zip([gunner, weak, strong, strong], places, strict=True)))
    counts = {shot.target: len(shot.weapons) for shot in suggest(battle, 1).shots}
    assert (sum(counts.values()), counts[2] <= 4) == (12, True)


def test_a_poor_shot_does_not_empty_a_bps():
    def left(range_):
        gunner = ("mass 60, hull 20, firecon, bps 3, emitter 2 (f)", (0, 0, 12, 0))
        battle = fleets([gunner, (HULK.partition(", ")[2], (0, range_, 6, 0))])
        paid, _ = rehearse(battle, suggest(battle, 1).shots)
        return paid.ship(1).system("bps3").charge

    assert left(5) < 3 <= left(29)
