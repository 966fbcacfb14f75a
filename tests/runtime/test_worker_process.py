"""Work in other processes: CTranslate2 without PyTorch, and batches on every core."""

import json
import os
import subprocess
import sys
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from conceptree.core import cores
from conceptree.core.errors import ConceptreeError
from conceptree.core.settings import Settings
from conceptree.downloads.hub import reporting_to
from conceptree.reading.own.writer import Writer
from conceptree.runtime import worker_process
from conceptree.runtime.conversion import converted
from conceptree.video.loading import shipped_model
from tests.clips import spoken, write_clip
from tests.runtime import work

ANALYSIS = """
import json, sys, conceptree
sys.path.append(sys.argv[2])
from conceptree.runtime import worker_process
from tests.runtime.work import loaded
found = conceptree.analyze(sys.argv[1])
child = worker_process._idle.take()
child and worker_process._idle.keep(child)
there = sorted(worker_process.Call(loaded).result()) if child else None
print(json.dumps([found.model_dump(), sorted(loaded()), there]))
"""


@pytest.mark.models
@pytest.mark.programs
def test_no_process_holds_both_libraries_and_a_cached_video_needs_only_one(tmp_path, monkeypatch):
    (models := Settings().cache_dir / "models").mkdir(parents=True, exist_ok=True)
    (tmp_path / "models").symlink_to(models)
    monkeypatch.setenv("CONCEPTREE_CACHE_DIR", str(tmp_path))
    monkeypatch.setenv("CONCEPTREE_WHISPER_SIZE", "base")
    said = spoken("Now add the water to the rice, and boil it for ten minutes.")
    sound = write_clip(tmp_path / "a.m4a", [], sound=said)

    def run():
        command = [sys.executable, "-c", ANALYSIS, sound, Path(__file__).parents[2]]
        return json.loads(subprocess.check_output(command))

    first, here, there = run()
    assert first["concepts"][0]["children"][0]["caption_source"] == "generated"
    assert (here, there) == (["torch"], ["ctranslate2._ext"])
    assert run() == [first, ["torch"], None]


@pytest.mark.models
def test_a_conversion_leaves_ctranslate2s_compiled_half_unloaded(tmp_path, monkeypatch):
    monkeypatch.setenv("CONCEPTREE_CACHE_DIR", str(tmp_path))
    loaded = Path(converted("a", work.note_libraries), "loaded.json").read_text("utf-8").split()
    assert "torch" in loaded
    assert "ctranslate2._ext" not in loaded


@pytest.mark.parametrize(
    ("how", "error", "words"),
    [("crash", ConceptreeError, "out of memory"), ("fault", RuntimeError, "CUDA error")],
)
def test_the_process_is_kept_until_it_fails(how, error, words):
    first = worker_process.Call(os.getpid).result()
    assert worker_process.Call(os.getpid).result() == first != os.getpid()
    with pytest.raises(error, match=words):
        worker_process.Call(partial(work.fail, how)).result()
    assert not psutil.pid_exists(first)


def test_progress_can_stop_the_process():
    def stop(stage, fraction):
        raise KeyboardInterrupt(stage)

    process = worker_process.Call(os.getpid).result()
    with pytest.raises(KeyboardInterrupt, match="speech"):
        worker_process.Call(partial(work.endless, worker_process.report)).result(stop)
    assert not psutil.pid_exists(process)


@pytest.mark.models
def test_the_writer_reports_progress_on_long_speech(monkeypatch):
    def echo(work):
        return SimpleNamespace(result=lambda: [[(tokens, 1.0)] for tokens in work.args[1]])

    writer, told = Writer(shipped_model().reader.writer), []
    assert writer.model.folder  # converted, if need be, by the real process
    monkeypatch.setattr(worker_process, "Call", echo)
    prompts = [f"add {count} eggs" for count in range(640)]
    with reporting_to(lambda *news: told.append(news)):
        assert [answer.text for (answer,) in writer.answers(prompts, 1)] == prompts
    assert told == [("tree", 0.4), ("tree", 0.8)]


@pytest.mark.parametrize("helpers_die", [False, True])
def test_shared_work_comes_back_whole_and_in_order(monkeypatch, helpers_die):
    def batches():
        yield from range(30)
        raise ConceptreeError("bad_archive", "Cut short.")

    monkeypatch.setattr(cores, "cores", lambda: 3)
    before, found = set(psutil.Process().children()), []
    only_in = os.getpid() if helpers_die else None
    with pytest.raises(ConceptreeError, match="Cut short"):
        found.extend(cores.shared_out(batches(), lambda n: partial(work.square, n, only_in)))
    assert [(n, square) for n, (square, _) in found] == [(n, n**2) for n in range(30)]
    assert len({process for _, (_, process) in found}) == (1 if helpers_die else 3)
    assert set(psutil.Process().children()) <= before
