"""A video's tree, from any kind of checkpoint. Start at tree.py."""
