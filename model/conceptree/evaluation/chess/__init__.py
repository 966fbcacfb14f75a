"""Scoring a chess checkpoint."""
