"""Decisions made for a captain, from the rules' legal choices and what their seat may see."""
