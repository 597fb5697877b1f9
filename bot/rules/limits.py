"""The stated limits."""

SHIPS = 100
GROUPS = 200
LAUNCHES = 20  # of salvoes and bolts, by one ship in one move
TERRAIN = 50
SIDES_IN_SCENARIO = 12
POINTS = 1_000_000
SYSTEMS = 100
MASS = 1000
CLASS = 10
NAME = 40
LABEL = 80  # what a system that is not played is called
FILE_BYTES = 2 * 1024 * 1024
RANGE = 10_000
REACH = 216  # beyond which no weapon scores, however it is tuned
SCREENS = 100
DAMAGE = 10_000
DICE = 200
SIDES = 1000
DESIGNS = 200
FLEETS = 25
SPEED = 1000
DEADLINE_HOURS = 720
ROSTER = 500
RECORD_BYTES = 50_000_000
GAMES = 1000  # of one /simulate
REQUESTS = 10  # that one player may have waiting in a battle
