"""A file or an item as timed frames, speech and text on screen. No checkpoint is involved."""
