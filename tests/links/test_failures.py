"""yt-dlp's own errors, as its extractors raise them. Nothing connects."""

import pytest
from yt_dlp import YoutubeDL
from yt_dlp.extractor.common import InfoExtractor
from yt_dlp.utils import DownloadError, ExtractorError

from conceptree.links.failures import explained


def failure_of(action):
    class StandInIE(InfoExtractor):
        _VALID_URL = r"stand-in:(?P<id>\d+)"

        def _real_extract(self, url):
            action(self)

    site = YoutubeDL({"quiet": True}, auto_init=False)
    site.add_info_extractor(StandInIE())
    with pytest.raises(DownloadError) as raised:
        site.extract_info("stand-in:1")
    return explained(raised.value)


def test_a_site_that_asks_for_an_account():
    assert failure_of(InfoExtractor.raise_login_required).code == "sign_in_required"


def test_a_site_that_has_changed_says_how_to_update():
    def changed(extractor):
        raise ExtractorError("Unable to extract the player")

    message = failure_of(changed).message
    assert message.startswith("The video could not be fetched: Unable to extract the player. ")
    assert "pip install --upgrade" in message
