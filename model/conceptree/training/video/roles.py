"""Fits the probe of `roles.probe`.

python -m conceptree.training.video.roles DATA/text/howto-sentences.jsonl model/roles/sentences.txt
"""

import json
import sys
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from conceptree.encoders import multilingual
from conceptree.roles.probe import WEIGHTS, Roles

# VideoMap's types of sentence. Those that straddle two roles are left out.
_ROLE_OF_TYPE = {
    **dict.fromkeys(("greeting", "goal", "briefing", "motivation"), "opening"),
    **dict.fromkeys(("description", "side note", "justification", "background info"), "remark"),
    **dict.fromkeys(("effect", "tip", "reflection"), "remark"),
    "outro": "closing",
    "subgoal": "turn",
    "instruction": "instruction",
}
_INVENTED_WEIGHT = 4.0  # they are few, and each is a clear case


def fit(transcripts: Path, invented: Path) -> None:
    examples = [
        (sentence["text"], _ROLE_OF_TYPE[sentence["type"]], 1.0)
        for row in transcripts.read_text("utf-8").splitlines()
        for sentence in json.loads(row)["sentences"]
        if sentence["type"] in _ROLE_OF_TYPE
    ]
    for section in invented.read_text("utf-8").split("\n## ")[1:]:
        role, *lines = section.strip().splitlines()
        examples += [(line, role, _INVENTED_WEIGHT) for line in lines]
    texts, roles, weights = zip(*examples, strict=True)
    probe = LogisticRegression(C=3, tol=1e-8, max_iter=2000)
    vectors = multilingual.embed_sentences(texts).astype(np.float64)
    probe.fit(vectors, list(map(Roles._fields.index, roles)), weights)
    np.save(WEIGHTS, np.column_stack([probe.coef_, probe.intercept_]).astype(np.float32))


if __name__ == "__main__":
    fit(*map(Path, sys.argv[1:]))
