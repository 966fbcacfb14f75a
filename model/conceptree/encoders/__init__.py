"""Frozen pretrained encoders, each downloaded and loaded on first use."""
