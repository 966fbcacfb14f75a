"""Adding games from Lichess and Chess.com to the library."""
