"""The unit of work, events, who may act, whom a name means, and undo."""
