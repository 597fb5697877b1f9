"""The kinds of system that are not weapons, and the classes that every kind extends."""
