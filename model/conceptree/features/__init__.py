"""Observations as the later stages compare them: frames pooled, and speech embedded."""
