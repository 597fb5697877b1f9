"""The odds against every way that the firing code's dice can fall."""

from collections import Counter
from fractions import Fraction
from itertools import repeat

import pytest

from bot.rules.catalogue import WEAPONS
from bot.rules.dice import Dice
from bot.rules.fire import fire, prepare
from bot.rules.kinds import Aim
from bot.rules.odds import Armament, curves, odds
from bot.rules.practice import gun_platform
from bot.rules.rulings import Rulings
from bot.rules.sighting import Attack
from tests.scenario import Scenario

TARGET = "name T, mass 40, hull 5, rows 2, armour 2, screens 1"
FB = "mass 60, hull 12, firecon"
DEEPEST = 11
CASES = [
    ("mass 60, beam 3, beam 1", "all", 9),
    ("mass 60, b5 shadow+2, beam 2", "beam2", 13),
    ("mass 60, bps 2, emitter 2", "emitter2", 13),
    ("mass 60, battery 3", "battery3", 12),
    (f"{FB}, battery 2", "battery2", 12),
    ("mass 60, 2 torpedo", "all", 15),
    (f"{FB}, torpedo, beam 2", "all", 7),
    (f"{FB}, 2 needle", "needle needle", 12),
    ("mass 60, submunition", "submunition", 6),
    (f"{FB}, submunition", "submunition", 18),
    ("mass 60, wave gun", "wavegun", 30),
]


def outcomes(s, attack, faces=()):
    """Simultaneous fire keeps the checks' dice out of it. Only endless rerolls are cut short."""
    dice = Dice(faces, repeat(1))
    battle, events = fire(s.battle, s[0], attack, dice)
    if len(dice.used) == len(faces):
        yield 6.0 ** -len(faces), events[0].damage, battle.ships[1]
    elif len(faces) < DEEPEST:
        for face in range(1, 7):
            yield from outcomes(s, attack, (*faces, face))


def test_the_cases_cover_every_weapon():
    assert {system.kind for case in CASES for system in Scenario(case[0])[0].systems} >= set(
        WEAPONS
    )


@pytest.mark.parametrize(("sheet", "weapon", "range_"), CASES)
def test_odds_equal_an_enumeration_of_firing(sheet, weapon, range_):
    s = Scenario(sheet, TARGET, fire="simultaneous")
    if weapon == "wavegun":
        s.set("wavegun", charge=6)
    attack = Attack(weapon, range_, target="T", system="screen" if "needle" in weapon else None)
    _, volley = prepare(s.battle, s[0], attack)
    found = odds([die for load in volley.loads for die in load.dice], s[1])
    fallen = list(outcomes(s, attack))
    cut_short = abs(1 - sum(chance for chance, _, _ in fallen))
    assert cut_short < 1e-6

    def near(value):
        return pytest.approx(value, abs=cut_short + 1e-12)

    chances = Counter()
    for chance, damage, _ in fallen:
        chances[damage] += chance
    assert list(found.chances) == near([chances[n] for n in range(len(found.chances))])
    assert found.mean == pytest.approx(
        sum(n * p for n, p in chances.items()), abs=30 * cut_short + 1e-12
    )
    assert found.destroy == near(sum(p for p, _, ship in fallen if not ship.boxes_left))
    assert found.check == near(
        sum(p for p, _, ship in fallen if ship.boxes_left and ship.rows_done)
    )
    assert found.strike == near(sum(p for p, _, ship in fallen if ship.needle_hits))


def curve(weapon):
    ship, _ = gun_platform(weapon)
    armament = Armament(weapon, ship.frame, tuple(s for s in ship.systems if s.arcs))
    return curves([armament], Aim(0, Rulings()))[0]


def test_a_beam_outdoes_a_battery_of_its_weight_as_the_post_says():
    beam, battery = curve("beam3"), curve("A battery")
    assert beam.mass == battery.mass == 3
    assert (beam.mean(6), battery.mean(6)) == (Fraction(7, 2), 2)
    assert all(beam.mean(r / 2) > battery.mean(r / 2) for r in range(120))


def test_the_mean_of_endless_rerolls_is_exact():
    assert curve("fb battery1").mean(1) == Fraction(4, 5)
