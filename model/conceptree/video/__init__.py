"""A video file, turned into timed observations."""
