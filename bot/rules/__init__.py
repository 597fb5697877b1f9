"""The game itself: pure functions over immutable state, with the dice passed in."""
