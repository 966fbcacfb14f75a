"""Fitting the picture classifier to labelled stills, which needs no gradient."""

from collections import Counter
from collections.abc import Sequence

import torch
from sklearn.linear_model import LogisticRegression
from torch import Tensor
from torch.nn.functional import normalize

from conceptree.captions.picture_classifier import ClassifierConfig, Kind, PictureClassifier
from conceptree.cooking.foods import ACTS, FOODS, PLACES, UTENSILS
from conceptree.cooking.kitchen import clauses
from conceptree.language.english import stems, words
from conceptree.language.tokens import stem
from conceptree.training.video.corpus import Corpus
from conceptree.training.video.embeddings import text_vectors

_RIDGE = 1.0
_FOLDS = 10
_OBJECT_REACH = 4  # words after a verb, within which its object stands
_DESCRIPTIONS: dict[Kind, str] = {
    "thing": "a photo of {} in a kitchen",
    "place": "food in a {}",
    "act": "{} the food",
}


def fit_classifier(corpus: Corpus, stills: Tensor) -> PictureClassifier:
    """`stills` are the corpus's, in SigLIP's space."""
    kinds: dict[Kind, list[str]] = {"thing": FOODS + UTENSILS, "place": [*PLACES], "act": [*ACTS]}
    names = [(kind, name) for kind, each in kinds.items() for name in each]
    told = [*corpus.commentary, *(still.text for still in corpus.stills)]
    classifier = PictureClassifier(
        ClassifierConfig(names=names, stills=len(stills), objects=_objects(told))
    )
    descriptions = text_vectors([_DESCRIPTIONS[kind].format(name) for kind, name in names])
    classifier.descriptions.copy_(torch.from_numpy(descriptions))
    classifier.mean.copy_(stills.mean(0))
    classifier.stills.copy_(normalize(stills - classifier.mean))
    classifier.commonness.copy_(((_named(told, names).sum(0) + 1) / len(told)).log())
    labels, kernel = (
        _named([still.text for still in corpus.stills], names),
        classifier.kernel(stills),
    )
    ridged = kernel + _RIDGE * torch.eye(len(kernel))
    classifier.duals.copy_(torch.linalg.solve(ridged, labels))

    # The cues are weighed on stills of videos that the regression has not seen, as in use.
    videos = [still.video or str(still.image) for still in corpus.stills]
    numbers = {video: number for number, video in enumerate(dict.fromkeys(videos))}
    folds, regressed = torch.tensor([numbers[x] % _FOLDS for x in videos]), torch.zeros_like(labels)
    for fold in sorted(set(folds.tolist())):
        held, kept = folds == fold, folds != fold
        duals = torch.linalg.solve(ridged[kept][:, kept], labels[kept])
        regressed[held] = kernel[held][:, kept] @ duals
    cues = classifier.cues(stills, regressed)
    for kind in kinds:
        own = torch.tensor([each == kind for each, _ in names])
        shown = labels[:, own].flatten()
        if shown.any():
            fitted = LogisticRegression(max_iter=1000).fit(cues[:, own].flatten(0, 1), shown)
            classifier.weights[own] = torch.tensor([*fitted.coef_[0], *fitted.intercept_]).float()
        else:
            classifier.weights[own, -1] = -torch.inf
    return classifier


def _named(texts: Sequence[str], names: Sequence[tuple[Kind, str]]) -> Tensor:
    """(texts, names): 1 where the text has the name, or for an act, any of its verbs."""
    wanted = [ACTS[name] if kind == "act" else name.split()[-1:] for kind, name in names]
    wanted_stems = [set(map(stem, each)) for each in wanted]
    said = [set(map(stem, words(text))) for text in texts]
    return torch.tensor([[float(bool(each & heard)) for each in wanted_stems] for heard in said])


def _objects(texts: Sequence[str]) -> dict[str, list[str]]:
    things = {stem(name.split()[-1]): name for name in FOODS + UTENSILS}
    acts = {verb: act for act, verbs in ACTS.items() for verb in verbs}
    counts: Counter[tuple[str, str]] = Counter()
    for verb, *rest in (clause for text in texts for clause in clauses(words(text)) if clause):
        direct = " ".join(rest[:_OBJECT_REACH])
        for preposition in (" in", " on", " with ", " to ", " over "):
            direct = f" {direct}".partition(preposition)[0]
        if verb in acts:
            counts.update((acts[verb], things[x]) for x in stems(direct) & things.keys())
    return {act: sorted(x for (a, x), n in counts.items() if a == act and n > 1) for act in ACTS}
