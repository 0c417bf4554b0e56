"""What the deck decides: checks, saves, calls for them, secrets and odds."""
