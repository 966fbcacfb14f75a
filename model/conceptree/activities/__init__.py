"""What a caption says is done, and to what: the concept types of every subject."""
