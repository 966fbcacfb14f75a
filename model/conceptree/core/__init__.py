"""What every other layer builds on: the result type, options, errors, settings and files."""
