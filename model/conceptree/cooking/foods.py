"""What a kitchen picture may be said to show."""

from conceptree.language.word_lists import lists_beside


def _names(listed: list[str]) -> list[str]:
    return [name.replace("_", " ") for name in listed]


_LISTS = lists_beside(__file__)
FOODS = _names(_LISTS["foods"])
UTENSILS = _names(_LISTS["utensils"])
PLACES = {name: word for word, names in _LISTS["places"].items() for name in _names(names)}
ACTS = {act: [act, *alike] for act, alike in _LISTS["acts"].items()}
