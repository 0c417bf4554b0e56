"""A fight: who is in it, whose turn it is, and what an attack does to them."""
