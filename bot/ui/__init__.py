"""Results as embeds, buttons and menus. Explains; never recomputes and never sends."""
