"""Stored games by position: what was played in each, and where a player goes wrong."""
