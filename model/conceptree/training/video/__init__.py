"""Training the video checkpoints."""
