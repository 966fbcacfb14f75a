"""What a speaker tells: the readers, and the one check that follows each of them."""
