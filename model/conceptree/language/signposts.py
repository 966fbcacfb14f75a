"""The small words with which a speaker moves on, and those at which a clause can be cut short.

A language that is not here loses only these hints: its steps follow the meaning of its sentences,
and its titles are whole clauses.
"""

import re
from functools import cache
from typing import NamedTuple

from conceptree.language.scripts import COMMAS, UNSPACED


class _Words(NamedTuple):
    turns: str  # announce something new
    padding: str  # open a sentence, and say nothing
    # Start a phrase that follows the verb and its object. Given only where a negation cannot
    # come after one, since it would be cut off.
    joints: str = ""


_WORDS = {
    "en": _Words(
        "now|next|first|firstly|second|secondly|third|thirdly|finally|lastly|last|another|let's|"
        "step|number|tip|moving on|time to|once|after that|okay|ok|alright|all right",
        "and|so|then|well|but|right|um|uh|also",
    ),
    "es": _Words(
        "ahora|primero|lo primero|lo siguiente|a continuación|por último|finalmente|mientras tanto|"
        "una vez|el siguiente paso|el primer paso|el último paso|para terminar|para empezar|bueno|"
        "pues",
        "y|ya|luego|después|entonces|también|vale|bien|es|vamos a|voy a|hay que|tenemos que|toca|"
        "solo queda|sólo queda|solo falta|vamos con|lo que hacemos es|que",
        "en|con|para|hasta|durante|sobre|porque|cuando|y|sin",
    ),
    "pt": _Words(
        "agora|primeiro|em seguida|a seguir|por fim|por último|finalmente|enquanto isso|"
        "o próximo passo|o primeiro passo|para terminar|para começar|bom|feito isso",
        "e|aí|então|depois|também|é|vamos|vou|a gente vai|você vai|eu vou",
        "em|com|para|até|durante|sobre|porque|quando|e|sem",
    ),
    "fr": _Words(
        "maintenant|d'abord|tout d'abord|ensuite|enfin|pour finir|pour commencer|pendant ce temps|"
        "une fois|première étape|étape suivante|dernière étape|bon",
        "et|puis|alors|donc|voilà|après|on va|je vais|nous allons|vous allez|il faut",
        "dans|avec|pour|pendant|sur|parce|quand|et|sans|jusqu'à",
    ),
    "it": _Words(
        "ora|adesso|per prima cosa|innanzitutto|infine|nel frattempo|a questo punto|una volta|"
        "per finire|per iniziare|bene",
        "e|poi|quindi|allora|dopo|andiamo a|andiamo ad|vado a|dobbiamo",
        "in|con|per|nel|nella|sul|sulla|finché|perché|quando|e|senza",
    ),
    "de": _Words(
        "jetzt|nun|zuerst|als erstes|als nächstes|zum schluss|zuletzt|anschließend|inzwischen|"
        "währenddessen|im nächsten schritt|schritt",
        "und|dann|so|also|danach|okay",
    ),
    "nl": _Words("nu|eerst|vervolgens|ten slotte|tot slot|ondertussen|stap", "en|dan|dus|daarna"),
    "pl": _Words(
        "teraz|najpierw|następnie|na koniec|w międzyczasie|krok", "i|a|potem|więc", "aż|żeby|bo|i"
    ),
    "ru": _Words(
        "теперь|сначала|далее|дальше|наконец|тем временем|в конце|для начала|итак|шаг",
        "и|а|затем|потом|ну|так|вот|мы|нужно",
        "чтобы|пока|потому|и",
    ),
    "uk": _Words(
        "тепер|спочатку|далі|нарешті|тим часом|отже|крок", "і|а|потім|ну|ми", "щоб|поки|і"
    ),
    "el": _Words("τώρα|πρώτα|αρχικά|στη συνέχεια|τέλος|βήμα", "και|μετά|λοιπόν|έπειτα"),
    "tr": _Words("şimdi|önce|ilk olarak|son olarak|bu arada|ardından", "ve|sonra|daha sonra|evet"),
    "id": _Words(
        "sekarang|pertama|selanjutnya|terakhir|setelah itu|langkah",
        "dan|lalu|kemudian|nah|oke|kita|akan",
        "sampai|hingga|dengan|untuk|supaya|dan",
    ),
    "vi": _Words("bây giờ|đầu tiên|tiếp theo|cuối cùng|bước", "và|rồi|sau đó|thì|mình sẽ|mình"),
    "ar": _Words("الآن|أولا|أولاً|بعد ذلك|أخيرا|أخيراً|الخطوة", "ثم|طيب"),
    "hi": _Words("अब|सबसे पहले|इसके बाद|उसके बाद|आखिर में|अंत में|चलिए", "और|तो|फिर"),
    "th": _Words("ตอนนี้|ก่อนอื่น|ต่อไป|ต่อมา|สุดท้าย|ขั้นตอนแรก|ขั้นตอนต่อไป", "แล้วก็|จากนั้น|เราจะ"),
    "ko": _Words("이제|먼저|우선|다음으로|다음은|마지막으로|이번에는", "그리고|자|그럼|그다음"),
    "ja": _Words(
        "まずは|まず|次に|次は|続いて|最後に|それでは|では|最初に", "そして|それから|はい"
    ),
    "zh": _Words(
        "现在|現在|首先|接下来|接下來|下一步|最后|最後|第一步|第二步|第三步|接着|接著",
        "然后|然後|那么|那麼|我们|我們|好了",
    ),
}


_PART = "step|method|tip|way|reason|option|solution|paso|passo|étape|schritt|stap|krok|шаг|крок"
_NUMBERED = re.compile(
    rf"(?:\W*\w+\b){{0,3}}?\W*(?:(?:{_PART}|number|part) (?:number )?"
    r"(?:\d+\b|(?:one|two|three|four|five|six|seven|eight|nine|ten|[b-d])\b|a[,.:])|"
    rf"(?:first|second|third|fourth|fifth|next|last|final|another) (?:{_PART}|thing|up|is|one)\b)",
    re.I,
)


def _any_of(words: str) -> str:
    choices = "|".join(sorted(words.split("|"), key=len, reverse=True))
    edge = "" if UNSPACED.match(words) else rf"(?=[\s{COMMAS}.])"
    return f"(?:{choices}){edge}[\\s{COMMAS}]*" if words else "(?!)"


@cache
def _patterns(language: str | None) -> tuple[re.Pattern[str], ...]:
    turns, padding, joints = map(_any_of, _WORDS.get(language or "", _Words("", "")))
    patterns = (
        rf"\W*(?:{padding})*{turns}",
        rf"[\s¡¿]*(?:{turns}|{padding})*",
        rf"\s{joints}",
    )
    return tuple(re.compile(pattern, re.I) for pattern in patterns)


def turns(sentence: str, language: str | None) -> bool:
    """Whether it opens as "So next, ..." does."""
    return bool(_patterns(language)[0].match(sentence.replace("’", "'")))


def is_numbered(sentence: str) -> bool:
    """Whether it opens as "Step 2" or "My third tip" does."""
    return bool(_NUMBERED.match(sentence))


def unpadded(sentence: str, language: str | None) -> str:
    """Without the "So next," at its start."""
    return _patterns(language)[1].sub("", sentence, count=1)


def joints(clause: str, language: str | None) -> list[int]:
    """The places at which it could stop."""
    return [found.start() for found in _patterns(language)[2].finditer(clause)]
