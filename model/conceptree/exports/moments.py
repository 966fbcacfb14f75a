"""A link to a second of a video, at its source."""

import re
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

from conceptree.core.hierarchy import Analysis, Concept, VideoAnalysis

# Sites that take the time in the query. Others get a media fragment, as browsers take for a file.
_QUERIES = {
    "youtube.com": ("t", "{}s"),
    "youtu.be": ("t", "{}s"),
    "twitch.tv": ("t", "{}s"),
    "bilibili.com": ("t", "{}"),
    "dailymotion.com": ("start", "{}"),
}


def moment_link(analysis: Analysis, concept: Concept | None = None) -> str | None:
    """To where the concept starts, or else to the video. None unless it came from a link."""
    url = analysis.url if isinstance(analysis, VideoAnalysis) else None
    if not url or not re.match(r"(?i)https?://", url):
        return None
    parts = urlsplit(url)
    site = ".".join((parts.hostname or "").split(".")[-2:])
    if concept and site in _QUERIES:
        name, form = _QUERIES[site]
        rest = [pair for pair in parse_qsl(parts.query) if pair[0] != name]
        query = urlencode([*rest, (name, form.format(int(concept.start)))])
        parts = parts._replace(query=query, fragment="")
    elif concept and "/" not in parts.fragment:  # "#/videos/7" names the page
        parts = parts._replace(fragment=f"t={int(concept.start)}{'s' * (site == 'vimeo.com')}")
    # Without the characters that would end it in Markdown or HTML.
    return quote(parts.geturl(), safe="%/:?#&=@+,;$!~[]")
