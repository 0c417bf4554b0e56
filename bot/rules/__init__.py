"""The two games. Standard library only, synchronous, with no I/O and no randomness of its own."""
