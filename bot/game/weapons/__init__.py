"""Weapons of both kinds: finding, keeping and forging them."""
