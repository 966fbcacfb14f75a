"""Our own reader, for English: a marker and a writer, each an adapter over a pretrained T5."""
