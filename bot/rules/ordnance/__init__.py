"""Salvoes, plasma bolts and fighters: launching them, flying them, and defending against them."""
