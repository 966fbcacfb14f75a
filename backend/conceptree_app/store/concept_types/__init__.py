"""Where each concept type occurs in a library, and what its owner calls it."""
