from dataclasses import replace

import pytest

from bot.rules.actions import AssignRepair
from bot.rules.refusal import Refusal
from bot.rules.ships.repairs import crews, parties
from tests.scenario import Scenario


def wrecked(sheet, *lost, **rulings):
    s = Scenario(sheet, **rulings)
    for system in lost:
        s.set(system, state="lost", charge=0)
    return s


def test_fleet_book_parties_are_lost_with_boxes_6_12_18_24_and_27():
    ship = Scenario("mass 90, hull 27")[0]
    left = [parties(replace(ship, hull_damage=n)) for n in range(28)]
    assert left[0] == 5
    assert [n for n in range(1, 28) if left[n] < left[n - 1]] == [6, 12, 18, 24, 27]


@pytest.mark.parametrize(
    ("sheet", "count"),
    [("mass 18", 1), ("mass 36", 2), ("mass 200", 3), ("mass 90, hull 9, civilian", 2)],
)
def test_parties(sheet, count):
    assert parties(Scenario(sheet)[0]) == count


@pytest.mark.parametrize(("dice", "down"), [("5 5", "lost"), ("6 1", "damaged"), ("6 6", None)])
def test_each_ft2_six_undoes_one_failure(dice, down):
    s = wrecked("mass 30, thrust 4", "drive")
    s.end_phase(dice)
    assert s.down().get("drive") == down


@pytest.mark.parametrize(("mass", "need"), [(20, 6), (40, 5), (60, 4), (100, 4)])
def test_fleet_book_parties_share_one_die(mass, need):
    s = wrecked(f"mass {mass}, hull 20, pds", "pds")
    s.end_phase(str(need - 1))
    assert s.down()
    s.end_phase(str(need))
    assert not s.down()


def test_free_parties_find_work_in_order():
    sheet = "mass 400, hull 100, thrust 2, ftl, 2 firecon, screens 1, bps 1, emitter 1"
    s = wrecked(sheet, "drive", "ftl", "firecon-a", "firecon-b", "screen", "emitter1")
    s.set("bps1", state="damaged")
    order = ["firecon-a", "drive", "bps1", "emitter1", "screen", "ftl"]
    assert crews(s[0]) == dict.fromkeys(order, 3) | {"firecon-b": 2}


def test_the_captains_jobs_come_first_and_last_one_turn():
    s = wrecked("mass 60, thrust 2, pdaf", "drive", "pdaf")
    s.apply(AssignRepair(1, "pdaf", 2))
    with pytest.raises(Refusal, match="1 party free"):
        s.apply(AssignRepair(1, "drive", 2))
    assert list(crews(s[0]).items()) == [("pdaf", 2), ("drive", 1)]
    s.end_phase("1 1 1")
    assert crews(s[0]) == {"drive": 3}


@pytest.mark.parametrize(
    ("system", "cause"), [("cap2", "never repaired"), ("bps1", "beyond repair")]
)
def test_what_is_never_repaired_gets_no_die(system, cause):
    s = wrecked("mass 30, cap 2, bps 1", system)
    with pytest.raises(Refusal, match=cause):
        s.apply(AssignRepair(1, system))
    s.end_phase("")


def test_repairs_can_be_ruled_out():
    s = wrecked("mass 30, pdaf", "pdaf", repairs="off")
    s.end_phase("")
    assert s.down() == {"pdaf": "lost"}
