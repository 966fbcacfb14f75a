"""Training: from collections, stills, recipes and games to a checkpoint."""
