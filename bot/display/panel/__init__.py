"""A captain's private panel: what is left to do in this phase, and the controls to do it."""
