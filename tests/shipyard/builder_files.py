"""Small files in the ship builder's format."""

import json

CUTTER = {
    "name": "Cutter",
    "mass": 26,
    "points": 89,
    "hull": {"points": 6, "rows": 4, "stealth": "0", "streamlining": "none"},
    "armour": [[2, 0]],
    "systems": [
        {"name": "drive", "thrust": 4, "advanced": False, "id": "a"},
        {"name": "ftl"},
        {"name": "fireControl"},
        {"name": "screen", "area": False},
    ],
    "weapons": [
        {"name": "pds"},
        {"name": "beam", "class": 2, "leftArc": "AP", "numArcs": 3},
        {"name": "needle", "class": 1, "leftArc": "F", "numArcs": 1},
        {"name": "submunition", "leftArc": "FP", "numArcs": 3},
    ],
    "unheard of": {"a": 1},
}


def cutter(**changes):
    return CUTTER | changes


def file(data):
    return json.dumps(data).encode()
