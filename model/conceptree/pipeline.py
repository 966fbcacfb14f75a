"""`analyze` and `analyze_all`: files, folders and collections, each sent to its own reader."""

import os
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from conceptree.cooking.recipe import exact_text
from conceptree.core.errors import ConceptreeError
from conceptree.core.folders import files_in
from conceptree.core.hierarchy import Failure, GameAnalysis, Notice, VideoAnalysis
from conceptree.core.options import Options
from conceptree.core.progress import Progress, silent
from conceptree.core.settings import Settings
from conceptree.core.text import read_text
from conceptree.datasets.collection import Item, first_fault, is_collection, items_or_errors
from conceptree.datasets.spans import Spans, read_spans
from conceptree.games import analyze_games, is_game_file
from conceptree.games.files import holds_games
from conceptree.games.sites.source import is_chess_link, source_of
from conceptree.links.addresses import is_link
from conceptree.links.cache import fetch_once
from conceptree.media.probe import has_media_suffix
from conceptree.media.subtitles import is_subtitle_file
from conceptree.video.analysis import analyze_video

AnyPath = str | os.PathLike[str]
Input = Path | Item | ConceptreeError
Outcome = VideoAnalysis | GameAnalysis | Failure


def analyze(
    path: AnyPath, *, progress: Progress = silent, **options: Any
) -> VideoAnalysis | GameAnalysis:
    """The concepts of one video, sound file, subtitle file or chess game.

    Args:
        path: The file, whose kind is told from its content; or, as a str, a link to a video or
            to a Lichess game.
        progress: Called with a stage's name and the fraction of that stage that is done.
        subtitles: A subtitle file, used in place of speech.
        commentary: A recipe to align to the video: its text, its Path, or a list of its steps.
            Lines such as "0:00 Intro" are chapters, and become the steps as they are.
        speech: False uses neither subtitles nor sound.
        language: The speech's language code. Without it, the language is detected.
        detail: From 0.25 to 4. 2 gives about twice as many concepts as the default, 1.
        steps: How many steps to find, in place of the model's own choice.
        spans: The steps' (start, end) seconds, or a file of them. Overlaps are trimmed.
        checkpoint: The id or path of a checkpoint, in place of the shipped one.
        use_commentary, split: For a collection, in `analyze_all`: align each item's own
            commentary; take only the items of this split.

    Raises:
        ConceptreeError: Its `message` gives the cause, and its `code` the kind:
            the input: not_found, unreadable, empty_file, not_media, playlist, unsupported_codec,
                not_text, no_games, bad_archive, many_inputs (a folder, or several games);
            a link: bad_link, link_not_allowed, playlist, live_stream, sign_in_required, no_video,
                missing_program, link_failed;
            a limit: too_large, too_long, too_many_pixels;
            the decoder: decode_failed, decoder_crashed, decoder_hung;
            an option: bad_option, bad_subtitles, bad_commentary, bad_spans, bad_language;
            the model: unknown_checkpoint, bad_checkpoint, wrong_checkpoint, wrong_encoder,
                download_failed, no_cuda, model_crashed.
            A game with a bad move raises nothing: it is analysed up to there, and has an `error`.
    """
    if not is_link(path) and Path(path).is_dir():
        raise ConceptreeError("many_inputs", f"{path} is a folder. Use analyze_all for it.")
    first, *more = islice(analyze_all([path], progress=progress, **options), 2)
    if isinstance(first, Failure):
        raise ConceptreeError(first.error.code, first.error.message)
    if more:
        raise ConceptreeError("many_inputs", f"{path} holds several games. Use analyze_all for it.")
    return first


def analyze_all(
    paths: AnyPath | Iterable[AnyPath], *, progress: Progress = silent, **options: Any
) -> Iterator[Outcome]:
    """One analysis for each video, game or item, in order; a Failure for each bad input."""
    for outcome, _ in outcomes_with_media(paths, options, progress):
        yield outcome


def outcomes_with_media(
    paths: AnyPath | Iterable[AnyPath], choices: Mapping[str, Any], progress: Progress
) -> Iterator[tuple[Outcome, Path | None]]:
    """The same, each with its media file if it has one."""
    options, named_spans = _options(choices)

    def video(given: Path | Item, source: str) -> list[VideoAnalysis]:
        chosen: dict[str, Any] = {}
        if isinstance(given, Item) and options.use_commentary and given.commentary:
            chosen["commentary"] = exact_text(given.commentary)
        if named_spans:
            chosen["spans"] = _spans_of(given, source, named_spans)
        own = options.model_copy(update=chosen)
        return [analyze_video(given, own, source=source, progress=progress)]

    for given in [paths] if isinstance(paths, str | os.PathLike) else paths:
        if is_link(given) and is_chess_link(link := str(given).strip()):
            fetched = partial(_games_at, link, options.checkpoint)
            yield from ((outcome, None) for outcome in guarded(link, fetched))
            continue
        if is_link(given):
            yield _linked(str(given).strip(), options, named_spans, progress)
            continue
        for found, name in _inputs(given, options.split):
            source = name.encode(errors="replace").decode()  # JSON cannot carry stray bytes
            if isinstance(found, ConceptreeError):
                yield failure(source, found), None
            elif isinstance(found, Path) and is_game_file(found) and not is_subtitle_file(found):
                games = partial(analyze_games, found, source=source, checkpoint=options.checkpoint)
                yield from ((outcome, None) for outcome in guarded(source, games))
            else:
                media = found.video if isinstance(found, Item) else found
                for outcome in guarded(source, partial(video, found, source)):
                    yield outcome, media


def _games_at(link: str, checkpoint: str | None) -> Iterator[GameAnalysis]:
    return analyze_games(source_of(link), source=link, checkpoint=checkpoint)


def _linked(
    link: str, options: Options, named_spans: dict[str | None, Spans], progress: Progress
) -> tuple[Outcome, Path | None]:
    source = link.encode(errors="replace").decode()
    try:
        if named_spans:
            options = options.model_copy(update={"spans": _spans_of(Path(), source, named_spans)})
        fetched = fetch_once(link, options.language, progress)
        chosen: dict[str, Any] = {"commentary": fetched.details.commentary_for(options)}
        with tempfile.TemporaryDirectory() as folder:
            if not options.subtitles and (subtitles := fetched.details.subtitles_for(options)):
                chosen["subtitles"] = Path(folder, "subtitles")
                chosen["subtitles"].write_text(subtitles, encoding="utf-8")
            own = options.model_copy(update=chosen)
            video = analyze_video(fetched.path, own, source=source, progress=progress)
    except ConceptreeError as error:
        return failure(source, error), None
    fetched.details.add_to(video)
    return video, fetched.path


def demonstrations_in(folder: Path) -> list[Path]:
    """The videos, sound files and files of games under a folder."""
    return [file for file in files_in(folder) if has_media_suffix(file) or holds_games(file)]


def guarded(source: str, work: Callable[[], Iterable[Outcome]]) -> Iterator[Outcome]:
    try:
        yield from work()
    except ConceptreeError as error:
        yield failure(source, error)


def failure(source: str, error: ConceptreeError) -> Failure:
    message = error.message.encode(errors="replace").decode()
    return Failure(source=source, error=Notice(code=error.code, message=message))


def _inputs(given: AnyPath, split: str | None) -> list[tuple[Input, str]]:
    path, name = Path(given), os.fspath(given)
    if not path.is_dir():
        return [(path, name)]
    found: list[tuple[Input, str]]
    try:
        if is_collection(path):
            items = items_or_errors(path, split)
            found = [(item, item.id if isinstance(item, Item) else name) for item in items]
        else:
            found = [(file, str(file)) for file in demonstrations_in(path)]
    except ConceptreeError as error:
        return [(error, name)]
    what = f"item of the split {split}" if split and is_collection(path) else "video, game or item"
    return found or [(ConceptreeError("nothing_to_analyze", f"{name} has no {what}."), name)]


def _options(choices: Mapping[str, Any]) -> tuple[Options, dict[str | None, Spans]]:
    fields, named_spans = dict(choices), {}
    commentary, spans = fields.get("commentary"), fields.get("spans")
    if isinstance(commentary, Path):
        fields["commentary"] = read_text(commentary, Settings().max_text_bytes)
    elif isinstance(commentary, list | tuple):
        fields["commentary"] = exact_text(commentary)
    if isinstance(spans, str | os.PathLike):
        named_spans = read_spans(Path(fields.pop("spans")))
    if fields.get("checkpoint"):
        fields["checkpoint"] = os.fspath(fields["checkpoint"])
    try:
        return Options.model_validate(fields), named_spans
    except ValidationError as error:
        code = "bad_spans" if error.errors()[0]["loc"][0] == "spans" else "bad_option"
        raise ConceptreeError(code, f"{first_fault(error)}.") from error


def _spans_of(given: Path | Item, source: str, named: dict[str | None, Spans]) -> Spans:
    names = [source, None] if isinstance(given, Item) else [source, given.name, given.stem, None]
    if isinstance(given, Path) and len(named) == 1:
        names += named
    if spans := next((named[name] for name in names if name in named), None):
        return spans
    raise ConceptreeError("bad_spans", f"The file of spans has none for {source}.")
