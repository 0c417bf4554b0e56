"""The speed targets, each measured beside its baseline. `scripts/bench` runs them."""
