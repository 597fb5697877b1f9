"""Campaigns: their rosters, purses and dockyards, and how battles enter and leave them."""
