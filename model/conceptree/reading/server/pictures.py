"""What a language server sees being done in a frame."""

import io
from contextlib import suppress

from PIL import Image, ImageDraw, ImageFont

from conceptree.language.codes import likelier_language
from conceptree.language.scripts import FULL_STOPS, word_count
from conceptree.reading.server.chat import Chat, Question, Unusable
from conceptree.reading.server.forms import Phrase

WIDTH = 448  # pixels
_NUMBER = "472"
_TOKENS = 300
_MOST_WORDS, _MOST_CHARACTERS = 10, 80


def takes_pictures(chat: Chat) -> bool:
    """Whether it can read a number of ours. Some servers drop a picture, and still answer."""
    card, jpeg = Image.new("RGB", (224, 224), "white"), io.BytesIO()
    ImageDraw.Draw(card).text((112, 112), _NUMBER, "black", ImageFont.load_default(96), anchor="mm")
    card.save(jpeg, "JPEG")
    with suppress(Unusable):
        question = Question("sight", {}, _TOKENS, jpeg=jpeg.getvalue())
        return bool(chat.ask(question, Phrase, lambda answer: _NUMBER in answer.phrase))
    return False


def work_in(chat: Chat, jpeg: bytes, language: str, language_name: str) -> str:
    """A few words, or none. No speech can bear them out, so they may have no amount or address."""

    def plain(answer: Phrase) -> bool:
        text = answer.phrase.rstrip("".join(FULL_STOPS))
        brief = word_count(text) <= _MOST_WORDS and len(text) <= _MOST_CHARACTERS
        words = not any(x.isdigit() or x in "./:@<>{}" for x in text)
        return brief and words and not (text and _is_english_instead(text, language))

    with suppress(Unusable):
        question = Question("picture", {"language": language_name}, _TOKENS, jpeg=jpeg)
        return chat.ask(question, Phrase, plain).phrase.rstrip("".join(FULL_STOPS))
    return ""


def _is_english_instead(text: str, language: str) -> bool:
    with suppress(KeyError):  # a language that cannot be told
        return likelier_language(text, language, "en") != language
    return False
