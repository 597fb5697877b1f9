import pytest

from bot.rules.refusal import Refusal
from bot.rules.rulings import Rulings
from bot.rules.ships.pricing import bill, remarks
from bot.shipyard.files import read_file
from bot.shipyard.notation import read_sheet
from tests.shipyard.builder_files import CUTTER, cutter, file


def imported(**changes):
    (recruit,) = read_file(file(cutter(**changes)))
    made = bill(recruit.design, Rulings())
    return recruit.design, made, " ".join([*recruit.notes, *remarks(made)])


def test_a_played_ship_adds_up_to_the_files_own_figures():
    design, made, said = imported()
    sheet = (
        "name Cutter, mass 26, hull 6, armour 2, thrust 4, ftl, firecon, screens 1, pds, "
        "battery 2 (ap/fp/f), needle, submunition (fp/f/fs), points 89, imported"
    )
    assert design == read_sheet(sheet).design
    assert (made.mass, made.priced, made.faults, said) == (26, 89, (), "")


def test_a_file_a_little_off_the_book_shows_both_figures():
    _, made, said = imported(mass=25, points=90)
    assert (made.points, made.faults) == (88, ())
    assert all(figure in said for figure in ("90", "88", "25", "26"))
    assert imported(mass=22)[1].faults


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"ordnance": [{"name": "salvoLauncher"}]}, "salvoLauncher"),
        ({"weapons": [{"name": "torpedoPulse", "modifier": "long"}]}, "long torpedoPulse"),
        ({"weapons": [{"name": "needle", "class": 3}]}, "needle 3"),
        ({"systems": [{"name": "screen", "advanced": True, "level": 2}]}, "2 × advanced screen"),
        ({"systems": [{"name": "fireControl", "advanced": True}]}, "advanced fireControl"),
        ({"hull": {"points": 6, "stealth": "1"}}, "stealth"),
        ({"orientation": "beta"}, "beta orientation"),
        ({"fighters": [{}, {}]}, "2 × fighters"),
        ({"extras": [{"name": "pods"}]}, "pods"),
        ({"armour": [1, [0, 1]]}, "2 layers of armour are played as one of 2"),
    ],
)
def test_what_is_not_played_is_named_and_the_files_points_stand(changes, named):
    _, made, said = imported(points=300, **changes)
    assert named in said
    assert (made.points, made.faults) == (300, ())


def test_a_file_edited_by_hand_reads_the_same():
    weapons = [part | {"name": f" {part['name'].upper()}"} for part in CUTTER["weapons"]]
    assert imported(mass=26.0, weapons=weapons) == imported()


def test_a_screen_of_level_two_is_two_screens():
    design, _, _ = imported(systems=[{"name": "screen", "level": 2}])
    assert [system.id for system in design.systems[:2]] == ["screen-a", "screen-b"]


def test_a_fleets_namesakes_are_numbered():
    fleet = read_file(b"\xef\xbb\xbf\r\n" + file({"ships": [CUTTER] * 3}))
    assert [recruit.design.name for recruit in fleet] == ["Cutter", "Cutter 2", "Cutter 3"]


BAD_FILES = {
    "not UTF-8": b"%PDF-1.7\n\xe2\xe3\xcf\xd3",
    "broken JSON": file(CUTTER)[:-9],
    "recursion": b"[" * 100_000,
    "neither a ship nor a fleet": b"[1]",
    "“mass”: Field required": b"{}",
    "“mass”: Input should be a valid integer": file(cutter(mass="26")),
    "less than or equal to 1000": file(cutter(mass=10**30)),
    "“ships #2 hull”": file({"ships": [CUTTER, cutter(hull=[])]}),
    "at most 100 items": file({"ships": [{}] * 101}),
    "100 systems": file(cutter(weapons=[{"name": "pds"}] * 100)),
    "no leftArc": file(cutter(weapons=[{"name": "beam", "class": 2, "numArcs": 3}])),
    "no class": file(cutter(weapons=[{"name": "beam"}])),
    "40 characters": file(cutter(name="x" * 41)),
    "limit of 2 MB": b" " * (2 * 2**20 + 1),
    "no mass": b"",
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_bad_files(cause):
    with pytest.raises(Refusal, match=cause):
        read_file(BAD_FILES[cause])
