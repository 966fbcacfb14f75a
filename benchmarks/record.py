"""Run a benchmark, and put its report in place of its section of docs/measurements.md.

    DATA=FOLDER python benchmarks/record.py caption_quality [video_quality ...]

A section lies between `<!-- NAME -->` and `<!-- /NAME -->`, and opens with the commands that fill
it. If one of them fails, the page stays as it was.
"""

import argparse
import os
import re
import subprocess
import sys
from datetime import date
from itertools import groupby
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs" / "measurements.md"
SECTION = re.compile(
    r"<!-- (?P<name>\w+) -->\n```sh\n(?P<commands>.*?)```\n(?P<report>.*?)<!-- /(?P=name) -->",
    re.DOTALL,
)


def sections(page: Path) -> dict[str, re.Match[str]]:
    return {found["name"]: found for found in SECTION.finditer(page.read_text("utf-8"))}


def run(commands: str) -> str:
    """What the commands print, run with this Python."""
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    done = subprocess.run(
        ["sh", "-euc", commands],
        cwd=ROOT,
        env=os.environ | {"PATH": path},
        stdout=subprocess.PIPE,
        encoding="utf-8",
    )
    print(done.stdout, end="")
    if done.returncode:
        sys.exit(f"This failed, so nothing is recorded:\n{commands}")
    return done.stdout


def conditions() -> str:
    import torch  # only now, so that no benchmark shares the machine's memory with it

    from conceptree.core.checkpoint import find_checkpoint

    video, chess = find_checkpoint(None, "video"), find_checkpoint(None, "chess")
    processor = torch.cpu.get_capabilities()["cpu_name"]
    return (
        f"Recorded on {date.today()}, with `{video.id}` and `{chess.id}`. "
        f"Processor: {processor}, {os.cpu_count()} cores."
    )


def as_markdown(report: str) -> str:
    """Tables stay tables, and all else is kept as it was printed."""
    blocks = []
    for is_table, lines in groupby(report.splitlines(), lambda line: line.startswith("|")):
        if text := "\n".join(lines).strip("\n"):
            blocks.append(text if is_table else f"```text\n{text}\n```")
    return "\n\n".join(blocks)


def record(page: Path, name: str, report: str) -> None:
    if not report.strip():
        sys.exit(f"{name} printed nothing, so nothing is recorded.")
    if data := os.environ.get("DATA"):
        report = report.replace(data, "$DATA")
    written = f"\n{conditions()}\n\n{as_markdown(report)}\n\n"
    section = sections(page)[name]  # read only now: the page may have changed during the run
    start, end = section.span("report")
    page.write_text(section.string[:start] + written + section.string[end:], "utf-8", newline="\n")


def main(page: Path = PAGE) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="+", choices=list(sections(page)))
    parser.add_argument(
        "--report", type=Path, help="run nothing: this file has what it printed here today"
    )
    arguments = parser.parse_args()
    if arguments.report and len(arguments.names) > 1:
        parser.error("--report is one section's")
    if data := os.environ.get("DATA"):
        os.environ["DATA"] = str(Path(data).resolve())  # the commands run in the repository
    for name in arguments.names:
        if arguments.report:
            record(page, name, arguments.report.read_text("utf-8"))
        else:
            record(page, name, run(sections(page)[name]["commands"]))


if __name__ == "__main__":
    main()
