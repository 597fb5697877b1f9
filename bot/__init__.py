"""firecon: an unofficial Discord referee for Full Thrust."""
