"""One battle at every limit at once. The tests check its replies, and the benchmark times them."""

# 100 systems, and a volley of 980 dice.
MONSTER = "mass 1000, hull 400, armour 300, thrust 8, firecon" + ", bps 10, emitter 10 (all)" * 49
PRIVATE = {"private": True}


def name(number):
    """40 characters, each of which doubles when it is escaped or encoded."""
    return "*🚀" * 18 + f"_{number:03}"


def script(alice, bob, referee):
    """Yields who types, the command and its options."""
    yield referee, "campaign create", {"name": name(999)}
    yield referee, "battle start", {"name": name(998), "map": True, "campaign": name(999)}
    yield referee, "battle set", {"ruling": "designs", "value": "any"}
    for number in range(100):
        side = name(number % 50)
        yield (
            (bob if number == 99 else alice),
            "ship add",
            {"name": name(number), "systems": MONSTER, "side": side},
        )
    yield alice, "ship add", {"design": "Galahad"} | PRIVATE
    yield referee, "turn next", {}
    yield alice, "orders", {"ship": name(0), "order": "P1+1"} | PRIVATE
    yield referee, "turn next", {}
    yield (
        referee,
        "ship place",
        {"ship": name(99), "x": 0.0, "y": -22.0, "course": 6, "speed": 1000},
    )
    shot = {"weapon": "all", "ship": name(0), "target": name(99)}
    yield alice, "odds", shot | PRIVATE
    yield alice, "odds", shot | {"versus": "49 emitter10"} | PRIVATE
    yield alice, "fire", shot | PRIVATE
    yield alice, "play", PRIVATE
    for number in range(99):
        yield referee, "ship damage", {"ship": name(number), "amount": 600}
    yield referee, "turn next", {}  # checks on them all
    yield alice, "undo", {}
    yield alice, "log", PRIVATE
    yield alice, "log", {"ship": name(5)} | PRIVATE
    yield alice, "map", {"ship": name(0)} | PRIVATE
    yield alice, "ship show", {"ship": name(0)}
    yield alice, "design check", {"systems": MONSTER} | PRIVATE
    for command in ("status", "map", "ship list", "battle rulings"):
        yield alice, command, {}
    yield referee, "undo", {}
    yield referee, "turn next", {}
