"""A language server of the user's as a reader. Imported only where one is set."""
