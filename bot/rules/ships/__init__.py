"""Ships: how they are designed, priced, damaged and repaired."""
