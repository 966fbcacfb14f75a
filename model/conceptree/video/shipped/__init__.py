"""The shipped checkpoint, and others from the `video` preset."""
