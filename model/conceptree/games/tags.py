"""A game's tag pairs, such as [White "Tal"]: reading them, and setting them in place."""

import re
from collections.abc import Mapping

_OPENS, _CLOSES = "\"“”„«'‘", "\"“”»'’"

# A value ends at the first quote before a "]", so that unescaped quotes inside it survive.
TAG = re.compile(
    rf"\[[^\S\n]*(?P<name>\w[\w+#=:-]{{0,99}}+)[^\S\n]*[{_OPENS}]"
    rf'(?P<value>(?:[^"\\\n\[]|\\.){{0,4000}}(?="\])|[^\n]{{0,4000}}?)[{_CLOSES}][^\S\n]*\]'
)
# What is surely meant for a tag, even if it is malformed.
TAG_LINE = re.compile(rf"^[^\S\n]*\ufeff?\[[^\S\n]*[A-Za-z]\w*[^\S\n]+[{_OPENS}]", re.MULTILINE)
# Tags that decide how a game is read or listed, in the wrong case, with their right spelling.
MISCASED = {
    wrong: name
    for name in ("Event", "Site", "Date", "Round", "White", "Black", "Result", "FEN", "Variant")
    for wrong in {name.lower(), name.upper(), name.capitalize()} - {name}
}
_BETWEEN = re.compile(r"(?:[\s\ufeff]|^[%;].*)*", re.MULTILINE)


def unescaped(value: str) -> str:
    return re.sub(r'\\(["\\])', r"\1", value) if "\\" in value else value


def with_tags(text: str, tags: Mapping[str, str | None]) -> str:
    """One game's text with these tags added or replaced, or removed where None."""
    pairs = {name: value and _pair(name, value) for name, value in tags.items()}
    missing = {name: pair for name, pair in pairs.items() if pair}
    parts, at = [], 0
    while True:
        gap = _BETWEEN.match(text, at)
        assert gap is not None
        if tag := TAG.match(text, gap.end()):
            missing.pop(tag["name"], None)
            if pair := pairs.get(tag["name"], tag[0]):
                parts += [gap[0], pair]
            at = tag.end()
        elif text.startswith("[", gap.end()) and (end := text.find("\n", gap.end())) > 0:
            parts.append(text[at:end])  # a malformed tag stays among the others
            at = end
        else:
            break
    head = "\n".join(filter(None, ["".join(parts).lstrip("\n"), *missing.values()]))
    return head + ("\n\n" if head and not at else "") + text[at:]


def _pair(name: str, value: str) -> str:
    escaped = value.replace("\\", "\\\\").replace('"', '\\"')
    return f'[{name} "{escaped}"]'
