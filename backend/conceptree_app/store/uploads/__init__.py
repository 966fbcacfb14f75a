"""Uploaded and fetched files, and what is made from them."""
