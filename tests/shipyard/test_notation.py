import pytest

from bot.rules.refusal import Refusal
from bot.shipyard.notation import read_sheet
from tests.scenario import GALAHAD


def design(sheet):
    return read_sheet(sheet).design


def ids(sheet):
    return [system.id for system in design(sheet).systems]


def test_sheet_order_and_ids():
    assert " ".join(ids(GALAHAD)) == (
        "drive ftl firecon-a firecon-b screen beam3 beam2-a beam2-b cap6 cap4 pdaf-a pdaf-b"
    )


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("beam 3", "beam3"),
        ("beam 3", "Beam-3 (F)"),
        ("battery 3", "class 3 beam"),
        ("beam 3 (f/p)", "BEAM 3 (f, p)"),
        ("beam 3 (f/p)", "beam 3(fore/port)"),
        ("beam 3 (f/p)", "beam 3 p/f"),
        ("beam 1 (f/p/s)", "beam 1 (all)"),
        ("2 beam 1 (f/p)", "beam 1 (f/p) x2"),
        ("capacitor 4", "cap4"),
        ("2 pdaf", "2x pdaf"),
        ("2 pdaf", "x2 pdaf"),
        ("b5 minbari", "Minbari"),
        ("hull 9, beam 1 (fp/f/fs)", "hull 9, beam 1 (fp-f-fs)"),
        ("2 pdaf", "2 × PDAFs"),
        ("2 pdaf", "pdaf; pds"),
        ("screens 1", "shields 1"),
        ("screens 2", "Level 2 screens"),
        ("thrust 4", "Thrust: 4 # fast, for its size"),
        ("thrust 4", "thrust\u00a04."),
        ("kravak armour 1", "Kra’Vak armor 1"),
        ("hull 9, armour 2", "Hull = 9\r\n\r\narmor 2"),
        ("hull 9, beam 1 (fp/f)", "hull 9, beam 1 (fore port, fore)"),
        ("hull 9, 2 firecon", "hull 9, 2 fire controls"),
    ],
)
def test_spellings(clean, typed):
    assert design(f"Mass: 30\n{typed}") == design(f"mass 30, {clean}")


def test_one_listed_capacitor_is_the_free_one():
    assert design(GALAHAD + ", capacitor 6") == design(GALAHAD)
    assert "read as the free one" in read_sheet(GALAHAD + ", capacitor 6").notes[0]
    assert ids("mass 10, beam 3, cap 2, 2 cap6")[2:] == ["cap6-a", "cap2", "cap6-b"]


def test_an_emitter_belongs_to_the_bps_before_it_or_the_only_one():
    two = design("mass 60, bps 1, emitter 1, bps 2, emitter 2, emitter 3").systems
    assert [s.feed for s in two if s.feed] == ["bps1", "bps2", "bps2"]
    assert design("mass 60, emitter 1, bps 2").systems[-1].feed == "bps2"


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("thrust 4", "no mass"),
        ("mass 30\nbaem 3", "Line 2, “baem 3”: that item is unknown. The closest is beam"),
        ("mass 30\r\n\r\nmass 40", "Line 3.*already says mass 30"),
        ("mass 1001", "from 1 to 1,000"),
        ("mass -5", "whole number"),
        ("mass 30.5", "whole number"),
        ("mass 30 screens 2 pds", "Commas go between"),
        ("mass 30, beam 4", "class: 1, 2 or 3"),
        ("mass 30, beam", "needs a class"),
        ("mass 30, bps 11", "needs a class"),
        ("mass 30, armour 2", "FB"),
        ("mass 30, adfc", "FB"),
        ("mass 30, hull 9, adaf", "FT2 ships only"),
        ("mass 30, beam 1 (fp)", "other edition"),
        ("mass 30, hull 9, beam 1 (p)", "other edition"),
        ("mass 30, hull 9, battery 3 (fp-fs)", "List each"),
        ("mass 30, emitter 1", "needs its BPS"),
        ("mass 30, emitter 1, 2 bps 1", "needs its BPS"),
        ("mass 30, 999999999 pdaf", "100 systems"),
        ("mass 30, 99 pdaf", "100 systems"),
        ("mass 30, name " + "x" * 41, "40 characters"),
    ],
)
def test_refusals_name_the_cause(sheet, cause):
    with pytest.raises(Refusal, match=cause):
        read_sheet(sheet)
