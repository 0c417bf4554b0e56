"""Fights: joining, turns, attacks, and what the tracker and the controls offer."""
