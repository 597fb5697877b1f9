"""What a campaign carries from one battle to the next."""
