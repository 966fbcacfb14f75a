"""The `reader` preset: our own reader, taught by labelled transcripts."""
