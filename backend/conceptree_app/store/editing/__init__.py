"""What people change in a tree. `revisions` saves it, and the rest needs no database."""
