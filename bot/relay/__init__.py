"""Everything that waits on Discord: answering interactions, and work in the background."""
