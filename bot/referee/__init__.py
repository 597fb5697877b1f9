"""Runs one action: load, check who may, apply the rules, store."""
