"""Writes the vocabulary of `language.kitchen.out_of_place`.

python -m conceptree.training.video.kitchen_words DATA/captaincook4d DATA/youcook2 DATA/text \\
    model/narrations
"""

import sys
from pathlib import Path

from conceptree.language.english import topics
from conceptree.language.kitchen import VOCABULARY
from conceptree.training.video.corpus import read_corpus


def write_vocabulary(sources: list[Path]) -> None:
    """From written instructions only, since transcripts have the very mishearings to be caught."""
    corpus = read_corpus(sources)
    texts = [
        *corpus.prose,
        *(x for item in corpus.filmed for x in item.commentary or []),
        *(step.text for steps in corpus.commentaries for step in steps),
        *(x for lines in corpus.narrations for line in lines for x in line.instructions),
    ]
    stems = sorted(stem for stem in topics(" ".join(texts)) if stem.isalpha())
    VOCABULARY.write_text("\n".join(stems) + "\n", "utf-8")


if __name__ == "__main__":
    write_vocabulary(list(map(Path, sys.argv[1:])))
