"""Any other benchmark, run once as it is and once for each value of a stage's threshold.

    python benchmarks/sweep.py boundaries.from_picture.same_step=0.03,0.06 -- video_quality DATA

A threshold is named by its module and its field, and several may be given. With no arguments, it
lists them all.
"""

import argparse
import importlib
import pkgutil
import runpy
import sys
from multiprocessing import get_context
from typing import Any, NamedTuple

_STAGES = ("features", "reading", "boundaries", "cooking", "captions", "video")


class Threshold(NamedTuple):
    module: str
    record: str
    field: str
    value: float


def thresholds_in(module: str) -> dict[str, Threshold]:
    """The fields of each record that a module both defines and holds with its defaults."""
    name = f"conceptree.{module}"
    return {
        field: Threshold(module, constant, field, value)
        for constant, record in vars(importlib.import_module(name)).items()
        if isinstance(record, tuple) and type(record).__module__ == name
        for field, value in getattr(record, "_field_defaults", {}).items()
        if isinstance(value, int | float)
    }


def every_threshold() -> dict[str, Threshold]:
    found = {}
    for stage in _STAGES:
        folder = importlib.import_module(f"conceptree.{stage}").__path__
        for module in pkgutil.walk_packages(folder, f"conceptree.{stage}."):
            for each in thresholds_in(module.name.removeprefix("conceptree.")).values():
                found[f"{each.module}.{each.field}"] = each
    return found


def changes_in(sweep: str) -> list[Threshold]:
    name, _, values = sweep.partition("=")
    module, _, field = name.rpartition(".")
    usual = thresholds_in(module)[field]
    return [usual._replace(value=type(usual.value)(value)) for value in values.split(",")]


def run(change: Threshold | None, command: list[str]) -> None:
    """In a new process, so that the record is changed before any other module has imported it."""
    if change:
        module = importlib.import_module(f"conceptree.{change.module}")
        record: Any = getattr(module, change.record)
        setattr(module, change.record, record._replace(**{change.field: change.value}))
    sys.argv = command
    runpy.run_module(command[0], run_name="__main__", alter_sys=True)


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("sweeps", nargs="*", metavar="NAME=VALUE,VALUE")
    end = arguments.index("--") if "--" in arguments else len(arguments)
    sweeps, command = parser.parse_args(arguments[:end]).sweeps, arguments[end + 1 :]
    if not arguments:
        print(*(f"{name}={x.value}" for name, x in every_threshold().items()), sep="\n")
        return
    if not command:
        parser.error("name a benchmark after --")
    changes: list[Threshold | None] = [None]
    for sweep in sweeps:
        try:
            changes += changes_in(sweep)
        except (ImportError, KeyError, ValueError):
            parser.error(f"{sweep} is no threshold with values. With no arguments, all are listed.")
    for change in changes:
        label = f"{change.module}.{change.field}={change.value}" if change else "as it is"
        print(label, flush=True)
        process = get_context("spawn").Process(target=run, args=(change, command))
        process.start()
        process.join()
        if process.exitcode:
            sys.exit(process.exitcode)


if __name__ == "__main__":
    main(sys.argv[1:])
