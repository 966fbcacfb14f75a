"""What concepts are called, and on what evidence."""
