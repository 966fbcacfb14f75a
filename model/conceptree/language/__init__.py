"""Words, stems and sentences, and which language they are in."""
