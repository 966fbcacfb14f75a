"""The Conceptree service and command line."""
