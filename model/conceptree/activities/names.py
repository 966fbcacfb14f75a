"""Captions as names: when two are the same one, and when one is no name at all."""

import re
from collections.abc import Iterable

_PLACEHOLDER = re.compile(r"(part \d+(\.\d+)?|new step)?")


def name_key(caption: str) -> str:
    """The same for one name, however it is capitalised or spaced."""
    return " ".join(caption.casefold().split()).rstrip(".")


def mostly_among(captions: Iterable[str], names: Iterable[str]) -> bool:
    keys = set(map(name_key, captions))
    return 2 * len(keys & set(map(name_key, names))) > len(keys)


def is_placeholder(caption: str) -> bool:
    """Whether it is "Part 3", the editor's "New step", or nothing."""
    return bool(_PLACEHOLDER.fullmatch(name_key(caption)))
