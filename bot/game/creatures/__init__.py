"""Characters and NPCs: their sheets, hit points and conditions."""
