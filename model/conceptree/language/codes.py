"""Which language a transcript is in, as an ISO 639-1 code."""

import re
from collections.abc import Sequence
from typing import Any

import langcodes

from conceptree.core.errors import ConceptreeError
from conceptree.core.hierarchy import TimedText
from conceptree.core.once import once
from conceptree.core.settings import Settings

# The languages that Whisper transcribes, by its own codes.
LANGUAGES = frozenset({
    "af", "am", "ar", "as", "az", "ba", "be", "bg", "bn", "bo", "br", "bs", "ca", "cs", "cy", "da",
    "de", "el", "en", "es", "et", "eu", "fa", "fi", "fo", "fr", "gl", "gu", "ha", "haw", "he",
    "hi", "hr", "ht", "hu", "hy", "id", "is", "it", "ja", "jw", "ka", "kk", "km", "kn", "ko", "la",
    "lb", "ln", "lo", "lt", "lv", "mg", "mi", "mk", "ml", "mn", "mr", "ms", "mt", "my", "ne", "nl",
    "nn", "no", "oc", "pa", "pl", "ps", "pt", "ro", "ru", "sa", "sd", "si", "sk", "sl", "sn", "so",
    "sq", "sr", "su", "sv", "sw", "ta", "te", "tg", "th", "tk", "tl", "tr", "tt", "uk", "ur", "uz",
    "vi", "yi", "yo", "zh",
})  # fmt: skip
_WHISPERS_OWN = {"jv": "jw", "nb": "no", "fil": "tl"}  # where it departs from the standard
_SAMPLE_LINES = 100
# The lead in log likelihood that another language needs over English, on a few words. A cook's
# English ("sauté the jalapeño") has foreign words in it.
_CLEAR_LEAD = 8.0
_ENGLISH_WORDS = re.compile(r"\b(?:the|and|with|add|into|then|your?)\b")
_LEAD_PER_ENGLISH_WORD = 12.0


def tagged_language(tag: str | None) -> str | None:
    """The code "en" for "en", "en-GB" or "eng". None for a tag that names no known language."""
    given = (tag or "").strip().lower()
    if given not in LANGUAGES and langcodes.tag_is_valid(given):
        given = langcodes.Language.get(given).language or ""
    code = _WHISPERS_OWN.get(given, given)
    return code if code in LANGUAGES else None


def language_code(given: str) -> str:
    """The code for a language that a user gave."""
    if code := tagged_language(given):
        return code
    raise ConceptreeError(
        "bad_language",
        f"{given!r} is not a known language code. Give two letters, such as en, es or ko, or "
        "leave it out to have the language detected.",
    )


def wanted_language(given: str | None) -> str | None:
    """The code of the language that is given, or else set. None leaves it to be detected."""
    wanted = given or Settings().language
    return language_code(wanted) if wanted and wanted != "auto" else None


@once
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE)
    identifier.set_languages(sorted(LANGUAGES.intersection(identifier.labels)))
    # A new one, since the first also keeps its table of all the other languages.
    tables = (identifier.nb_ptc, identifier.nb_pc, identifier.nb_classes, identifier.tk_nextmove)
    return LanguageIdentifier(*tables, identifier.tk_output, tk_row=identifier.tk_row)


def language_of(lines: Sequence[TimedText]) -> str | None:
    """The language that these lines are written in. None if they hold no word."""
    text = " ".join(line.text for line in lines[:: len(lines) // _SAMPLE_LINES + 1]).lower()
    if not any(character.isalpha() for character in text):
        return None
    scores = dict(_identifier().rank(text))
    best: str = max(scores, key=scores.__getitem__)
    needed = _CLEAR_LEAD + _LEAD_PER_ENGLISH_WORD * len(set(_ENGLISH_WORDS.findall(text)))
    return "en" if re.search("[a-z]", text) and scores[best] - scores["en"] < needed else best


def likelier_language(text: str, first: str, second: str) -> str:
    """Which of two codes from `language_of` fits a few words better."""
    scores = dict(_identifier().rank(text.lower()))
    return max(first, second, key=scores.__getitem__)
