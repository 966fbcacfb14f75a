"""Training a chess checkpoint."""
