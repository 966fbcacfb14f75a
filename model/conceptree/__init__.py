"""See the structure of a demonstration: `conceptree.analyze("pasta.mp4")`.

The names in `__all__`, and `conceptree.exports`, are the public interface.
"""

import os
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from conceptree.core.errors import ConceptreeError
    from conceptree.core.hierarchy import Analysis, Concept, Failure, GameAnalysis, VideoAnalysis
    from conceptree.pipeline import analyze, analyze_all

# Before any of our modules can import these libraries, which read it only then.
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

__all__ = [
    "Analysis",
    "Concept",
    "ConceptreeError",
    "Failure",
    "GameAnalysis",
    "VideoAnalysis",
    "analyze",
    "analyze_all",
]


def __getattr__(name: str) -> object:
    # On first use, since the decoder's child process and `--help` both import this package.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    home = {"ConceptreeError": "core.errors", "analyze": "pipeline", "analyze_all": "pipeline"}
    return getattr(import_module(f"{__name__}.{home.get(name, 'core.hierarchy')}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
