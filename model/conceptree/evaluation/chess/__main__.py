"""The chess experiments: `python -m conceptree.evaluation.chess --help`. Each prints JSON."""

import argparse
import json
import sys
from pathlib import Path

from conceptree.core.checkpoint import find_checkpoint
from conceptree.core.errors import ConceptreeError
from conceptree.evaluation.chess import boundaries, labels, recurrence
from conceptree.evaluation.paper import openings
from conceptree.games.head import load_head
from conceptree.training.chess.data import read_sources

_EXPERIMENTS = {
    "labels": "names and confidence on the book's lines, and on games with Opening tags",
    "orders": "names of the book's positions, reached by move orders never seen",
    "boundaries": "how often learned boundaries fall where the name changes",
    "types": "how often the types of groups recur in other games",
    "families": "families of lines held out of training (trains a label head)",
    "paper": "the paper's label task, from concepts (trains a network)",
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m conceptree.evaluation.chess")
    commands = parser.add_subparsers(dest="experiment", required=True)
    for name, about in _EXPERIMENTS.items():
        command = commands.add_parser(name, help=about)
        if name == "paper":
            command.add_argument("table", type=Path, help="the paper's games, as CSV")
        elif name != "types":
            command.add_argument("sources", type=Path, nargs="+", help="as given to `train`")
        if name in ("labels", "boundaries", "types"):
            command.add_argument("--games", type=Path, required=True, help="a PGN to score on")
        if name in ("labels", "orders", "boundaries", "types"):
            command.add_argument("--checkpoint")
        if name not in ("labels", "types"):
            command.add_argument("--seed", type=int, default=0)
    try:
        print(json.dumps(_run(parser.parse_args()), indent=1))
    except ConceptreeError as error:
        sys.exit(error.message)


def _run(given: argparse.Namespace) -> object:
    if given.experiment == "paper":
        return openings.label_task(given.table, given.seed)
    if given.experiment == "types":
        return recurrence.of_types(given.games, given.checkpoint)
    data = read_sources(given.sources)
    if given.experiment == "families":
        return labels.held_out_families(data, given.seed)
    if given.experiment == "labels":
        return labels.tagged_games(data, given.games, given.checkpoint)
    checkpoint = find_checkpoint(given.checkpoint, "chess")
    if given.experiment == "orders":
        return labels.unseen_orders(data, load_head(checkpoint), given.seed)
    return boundaries.at_name_changes(data.named, given.games, checkpoint, given.seed)


if __name__ == "__main__":
    main()
