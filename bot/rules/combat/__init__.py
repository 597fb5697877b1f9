"""Firing: choosing a volley, rolling it, and its odds."""
