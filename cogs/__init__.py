"""The slash commands, one thin cog for each group."""
