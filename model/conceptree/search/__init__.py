"""Finding a moment in an analysis, by its words and by its picture."""
