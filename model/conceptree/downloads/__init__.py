"""Pretrained models, each fetched once at a pinned revision."""
