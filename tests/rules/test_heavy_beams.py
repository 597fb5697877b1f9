import pytest

from bot.rules.events import Checked
from bot.rules.refusal import Refusal
from tests.scenario import Scenario

HEAVY = "mass 60, hull 12, firecon, bps 3, emitter 2 (f), emitter 1 (f)"


def test_the_2000_example_die_for_die():
    s = Scenario(HEAVY)
    fired = s.fire("emitter2", 15, "2 4 5", energy=3)
    assert [roll.damage for roll in fired.shots[0].rolls] == [0, 2, 3]
    assert s.charges() == [3]


def test_screens_and_kravak_armour_add_and_ordinary_armour_absorbs():
    s = Scenario(HEAVY, "name T, mass 90, hull 40, armour 3, screens 1, kravak armour 2")
    assert s.fire("emitter1", 5, "6 5", target="T").damage == 5
    assert (s[1].armour_left, s[1].hull_damage) == (0, 2)


def test_emitters_ignore_the_range_steps_ruling():
    assert Scenario(HEAVY, range_steps="exceeded").fire("emitter1", 6, "6", energy=1).damage == 5


def test_an_emitter_takes_twice_its_class_at_most():
    with pytest.raises(Refusal, match="2 EP a shot at most"):
        Scenario(HEAVY).fire("emitter1", 5, energy=3)


def test_emitters_draw_in_the_order_named():
    s = Scenario(HEAVY)
    s.set("bps3", charge=4)
    with pytest.raises(Refusal, match="emitter1 is left with no EP"):
        s.fire("emitter2 emitter1", 5)
    assert [shot.energy for shot in s.fire("emitter1 emitter2", 5, "1111").shots] == [2, 2]


def test_all_leaves_out_an_emitter_with_nothing_left():
    s = Scenario(HEAVY)
    s.set("bps3", charge=3)
    assert s.fire("all", 5, "111").left_out == ("emitter1 is left with no EP.",)


def test_each_emitter_draws_on_its_own_bps_and_never_on_capacitors():
    s = Scenario("mass 60, beam 1, bps 1, emitter 2, bps 2, emitter 1")
    s.fire("emitter2", 5, "1 1")
    assert s.charges() == [2, 0, 4]


@pytest.mark.parametrize(("level", "charges"), [(1, [0, 0, 0]), (3, [1, 2, 3]), (4, [2, 4, 4])])
def test_a_damaged_bps_stores_half_and_gains_a_quarter(level, charges):
    s = Scenario(f"mass 60, hull 12, bps {level}", repairs="off")
    s.hit(3, "6")
    assert (s.down(), s.charges(), s[0].hull_damage) == ({f"bps{level}": "damaged"}, [0], 3)
    assert [(s.end_phase(), *s.charges())[1] for _ in charges] == charges


def test_an_explosion_can_force_another_check():
    s = Scenario("mass 60, hull 12, bps 3, pds")
    s.set("bps3", state="damaged", charge=3)
    s.hit(3, "6 1  5")
    assert s[0].hull_damage == 6
    assert [check.fails_on for check in s.told(Checked)] == [6, 5]
    assert s.down() == {"bps3": "lost", "pds": "lost"}


def test_an_explosion_can_destroy_the_ship():
    s = Scenario("mass 60, hull 4, bps 3")
    s.set("bps3", state="damaged", charge=3)
    s.hit(1, "6")
    assert s[0].destroyed
