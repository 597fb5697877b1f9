"""Reads what a player typed into an action, which names everything by its id."""
