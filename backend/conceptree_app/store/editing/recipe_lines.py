"""Each line of a recipe is a step, or was rewritten by a person, or is reported. No database here.

A creator's chapters are given lines too, and go the same way.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from difflib import SequenceMatcher

from conceptree.core.hierarchy import Concept, Evidence, VideoAnalysis
from conceptree.facade.wording import has_phrase, name_key, shared_words
from conceptree_app.store.editing.answer import Answer

_STILL_THE_LINE = 0.5  # the share of its words that a changed line has in common with the old
_CAPTION = ("caption", "caption_source", "confidence", "concept_type", "evidence")
_UNNAMED = {
    "caption": "New step",
    "caption_source": "none",
    "confidence": 0.0,
    "concept_type": "",
    "evidence": None,
}


def follow_recipe(own: list[Concept], old: Answer, new: Answer) -> None:
    """Give the steps that a person moved, but did not word, their lines as the recipe now has them.

    Fills in `new.kept_lines`.
    """
    stood_for, successors = _stood_for(old), _successors(_lines(old), _lines(new))
    placed = {step.caption: step for step in new.result.concepts if _is_given(step)}
    lineless = []
    for step in own:
        line = step.caption if _is_given(step) else stood_for.get(step.id, "")
        if step.caption_source == "user":
            # A line that has changed since says something that the person's words may not.
            if successors.get(line) == line:
                new.kept_lines[step.id] = line
        elif now := successors.get(line):
            if now != step.caption:
                kind = placed[now].concept_type if now in placed else step.concept_type
                cited = [x.model_copy(update={"text": now}) for x in step.evidence or ()]
                _recaption(step, {"caption": now, "concept_type": kind, "evidence": cited})
            new.kept_lines[step.id] = now
        else:
            lineless.append(step)
    taken = set(new.kept_lines.values())
    for step in lineless:
        under = _overlapping(new.result.concepts, step)
        given = [x for x in under if _is_given(x) and 2 * _overlap(x, step) >= _shorter(x, step)]
        if source := next((x for x in given if x.caption not in taken), None):
            taken.add(source.caption)
        source = source or next(iter(given or (under if _is_given(step) else [])), None)
        if source or _is_given(step):
            _recaption(step, {x: getattr(source, x) for x in _CAPTION} if source else _UNNAMED)
        if _is_given(step):
            new.kept_lines[step.id] = step.caption


def reword_remnants(own: list[Concept], new: Answer) -> None:
    """What is left of a line's step, beside a person's wording of that line, takes their words."""
    lines, unchanged = Counter(_lines(new)), {step.caption for step in own}
    worded = {new.kept_lines.get(step.id): step for step in own}
    for step in filter(_is_given, new.steps):
        if step.caption in worded and step.caption not in unchanged and lines[step.caption] == 1:
            new.kept_lines[step.id] = line = step.caption
            _recaption(step, {name: getattr(worded[line], name) for name in _CAPTION})


def with_every_line(video: VideoAnalysis, answer: Answer) -> VideoAnalysis:
    """An edited video, whose `unmatched_commentary` has each line that the edits left no step.

    A step under another caption cites the lines that the model placed in it.
    """
    # The chapters in a video's own file are nothing that a person gave.
    if not (lines := _lines(answer)) or not (video.commentary or answer.options.get("commentary")):
        return video
    steps, stood_for = video.concepts, _stood_for(answer)
    has = Counter(key for step in steps for key in _keys(step, stood_for))
    cited = {
        step.id: [_evidence(step, stood_for[step.id])]
        for step in steps
        if step.caption_source == "user" and step.id in stood_for
    }
    for line in filter(_is_given, answer.result.concepts):
        under, key = _overlapping(steps, line), name_key(line.caption)
        if under and not has[key]:
            heir = under[0]
            has[key] += heir.caption_source == "user" and has_phrase(heir.caption, key)
            cited.setdefault(heir.id, []).append(_evidence(line, line.caption))
    missing = []
    for text in lines:
        has[name_key(text)] -= 1
        missing += [text] if has[name_key(text)] < 0 else []
    shown = [
        step.model_copy(update={"evidence": [*(step.evidence or ()), *cited[step.id]]})
        if step.id in cited
        else step
        for step in steps
    ]
    return video.model_copy(update={"concepts": shown, "unmatched_commentary": missing})


def _is_given(step: Concept) -> bool:
    return step.caption_source == "commentary"


def _lines(answer: Answer) -> list[str]:
    if not isinstance(video := answer.result, VideoAnalysis):
        return []
    # Chapters are not in `commentary`, nor is the recipe in a result of release 0.1.0.
    given = [step.caption for step in video.concepts if _is_given(step)]
    return video.commentary or given + video.unmatched_commentary


def _stood_for(answer: Answer) -> dict[str, str]:
    """The line that each step had, by its id, before anyone could rename it."""
    return {step.id: step.caption for step in answer.steps if _is_given(step)} | answer.kept_lines


def _keys(step: Concept, stood_for: dict[str, str]) -> set[str]:
    """The lines that a step accounts for."""
    texts = [step.caption, *(x.caption for x in step.children if x.caption_source == "user")]
    if step.caption_source == "user" and step.id in stood_for:
        texts.append(stood_for[step.id])
    return set(map(name_key, texts))


def _successors(old: list[str], new: list[str]) -> dict[str, str]:
    """What each old line has become: itself, or the likest of the new ones in its place."""
    found = {line: line for line in {*old} & {*new}}
    for _, first, last, start, end in SequenceMatcher(None, old, new, False).get_opcodes():
        fresh = [line for line in new[start:end] if line not in found]
        for line in (line for line in old[first:last] if line not in found):
            likest = max(fresh, key=lambda other: shared_words(line, other), default="")
            if shared_words(line, likest) >= _STILL_THE_LINE:
                found[line] = likest
                fresh.remove(likest)
    return found


def _recaption(step: Concept, fields: dict[str, object]) -> None:
    """With any action that only stands in for it."""
    copies = [x for x in step.children if _is_given(x) and x.caption == step.caption]
    for name, value in fields.items():
        for concept in (step, *copies) if name != "concept_type" else (step,):
            setattr(concept, name, value)


def _evidence(step: Concept, line: str) -> Evidence:
    return Evidence(kind="recipe", start=step.start, end=step.end, text=line)


def _overlapping(tree: list[Concept], step: Concept) -> list[Concept]:
    """Those that share most time with it first."""
    first = bisect_right(tree, step.start, key=lambda other: other.end)
    last = bisect_left(tree, step.end, key=lambda other: other.start)
    return sorted(tree[first:last], key=lambda other: -_overlap(other, step))


def _overlap(one: Concept, other: Concept) -> float:
    return min(one.end, other.end) - max(one.start, other.start)


def _shorter(one: Concept, other: Concept) -> float:
    return min(one.end - one.start, other.end - other.start)
