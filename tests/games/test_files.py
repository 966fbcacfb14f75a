import bz2
import gzip
import io
import lzma
import zipfile

import pytest
import zstandard

from conceptree.core.errors import ConceptreeError
from conceptree.games import is_game_file, label_games, pgn

GAME = '[White "Müller"]\n\n1. d4 f5 *\n\n'


def zipped(content, names=("games/a.PGN",)):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in names:
            archive.writestr(name, content)
        archive.writestr("__MACOSX/games/._a.PGN", b"\0\5\x16\7")
    return packed.getvalue()


PACKERS = [gzip.compress, zstandard.compress, bz2.compress, lzma.compress, zipped]


@pytest.fixture
def games(tmp_path):
    def label(content):
        (tmp_path / "upload").write_bytes(content)
        return label_games(tmp_path / "upload", source="upload")

    return label


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_encodings_and_line_ends(games, tmp_path, encoding, line_end):
    found = list(games((GAME * 2).replace("\n", line_end).encode(encoding)))
    assert [game.text for game in found] == [GAME.strip()] * 2
    assert is_game_file(tmp_path / "upload")


def test_the_encoding_is_told_from_text_far_into_the_file(games):
    plain = '[White "A"]\n\n1. e4 {' + "so " * 100_000 + "} *\n\n"
    russian = '[White "Ботвинник, Михаил Моисеевич"]\n[Black "Таль, Михаил Нехемьевич"]\n\ne4 *'
    assert list(games((plain + russian).encode("cp1251")))[1].tags["Black"].startswith("Таль")


@pytest.mark.parametrize("pack", PACKERS)
def test_archives_are_known_by_their_content(games, tmp_path, pack):
    assert [game.tags for game in games(pack(GAME.encode()))] == [{"White": "Müller"}]
    assert is_game_file(tmp_path / "upload")


def test_games_are_counted_through_a_zip_and_through_joined_frames(games):
    assert [game.game for game in games(zipped(b"e4 e5", ["a.pgn", "b.pgn"]))] == [1, 2]
    assert [game.game for game in games(zstandard.compress(GAME.encode()) * 2)] == [1, 2]


@pytest.mark.parametrize("pack", [gzip.compress, zstandard.compress])
def test_a_download_cut_short_gives_its_whole_games_and_then_says_so(games, pack):
    text = "".join(f'[Site "{n**3} {"x" * 200}"]\n\n1. d4 f5 *\n\n' for n in range(1500))
    packed, found = pack(text.encode()), []
    with pytest.raises(ConceptreeError, match="cut short"):
        found.extend(games(packed[: len(packed) * 3 // 4]))
    assert 400 < len(found) < 1500
    assert all(game.text.endswith("1. d4 f5 *") for game in found)


@pytest.mark.parametrize("pack", [bytes, *PACKERS])
def test_the_limit_counts_unpacked_bytes(games, monkeypatch, pack):
    monkeypatch.setenv("CONCEPTREE_MAX_PGN_BYTES", "2000")
    with pytest.raises(ConceptreeError, match="limit of 2,000"):
        list(games(pack(GAME.encode() * 100)))


def test_an_endless_game_does_not_stop_the_file(games, monkeypatch):
    monkeypatch.setattr(pgn, "MAX_GAME_CHARACTERS", 100_000)
    long, after = games(f'[A "1"]\n\n1. e4 {{{"words " * 150_000}}} *\n\n{GAME}'.encode())
    assert (long.error.code, long.moves) == ("game_too_long", ["e4"])
    assert after.opening.name == "Dutch Defense"


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (b"", "no_games"),
        (zipped(b"x", ["photo.jpg"]), "no_games"),
        (zipped(GAME)[:40], "bad_archive"),
        (b"\0\0\0\x18ftypmp42" + bytes(range(256)), "not_text"),
    ],
    ids=["empty", "zip of others", "half a zip", "video"],
)
def test_files_without_games(games, content, code):
    with pytest.raises(ConceptreeError) as raised:
        list(games(content))
    assert raised.value.code == code


@pytest.mark.parametrize(
    ("content", "expected"),
    [(b"e4 e5", True), (b"Mine:\n1. Nf3", True), (b"1. Boil the eggs", False), (b"\0\0e4", False)],
)
def test_telling_games_from_other_files(tmp_path, content, expected):
    (tmp_path / "file.txt").write_bytes(content)
    assert is_game_file(tmp_path / "file.txt") == expected


def test_every_wild_file(real_data):
    counts, errors = {}, {}
    for path in (real_data / "chess" / "wild").iterdir():
        for game in label_games(path, source=path.stem, strict=True):
            counts[path.stem] = game.game
            if game.error:
                errors.setdefault(path.stem, []).append(game.game)
    assert sum(counts.values()) == 455
    assert (counts["kokopu-misc"], counts["scalachess-uzchesscup"]) == (15, 45)
    assert errors == {
        "kokopu-linebreak-mac": [1],
        "kokopu-linebreak-windows": [1],
        "kokopu-semantic-error": [1, 2, 3, 6, 7],
    }
