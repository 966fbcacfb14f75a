"""Actions and step titles from the speech, written by the writer and checked against it."""

import re
from collections.abc import Sequence
from itertools import pairwise

from scipy.special import expit

from conceptree.captions import prompts
from conceptree.captions.caption import Caption, Told
from conceptree.captions.grounding import grounded
from conceptree.captions.utterances import Utterance
from conceptree.captions.writer import Writer
from conceptree.language.english import is_number, topics, words

# Confidence is the logistic function of a + b * the writer's likelihood. The model card says how
# these were fitted.
_ACTION_ODDS, _TITLE_ODDS = (-4.0, 6.0), (-2.0, 5.0)
_LEAST_CONFIDENCE = 0.0
_REPEATED_WITHIN = 15.0  # seconds


def told_actions(said: Sequence[Utterance], writer: Writer, implied: frozenset[str]) -> list[Told]:
    """In order, each timed by its own words. `implied` is as in `grounded`."""
    contexts, recent = [], list[str]()
    for utterance in said:
        contexts.append(" ".join(recent))
        recent = (recent + utterance.text.split())[-prompts.CONTEXT_WORDS :]
    asked = list(map(prompts.action_prompt, contexts, (each.text for each in said)))
    told: list[Told] = []
    listed: list[Caption] = []
    for utterance, before, answer in zip(said, contexts, writer.answer(asked), strict=True):
        confidence = float(expit(_ACTION_ODDS[0] + _ACTION_ODDS[1] * answer.likelihood))
        if answer.text == prompts.NOTHING or confidence < _LEAST_CONFIDENCE:
            continue
        captions = []
        for written in answer.text.split(prompts.SEPARATOR):
            text = grounded(written.strip(), utterance.text, before, implied | {"need"})
            caption = Caption(text, "generated", confidence, evidence=(utterance.evidence,))
            if text.startswith(prompts.NEEDED):
                listed.append(caption._replace(text=text.removeprefix(prompts.NEEDED)))
            elif text:
                captions.append(_with_amounts(caption, listed))
        for action in _timed(captions, utterance):
            _append_unless_repeated(told, action)
    return told


def titles(
    steps: Sequence[Sequence[Utterance]], writer: Writer, implied: frozenset[str]
) -> list[Caption | None]:
    """An instruction that sums up what is said during each step, if the speech bears one out."""
    texts = [" ".join(utterance.text for utterance in said) for said in steps]
    answers = iter(writer.answer([prompts.step_prompt(text) for text in texts if text]))
    found: list[Caption | None] = []
    for said, text in zip(steps, texts, strict=True):
        answer = next(answers) if text else None
        if answer and (title := grounded(answer.text, text, "", implied)):
            about = topics(title) - implied
            sources = [each for each in said if about & topics(each.text)] or said
            confidence = float(expit(_TITLE_ODDS[0] + _TITLE_ODDS[1] * answer.likelihood))
            evidence = tuple(each.evidence for each in sources)
            found.append(Caption(title, "generated", confidence, evidence=evidence))
        else:
            found.append(None)
    return found


def _with_amounts(action: Caption, listed: list[Caption]) -> Caption:
    """After "one quarter cup olive oil" in a list, "warm the olive oil" gets that amount, once."""
    for ingredient in list(listed):
        name = words(ingredient.text.split(",")[0])
        if any(map(is_number, name)) or {"one", "half", "quarter"} & set(name):
            mention = rf"\bthe (?:(?:{'|'.join(name)}) )*{name[-1]}\b(?=$|,| and | in| to | with )"
            if found := re.search(mention, action.text):
                text = action.text[: found.start()] + ingredient.text + action.text[found.end() :]
                action = action._replace(text=text, evidence=action.evidence + ingredient.evidence)
                listed.remove(ingredient)
    return action


def _timed(captions: Sequence[Caption], utterance: Utterance) -> list[Told]:
    """Each of a sentence's actions begins at the first of its words that follows the last one's."""
    spoken = [topics(word.text) for word in utterance.words]
    firsts = [0] if captions else []
    for before, caption in pairwise(captions):
        own = topics(caption.text) - topics(before.text)
        later = range(firsts[-1] + 1, len(spoken))
        firsts.append(next((n for n in later if own & spoken[n]), (later.start + len(spoken)) // 2))
    starts = [utterance.words[min(n, len(spoken) - 1)].start for n in firsts]
    spans = pairwise([*starts, utterance.words[-1].end])
    return [Told(*span, caption) for span, caption in zip(spans, captions, strict=True)]


def _append_unless_repeated(told: list[Told], action: Told) -> None:
    """Cooks say what they will do, and again as they do it. The fuller wording is kept."""
    new, old = topics(action.caption.text), topics(told[-1].caption.text) if told else None
    if (
        old is None
        or action.start - told[-1].end > _REPEATED_WITHIN
        or not (new <= old or old < new)
    ):
        told.append(action)
    elif old < new and (old or words(action.caption.text)[0] == words(told[-1].caption.text)[0]):
        told[-1] = Told(told[-1].start, action.end, action.caption)
    elif old < new:
        told.append(action)
