"""Checking a request and storing its file, before anything is queued."""
