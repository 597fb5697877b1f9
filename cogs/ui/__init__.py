"""What the cogs share: commands, buttons, forms, autocomplete and uploads."""
