"""Fetching games from Lichess and Chess.com."""
