"""What a revision changed, in words for a person."""

from collections.abc import Mapping
from typing import Any

from conceptree.core.hierarchy import Analysis, Concept
from conceptree.core.options import AnalysisOptions
from conceptree_app.store.editing.corrections import outline
from conceptree_app.store.editing.edits import every_concept
from conceptree_app.store.editing.ingredients import ingredients_of

_LONGEST_QUOTE = 40


def edit_summary(before: Analysis, after: Analysis) -> str:
    old, new = ({c.id: c for c in every_concept(tree.concepts)} for tree in (before, after))
    pairs = [(old[name], concept) for name, concept in new.items() if name in old]
    changes = {
        "renamed to": [now for then, now in pairs if then.caption != now.caption],
        "added": [concept for name, concept in new.items() if name not in old],
        "removed": [concept for name, concept in old.items() if name not in new],
        "moved": [now for then, now in pairs if (then.start, then.end) != (now.start, now.end)],
        "changed the picture of": [now for then, now in pairs if then.picture != now.picture],
    }
    quoted = {verb: [concept.caption for concept in found] for verb, found in changes.items()}
    had, has = ingredients_of(before), ingredients_of(after)
    quoted["listed"] = [each.text for each in has if each not in had]
    if len(has) < len(had):
        quoted["unlisted"] = [each.text for each in had if each not in has]
    told, tells = (
        {(x.text, x.start): x for concept in tree.values() for x in concept.cautions or ()}
        for tree in (old, new)
    )
    quoted["wrote the caution"] = [text for text, start in tells if (text, start) not in told]
    if len(tells) < len(told):
        quoted["removed the caution"] = [text for text, start in told if (text, start) not in tells]
    text = "; ".join(f"{verb} {_listed(found)}" for verb, found in quoted.items() if found)
    return text[:1].upper() + text[1:] or "Saved with no change"


def refinement_summary(
    before: Mapping[str, Any], after: Mapping[str, Any], trees: tuple[Analysis, Analysis], kept: int
) -> str:
    """`trees` are those before and after, and `kept` is the number of corrected steps."""
    old, new = AnalysisOptions.model_validate(before), AnalysisOptions.model_validate(after)
    changes = [f"detail {new.detail:g}"] if old.detail != new.detail else []
    if old.commentary != new.commentary:
        changes.append("a new recipe" if new.commentary else "no recipe")
    if old.checkpoint != new.checkpoint:
        changes.append(
            f"checkpoint {new.checkpoint}" if new.checkpoint else "the shipped checkpoint"
        )
    worded = ("detail", "commentary", "checkpoint")
    others = [name for name in AnalysisOptions.model_fields if name not in worded]
    changes += [f"{name} changed" for name in others if getattr(old, name) != getattr(new, name)]
    how = f" with {' and '.join(changes)}" if changes else ""
    yours = f", keeping {kept} that you corrected" if kept else ""
    return f"Refined{how}: {_difference(*(tree.concepts for tree in trees))}{yours}"


def _difference(old: list[Concept], new: list[Concept]) -> str:
    if outline(old) == outline(new):
        return "no step or action changed"
    actions = [sum(len(step.children) for step in tree) for tree in (old, new)]
    for noun, (had, has) in {"step": (len(old), len(new)), "action": actions}.items():
        if had != has:
            return f"from {had} to {has} {noun}{'s' * (has != 1)}"
    return "as many steps and actions, with other times or words"


def _listed(texts: list[str]) -> str:
    first, *others = dict.fromkeys(texts)
    quote = first if len(first) <= _LONGEST_QUOTE else f"{first[: _LONGEST_QUOTE - 1]}…"
    return f"“{quote}”" + (f" and {len(others):,} more" if others else "")
