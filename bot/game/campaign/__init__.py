"""What lasts between evenings: GMs, house rules, the history, exports and privacy."""
