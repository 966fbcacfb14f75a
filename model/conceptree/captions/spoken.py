"""Actions and step titles from the speech, written by the writer and checked against it."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise
from statistics import fmean

from scipy.special import expit

from conceptree.captions import prompts, verbatim
from conceptree.captions.caption import Caption, Told
from conceptree.captions.grounding import grounded, sums_up
from conceptree.captions.utterances import Utterance
from conceptree.captions.writer import Answer, Writer
from conceptree.language.english import is_number, topics, words
from conceptree.language.kitchen import HEATING, IMPLIED, VERBS, things
from conceptree.language.pantry import foods_in

# Confidence is the logistic function of a + b * the writer's likelihood. The model card says how
# well it holds.
_ACTION_ODDS, _SUMMARY_ODDS = (-4.0, 6.0), (-3.0, 5.0)
_SUMMARIES = 8  # that are written for a step, to choose from
_TITLES = 4  # that are tried if the first is not borne out
_RECALL_WEIGHT = 3  # the writer's likeliest summaries leave out too much
_LEAST_LIKELIHOOD = 0.72  # below it, the writer mostly makes nonsense of what it cannot follow
_GET = "get "  # starts an action that only gathers ingredients
_REPEATED_WITHIN = 15.0  # seconds
_OPENS_A_LINE = re.compile(r"(?i)(?:(?:\d|an?\b|half|one|two|three|four|five|six)[^,]*)?")
_POINTERS = frozenset(
    {"it", "it's", "them", "em", "they", "they're", "this", "that", "these", "those"}
)


def told_actions(said: Sequence[Utterance], writer: Writer, cooking: bool = True) -> list[Told]:
    """In order, each timed by its own words."""
    told: list[Told] = []
    listed: list[Caption] = []  # ingredients that were read out, and are not used yet
    answers = _answers(said, writer)
    for number, (utterance, before, answer) in enumerate(answers, 1):
        confidence = float(expit(_ACTION_ODDS[0] + _ACTION_ODDS[1] * answer.likelihood))
        captions, needed = [], []
        before = _referred_to(before, utterance.text, [*listed, *(x.caption for x in told[-2:])])
        wrote = answer.text if _usable(answer) else ""
        if wrote and not told and _is_read_out(utterance, (x.text for *_, x in answers[number:])):
            wrote = prompts.NEEDED + prompts.readable(utterance.text).rstrip(".")
        for written in filter(None, wrote.split(prompts.SEPARATOR)):
            text = grounded(written.strip(), utterance.text, before, cooking)
            caption = Caption(text, "generated", confidence, evidence=(utterance.evidence,))
            if text.startswith(prompts.NEEDED):
                items = re.split(r",? and |, (?!\w+ly |\w+ed\b)", text.removeprefix(prompts.NEEDED))
                needed += [caption._replace(text=item) for item in items if words(item)]
            elif text:
                captions.append(_with_amounts(caption, listed))
        listed += needed
        actions = [
            *_timed(captions, utterance),
            *verbatim.passed_over(utterance, captions + needed),
        ]
        for action in sorted(actions, key=_start):
            _append_unless_repeated(told, action)
    return sorted([*told, *_gathered(listed, told), *verbatim.settings(said, told)], key=_start)


def _answers(said: Sequence[Utterance], writer: Writer) -> list[tuple[Utterance, str, Answer]]:
    """Each with the words before it. A sentence that was too much is asked again in pieces."""

    def asked(parts: Sequence[Utterance]) -> list[tuple[Utterance, str, Answer]]:
        contexts, recent = [], list[str]()
        for utterance in parts:
            contexts.append(" ".join(recent))
            recent = (recent + utterance.text.split())[-prompts.CONTEXT_WORDS :]
        questions = list(map(prompts.action_prompt, contexts, (each.text for each in parts)))
        return list(zip(parts, contexts, writer.answer(questions), strict=True))

    return asked(
        [
            part
            for whole, _, answer in asked(said)
            for part in (
                [whole] if answer.text == prompts.NOTHING or _usable(answer) else whole.pieces()
            )
        ]
    )


def _is_read_out(utterance: Utterance, later: Iterable[str]) -> bool:
    """Whether it is a line of a list: "Two eggs." with no verb, and an action on them to come."""
    said, foods = words(utterance.text), list(foods_in(utterance.text))
    if (
        not foods
        or VERBS & {*said}
        or not _OPENS_A_LINE.fullmatch(utterance.text[: foods[0].start])
    ):
        return False
    heads = topics(" ".join(word for food in foods for word in food.head))
    return heads <= topics(" ".join(later))


def _referred_to(before: str, sentence: str, earlier: Sequence[Caption]) -> str:
    """With no "it" to point back, a sentence can only mean what is listed or was just in hand."""
    if _POINTERS & {*words(sentence)}:
        return before
    in_use = topics(" ".join(caption.text for caption in earlier))
    return " ".join(word for word in before.split() if things(word) <= in_use)


def _usable(answer: Answer) -> bool:
    return answer.text != prompts.NOTHING and answer.likelihood >= _LEAST_LIKELIHOOD


def _start(action: Told) -> float:
    return action.start


def titles(
    told: Sequence[Sequence[Told]], writer: Writer, cooking: bool = True
) -> list[Caption | None]:
    """For each step's actions, an instruction that sums them up. One action is its own.

    What is only gathered is left out, lest the title say that it goes in.
    """
    told = [[x for x in own if not x.caption.text.startswith(_GET)] or own for own in told]
    texts = [tuple(action.caption.text for action in actions) for actions in told]
    written: dict[tuple[str, ...], str] = {}
    for count in (1, _TITLES):
        asked = [each for each in texts if len(each) > 1 and not written.get(each)]
        answers = writer.alternatives(list(map(prompts.title_prompt, asked)), count)
        for each, offered in zip(asked, answers, strict=True):
            checked = (grounded(x.text, ". ".join(each), "", cooking) for x in offered)
            # A second choice may not bring in a verb of its own, as the first may "cook".
            verbs = VERBS if count == 1 else {*words(" ".join(each))}
            true = (x for x in checked if x and sums_up(x, each) and VERBS & {*words(x)} <= verbs)
            written[each] = max(true, key=lambda text: len(topics(text)), default="")
    found: list[Caption | None] = []
    for actions, each in zip(told, texts, strict=True):
        captions = [action.caption for action in actions]
        if text := written.get(each):
            about = [x for x in captions if topics(x.text) & topics(text)] or captions
            evidence = {(x.start, x.text): x for caption in about for x in caption.evidence}
            confidence = fmean(caption.confidence for caption in about)
            found.append(Caption(text, "generated", confidence, evidence=tuple(evidence.values())))
        else:
            found.append(max(captions, key=_weight, default=None))
    return found


def _weight(action: Caption) -> tuple[bool, int]:
    """A step is named for its cooking, if it has any, and else for what has most in it."""
    return bool(set(words(action.text)) & HEATING), len(topics(action.text))


def summaries(
    steps: Sequence[Sequence[Utterance]], writer: Writer, cooking: bool = True
) -> list[Caption | None]:
    """An instruction that sums up all that is said during each step, if that bears one out."""
    texts = [" ".join(utterance.text for utterance in said) for said in steps]
    asked = [prompts.step_prompt(text) for text in texts if text]
    answers = iter(writer.alternatives(asked, _SUMMARIES))
    found: list[Caption | None] = []
    for said, text in zip(steps, texts, strict=True):
        written = next(answers) if text else []
        checked = (x._replace(text=grounded(x.text, text, "", cooking)) for x in written)
        if usable := [answer for answer in checked if answer.text]:
            summary, likelihood = _consensus(usable)
            about = topics(summary) - IMPLIED
            sources = [each for each in said if about & topics(each.text)] or said
            confidence = float(expit(_SUMMARY_ODDS[0] + _SUMMARY_ODDS[1] * likelihood))
            evidence = tuple(each.evidence for each in sources)
            found.append(Caption(summary, "generated", confidence, evidence=evidence))
        else:
            found.append(None)
    return found


def _consensus(answers: Sequence[Answer]) -> Answer:
    """The one whose stems agree best with all of theirs, by an F-score."""
    stems = [topics(answer.text) for answer in answers]

    def agreement(answer: Answer) -> float:
        own = topics(answer.text)
        return sum(len(own & x) / max(len(own) + _RECALL_WEIGHT * len(x), 1) for x in stems)

    return max(answers, key=agreement)


def _gathered(listed: Sequence[Caption], told: Sequence[Told]) -> list[Told]:
    """An ingredient or an amount that no action took up would be lost, so it is an action too."""
    used = topics(" ".join(action.caption.text for action in told))
    left = [x for x in listed if _has_amount(x.text) or not topics(x.text) <= used]
    found = []
    for (said,), run in groupby(left, lambda caption: caption.evidence):
        items = list(run)
        text = _GET + ", ".join(item.text for item in items)
        found.append(Told(said.start, said.end, items[0]._replace(text=text)))
    return found


def _has_amount(text: str) -> bool:
    return any(is_number(word) or word in ("one", "half", "quarter") for word in words(text))


def _with_amounts(action: Caption, listed: list[Caption]) -> Caption:
    """After "one quarter cup olive oil" in a list, "warm the olive oil" gets that amount, once."""
    for ingredient in list(listed):
        named = ingredient.text.split(",")[0]
        name = words(named[: max((food.end for food in foods_in(named)), default=None)])
        if name and _has_amount(ingredient.text):
            mention = (
                rf"\bthe (?:(?:{'|'.join(name)}) )*{name[-1]}s?\b(?=$|,| and | in| to | with )"
            )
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
