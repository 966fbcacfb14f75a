"""benchmarks/record.py, and the page that it writes."""

import runpy
import sys
from datetime import date
from pathlib import Path

import pytest

BENCHMARKS = Path(__file__).parents[2] / "benchmarks"
RECORD = runpy.run_path(str(BENCHMARKS / "record.py"))


def section(name, command):
    return f"How.\n\n<!-- {name} -->\n```sh\n{command}\n```\n\nold {name}\n\n<!-- /{name} -->\n"


@pytest.fixture
def record(tmp_path, monkeypatch):
    def run(text, *arguments):
        run.page.write_text(text, "utf-8")
        monkeypatch.setattr(sys, "argv", ["record.py", *arguments])
        RECORD["main"](run.page)
        return run.page.read_text("utf-8")

    run.page = tmp_path / "page.md"
    monkeypatch.setenv("DATA", str(tmp_path))
    return run


def test_a_report_replaces_its_own_section_alone(record):
    others = section("b", "false")
    page = record(section("a", r"printf '%s\n' $DATA/x '| y |' '| --- |' 'z\1'") + others, "a")
    assert page.startswith("How.\n\n<!-- a -->\n```sh\nprintf")
    assert "old a" not in page
    assert f"Recorded on {date.today()}, with `video-" in page
    report = "```text\n$DATA/x\n```\n\n| y |\n| --- |\n\n```text\nz\\1\n```"
    assert page.endswith(f"{report}\n\n<!-- /a -->\n{others}")
    assert record(page, "a") == page


def test_a_saved_report_is_recorded_without_a_run(record, tmp_path):
    (saved := tmp_path / "log").write_text("score 1", "utf-8")
    assert "score 1" in record(section("a", "false"), "a", "--report", str(saved))


@pytest.mark.parametrize("command", ["echo half; false\necho rest", "true", "echo $NOT_SET"])
def test_a_failed_run_leaves_the_figures(record, command):
    with pytest.raises(SystemExit, match="nothing is recorded"):
        record(section("a", command), "a")
    assert record.page.read_text("utf-8") == section("a", command)


def test_every_benchmark_has_a_section():
    commands = "".join(x["commands"] for x in RECORD["sections"](RECORD["PAGE"]).values())
    named = {word for word in commands.split() if word.endswith(".py")}
    scripts = {x.name for x in BENCHMARKS.glob("*.py") if '"__main__"' in x.read_text("utf-8")}
    assert named == {f"benchmarks/{name}" for name in scripts - {"record.py", "sweep.py"}}
