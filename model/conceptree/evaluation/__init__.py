"""Scoring against true steps: metrics, baselines and experiments."""
