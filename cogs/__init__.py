"""One thin cog for each command or group: read the options, call play, send what ui made."""
