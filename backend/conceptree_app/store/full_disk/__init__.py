"""Keeping SQLite usable on a disk that has filled."""
