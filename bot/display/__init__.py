"""Turns reports and state into messages."""
