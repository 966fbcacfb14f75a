"""A made-up transcript, with which `conceptree doctor` tries the server."""

from itertools import accumulate, pairwise

from conceptree.core.settings import Settings
from conceptree.reading.script import Script, Word
from conceptree.reading.server.chat import Chat
from conceptree.reading.server.pictures import takes_pictures
from conceptree.reading.server.reader import ServerReader

_SAID = ("Hello, and welcome back.", "Chop two onions.", "Fry the onions in butter for 5 minutes.")


def trial(settings: Settings) -> bool:
    """Whether it takes pictures. Raises ServerFailed if it cannot read these lines."""
    texts = " ".join(_SAID).split()
    edges = pairwise([0, *accumulate(len(line.split()) for line in _SAID)])
    words = [Word(place, place + 1, text, f" {text}") for place, text in enumerate(texts)]
    reader = ServerReader(Chat(settings), "en", None)
    reader.read(Script(words, [range(*pair) for pair in edges]))
    return takes_pictures(reader.chat)
