"""Chess games: reading them, naming their openings, and finding their concepts."""

from conceptree.games.analysis import analyze_games, analyze_moves
from conceptree.games.files import is_game_file
from conceptree.games.labels import LabelledGame, label_games, label_moves

__all__ = [
    "LabelledGame",
    "analyze_games",
    "analyze_moves",
    "is_game_file",
    "label_games",
    "label_moves",
]
