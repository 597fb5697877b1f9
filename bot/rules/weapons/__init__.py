"""One file for each weapon system. List a new one in `bot.rules.catalogue`."""
