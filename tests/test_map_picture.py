import io
import random
from dataclasses import replace
from itertools import combinations
from math import dist

import pytest
from PIL import Image, ImageColor

from bot.display.pictures.canvas import LIGHT, WIDTH
from bot.display.pictures.labels import nearest, overlap, square
from bot.display.pictures.star_map import Focus, arrange, draw_map
from bot.display.pictures.tokens import LOST, colour
from bot.rules.events import Charted, Mark
from bot.rules.map.deployment import chart
from bot.rules.map.geometry import Position
from tests.scenario import GALAHAD, HULK, Scenario


def mark(id_, x, y, side=0, name="Ship", wreck=False, mass=30, hull=1):
    return Mark(name, id_, side, Position(x, y, 12, 7), (), wreck, mass, 0 if wreck else hull)


def charted(*marks):
    return Charted(1, "fire", marks, ("Red", "Blue"), numbered=len(marks) > 12)


def melee(ships, spread, name="Ship"):
    rng = random.Random(ships)
    spots = [(rng.uniform(0, spread), rng.uniform(0, spread)) for _ in range(ships)]
    return charted(
        *(mark(n, *at, n % 2, name, mass=5 * n, hull=0.5) for n, at in enumerate(spots, 1))
    )


def picture(chart, **options):
    return Image.open(io.BytesIO(draw_map(chart, "Turn 1", **options)))


@pytest.mark.parametrize("firing", [False, True])
@pytest.mark.parametrize("spread", [0, 3, 40, 5000])
@pytest.mark.parametrize("ships", [2, 12, 16, 40, 100])
def test_labels_stay_in_the_picture_and_clear_of_ships_and_each_other(ships, spread, firing):
    fire = [(n, n % ships + 1) for n in range(1, ships + 1) if firing]
    layout = arrange(melee(ships, spread, "W" * 40), fire=fire)
    boxes = [box for _, box in layout.tags]
    hulls = [square(pin.at, pin.reach) for pin in layout.pins]
    assert len(boxes) == ships
    assert all(
        0 < box[0] < box[2] < WIDTH and 0 < box[1] < box[3] <= layout.view.bottom
        for box in boxes + hulls
    )
    assert not any(overlap(a, b) for a, b in combinations(boxes, 2))
    assert not any(overlap(box, hull) for box in boxes for hull in hulls)


def test_in_a_melee_of_eight_a_side_no_leader_runs_through_another_ship():
    layout = arrange(melee(16, 30))
    for pin, (_, box) in zip(layout.pins, layout.tags, strict=True):
        (x, y), (to_x, to_y) = pin.at, nearest(box, pin.at)
        along = [(x + (to_x - x) * n / 50, y + (to_y - y) * n / 50) for n in range(51)]
        apart = [other for other in layout.pins if dist(other.at, pin.at) > other.reach]
        assert all(dist(at, other.at) > other.reach / 2 for at in along for other in apart)


@pytest.mark.parametrize(
    ("chart", "says"),
    [
        (melee(12, 0), ("", "Ship", "»7")),
        (charted(*(mark(n + 1, n % 3 * 9, n // 3 * 5) for n in range(15))), ("1", "Ship", "»7")),
        (melee(30, 60), ("1", "", "»7")),
        (melee(100, 60), ("1", "", "")),
    ],
)
def test_labels_say_less_in_a_crowd_but_keep_their_numbers(chart, says):
    tag, _ = arrange(chart).tags[0]
    assert (tag.number, tag.name, tag.speed) == says


def test_a_heavier_ship_is_drawn_larger():
    marks = (mark(n, 9 * n, 0, mass=mass) for n, mass in enumerate((10, 30, 100)))
    small, middling, large = (pin.reach for pin in arrange(charted(*marks)).pins)
    assert small < middling < large


@pytest.mark.parametrize(
    ("hull", "ends"), [(1, (LIGHT, LIGHT)), (0.999, (LIGHT, LOST)), (0.001, (LIGHT, LOST))]
)
def test_the_bar_shows_the_least_damage_and_the_least_hull(hull, ends):
    chart = charted(mark(1, 0, 0, hull=hull))
    ((_, (left, _, right, bottom)),) = arrange(chart).tags
    seen = [picture(chart).getpixel((int(x), int(bottom - 3))) for x in (left + 1.5, right - 1.5)]
    assert seen == [ImageColor.getrgb(end) for end in ends]


def test_a_wreck_is_neither_framed_nor_labelled():
    ships = mark(1, 0, 0), mark(2, 10, 10, side=1)
    assert arrange(charted(*ships, mark(3, 900, 0, wreck=True))) == arrange(charted(*ships))
    assert picture(charted(*ships, mark(3, 900, 0, wreck=True))) == picture(charted(*ships))
    assert picture(charted(*ships, mark(3, 5, 5, wreck=True))) != picture(charted(*ships))


def test_a_ship_that_the_fire_destroyed_is_framed_and_labelled():
    layout = arrange(charted(mark(1, 0, 0), mark(2, 90, 0, wreck=True)), fire=[(1, 2)])
    assert [tag.mark.id for tag, _ in layout.tags] == [1, 2]
    assert all(0 < pin.at[0] < WIDTH for pin in layout.pins)


def test_ships_that_fire_on_each_other_show_two_arrows_each_in_its_firers_colour():
    chart, fire = charted(mark(1, 0, 0), mark(2, 20, 0, side=1)), [(1, 2), (2, 1), (1, 2)]
    (_, out), (_, back) = shots = arrange(chart, fire=fire).shots
    assert out[0][0] < out[1][0]
    assert back[0][0] > back[1][0]
    for side, ((_, y), _) in shots:
        seen = picture(chart, fire=fire).getpixel((WIDTH // 2, int(y)))
        assert seen == ImageColor.getrgb(colour(side))


@pytest.mark.parametrize(
    "marks",
    [
        (),
        (mark(1, 0, 0, wreck=True),),
        (mark(7, 500, 0, wreck=True),),
        (mark(1, 0, 0, mass=0), mark(2, 0, 0, mass=1000)),
        (mark(1, 0, 0), mark(2, 0.1, 0)),
    ],
)
def test_odd_maps_are_drawn(marks):
    focus = Focus(marks[0], ("F", "S", "A", "P")) if marks else None
    plots = [replace(m, position=m.position.moved(9), track=(m.position.point,)) for m in marks]
    for options in ({}, {"focus": focus, "plots": plots}):
        assert picture(charted(*marks), fire=[(1, 2), (1, 1), (1, 99)], **options).width == WIDTH


def test_the_chart_carries_mass_and_hull():
    s = Scenario(GALAHAD, HULK).on_map((0, 0, 12, 4), (0, 9, 6, 4))
    s.hit(10, ship=1)
    assert [(m.mass, m.hull) for m in chart(s.battle).marks] == [(30, 1), (400, 0.95)]
