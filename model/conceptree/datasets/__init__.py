"""Demonstrations in bulk: collections, files of spans, and YouCook2."""
