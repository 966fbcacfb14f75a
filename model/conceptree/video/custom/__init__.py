"""A checkpoint from the `collection` preset, trained on a user's own footage."""
