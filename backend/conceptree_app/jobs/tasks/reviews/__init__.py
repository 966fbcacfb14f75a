"""An engine's review of a player's moves."""
