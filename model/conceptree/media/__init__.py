"""Decoding: the pictures, sound and subtitles in a file."""
