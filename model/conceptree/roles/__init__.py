"""What a sentence does in a talk: a greeting, a turn, an instruction, a remark or a goodbye."""
