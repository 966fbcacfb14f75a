"""What the code that analyses a file is given."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from conceptree.core.cache import Cache
from conceptree.core.hierarchy import VideoAnalysis
from conceptree.core.options import Options
from conceptree.core.progress import Progress
from conceptree_app.store.database import Store
from conceptree_app.store.tables import Kind


@dataclass(frozen=True)
class Job:
    """One run of one analysis. It may be killed at any moment, and run again elsewhere."""

    analysis_id: str
    owner: str
    kind: Kind
    source: str
    path: Path
    options: Options
    cache: Cache
    progress: Progress
    on_draft: Callable[[VideoAnalysis], None]
    store: Store
