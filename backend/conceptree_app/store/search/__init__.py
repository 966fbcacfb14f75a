"""The index of a library, and the two ways to search it: by a question, and by an example."""
