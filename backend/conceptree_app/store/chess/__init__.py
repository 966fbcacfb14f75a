"""Stored chess games."""
