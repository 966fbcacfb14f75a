"""Analysing a stored video or file of games, and indexing the result."""
