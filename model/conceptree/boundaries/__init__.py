"""Where concepts lie."""
