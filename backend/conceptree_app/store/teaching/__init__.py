"""Corrected videos as lessons, and the checkpoints that were taught from them."""
