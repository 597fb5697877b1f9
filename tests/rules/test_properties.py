from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from bot.rules.catalogue import KINDS, weapons
from bot.rules.dice import Dice, seeded
from bot.rules.events import Fired
from bot.rules.refusal import Refusal
from bot.rules.report import Report
from bot.store import json_format as stored
from tests.scenario import Scenario, sheets

moves = st.tuples(st.integers(0, 1), st.integers(0, 9), st.integers(0, 40))


def energy(ship):
    return sum(system.charge for system in ship.systems)


def played(first, second, script):
    """Yields the scenario, the firer before the move and the dice, after each move."""
    s = Scenario(f"name A, {first}", f"name B, {second}")
    for number, (by, choice, range_) in enumerate(script):
        dice, before = Dice((), seeded(b"test", str(number))), s[by]
        ids = ["all", *(system.id for system in weapons(before))]
        s.events = []
        with suppress(Refusal):
            if choice > 7:
                s.end_phase(dice)
            elif before.live:
                s.fire(ids[choice % len(ids)], range_, dice, by, target="BA"[by])
        yield s, before, dice


battles = given(sheets(), sheets(), st.lists(moves, min_size=8, max_size=30))


@battles
def test_energy_stays_between_empty_and_capacity(first, second, script):
    for s, _, _ in played(first, second, script):
        for system in (system for ship in s.battle.ships for system in ship.systems):
            most = KINDS[system.kind].most_charge(system) if system.working else 0
            assert 0 <= system.fresh <= system.charge <= most


@battles
def test_no_shot_is_free(first, second, script):
    for s, before, _ in played(first, second, script):
        for fired in s.told(Fired):
            systems = [(before.system(shot.system), shot) for shot in fired.shots]
            owed = sum(
                dict(w.tuning).get("energy", w.level) for w, _ in systems if w.kind == "beam"
            )
            owed += sum(len(shot.rolls) for w, shot in systems if w.kind == "emitter")
            owed += sum(w.charge for w, _ in systems if w.kind == "wavegun" and w.charge >= 6)
            assert energy(before) - energy(s.battle.ship(before.id)) == owed
            assert not any(weapon.fired for weapon, _ in systems)


@battles
def test_a_refusal_rolls_nothing(first, second, script):
    for s, _, dice in played(first, second, script):
        assert s.events or not dice.used


@battles
def test_stored_state_reads_back_equal(first, second, script):
    for s, _, dice in played(first, second, script):
        assert all(stored.PIECE.load(stored.PIECE.dump(ship)) == ship for ship in s.battle.ships)
        header = stored.HEADER.load(stored.HEADER.dump(s.battle))
        assert (header.turn, header.rulings) == (s.battle.turn, s.battle.rulings)
        report = Report("fire", 1, 1, tuple(s.events), 1, tuple(dice.used))
        assert stored.load_report(stored.dump_report(report)) == report
