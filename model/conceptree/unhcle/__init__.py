"""UNHCLE: Unsupervised Hierarchical Concept Learning. Start at network.py and losses.py."""
