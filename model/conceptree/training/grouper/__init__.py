"""Training the grouper, from outlines and untimed commentary."""
