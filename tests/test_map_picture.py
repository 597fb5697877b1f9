import random
from itertools import combinations

import pytest

from bot.display.pictures.canvas import WIDTH
from bot.display.pictures.labels import overlap
from bot.display.pictures.star_map import View, label_boxes
from bot.rules.events import Charted, Mark
from bot.rules.map.geometry import Position


@pytest.mark.parametrize("spread", [0, 3, 40, 5000])
@pytest.mark.parametrize("ships", [2, 12, 40, 100])
def test_labels_stay_in_the_picture_and_clear_of_ships_and_each_other(ships, spread):
    rng = random.Random(ships)
    spots = [Position(rng.uniform(0, spread), rng.uniform(0, spread), 12, 0) for _ in range(ships)]
    marks = tuple(Mark("W" * 40, id_, 0, at, (), False) for id_, at in enumerate(spots, 1))
    chart = Charted(1, "fire", marks, ("Red",), numbered=ships > 12)
    view = View.framing([spot.point for spot in spots])
    boxes = [box for _, box in label_boxes(view, chart, 13, [])]
    hulls = [(x - 12, y - 12, x + 12, y + 12) for x, y in (view.pixel(s.point) for s in spots)]
    assert all(
        0 < box[0] < box[2] < WIDTH and 0 < box[1] < box[3] <= view.bottom for box in boxes + hulls
    )
    assert not any(overlap(a, b) for a, b in combinations(boxes, 2))
    assert not any(overlap(box, hull) for box in boxes for hull in hulls)
