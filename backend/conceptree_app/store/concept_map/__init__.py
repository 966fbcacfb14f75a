"""What a library has in common: its videos' concept types, and the concepts of chess."""
