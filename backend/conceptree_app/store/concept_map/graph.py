"""An owner's concept types as a graph: what stands above, below, before and after each."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple, get_args

from sqlalchemy import select
from sqlalchemy.orm import Session

from conceptree.core.hierarchy import Level
from conceptree.facade.wording import acts_on_things, shared_activity, type_name
from conceptree_app.store.library.analyses import in_library
from conceptree_app.store.library_tables import IndexedConcept, RetypingRow
from conceptree_app.store.tables import AnalysisRow, Kind, MediaRow

Key = tuple[str, str]  # a scope, and a type within it
Relation = Literal["parents", "children", "before", "after"]

_OWNERS = 16  # whose graphs are kept


class Member(NamedTuple):
    """The columns of an indexed concept that the graph needs."""

    analysis_id: str
    concept_id: str
    level: Level
    checkpoint: str
    scope: str
    concept_type: str
    start: float
    end: float
    confidence: float
    caption: str
    caption_source: str

    @property
    def key(self) -> Key:
        return self.scope, self.concept_type


class _File(NamedTuple):
    analysis_id: str
    media_id: str
    kind: Kind
    has_picture: bool
    revision: int
    retyped: int | None


@dataclass(eq=False)
class TypeNode:
    """A type. Of several analyses of one file, only the newest that has the type counts."""

    key: Key
    checkpoint: str
    kind: Kind
    level: Level
    files: list[tuple[_File, list[Member]]] = field(default_factory=list)
    around: dict[Relation, Counter[Key]] = field(
        default_factory=lambda: {relation: Counter() for relation in get_args(Relation)}
    )

    @cached_property
    def count(self) -> int:
        return sum(len(members) for _, members in self.files)

    @cached_property
    def members(self) -> list[Member]:
        """The surest of each file first, and of those the ones with a picture."""
        ranked = [
            ((place, not file.has_picture, -member.confidence), member)
            for file, members in self.files
            for place, member in enumerate(sorted(members, key=lambda one: -one.confidence))
        ]
        return [member for _, member in sorted(ranked)]

    @cached_property
    def own_name(self) -> str:
        """Its owner's one wording of it; else the type's own name; else its commonest caption."""
        members = [member for _, members in self.files for member in members]
        written = any(member.caption_source == "user" for member in members)
        if written and len({member.caption for member in members}) == 1:
            return members[0].caption
        if name := type_name(self.key[1]):
            return name
        weights: dict[str, float] = defaultdict(float)
        for member in members:
            if member.caption_source != "none":
                weights[member.caption] += member.confidence
        return max(sorted(weights), key=weights.__getitem__, default=self.key[1])


class TypeGraph:
    """It is never changed once it is built, so threads need no lock."""

    def __init__(self, files: Sequence[_File], trees: dict[str, list[Member]]) -> None:
        self.videos = len({file.media_id for file in files if file.kind == "video"})
        self.nodes: dict[Key, TypeNode] = {}
        counted: dict[str, set[Key]] = defaultdict(set)
        for file in files:
            self._add(file, trees[file.analysis_id], counted[file.media_id])
        # The most widespread first.
        self.ranked = sorted(
            self.nodes.values(), key=lambda node: (-len(node.files), -node.count, node.key)
        )

    def neighbours(self, node: TypeNode, relation: Relation) -> list[tuple[TypeNode, int]]:
        """The commonest there first, and of those the most widespread."""
        found = [(self.nodes[key], count) for key, count in node.around[relation].items()]
        return sorted(found, key=lambda each: (-each[1], -len(each[0].files)))

    def related(self, node: TypeNode) -> list[TypeNode]:
        """Other types that do one of its acts to one of its things, the likest first."""
        ours = node.key[1]
        others = {other for pair in acts_on_things(ours) for other in self._by_activity[pair]}
        return sorted(
            others - {node},
            key=lambda other: (-shared_activity(ours, other.key[1]), -other.count, other.key),
        )

    @cached_property
    def _by_activity(self) -> dict[tuple[str, str], list[TypeNode]]:
        holders = defaultdict(list)
        for node in self.ranked:
            for pair in acts_on_things(node.key[1]):
                holders[pair].append(node)
        return holders

    def _add(self, file: _File, tree: Sequence[Member], counted: set[Key]) -> None:
        new: dict[Key, list[Member]] = defaultdict(list)
        for member in tree:
            if member.concept_type and member.key not in counted:
                new[member.key].append(member)
        for key, members in new.items():
            if key not in self.nodes:
                self.nodes[key] = TypeNode(key, members[0].checkpoint, file.kind, members[0].level)
            self.nodes[key].files.append((file, members))
        for member, relation, other in _relations(tree):
            if member.key in new and other.concept_type and other.key != member.key:
                self.nodes[member.key].around[relation][other.key] += 1
        counted.update(new)


def _relations(tree: Sequence[Member]) -> Iterator[tuple[Member, Relation, Member]]:
    step = None
    for member in tree:
        if member.level == "high":
            step = member
        elif step:
            yield step, "children", member
            yield member, "parents", step
    for level in get_args(Level):
        for first, second in pairwise(member for member in tree if member.level == level):
            yield first, "after", second
            yield second, "before", first


def graph_of(session: Session, owner: str) -> TypeGraph:
    """Built again only when an analysis has come, gone or changed. Commit a change first."""
    mine = in_library(owner), AnalysisRow.status == "done"
    state = select(AnalysisRow.id, AnalysisRow.media_id, AnalysisRow.kind, MediaRow.has_picture)
    state = state.add_columns(AnalysisRow.revision, RetypingRow.passes)
    state = state.join(MediaRow).outerjoin(RetypingRow).where(*mine)
    newest_first = state.order_by(AnalysisRow.created_at.desc(), AnalysisRow.id)
    files = [_File._make(row) for row in session.connection().execute(newest_first)]
    kept = _kept(session.get_bind(), owner)
    for then, graph in kept:
        if then == files:
            return graph
    # Read after the revisions: the graph may then be newer than they say, but never older.
    concepts = select(*(getattr(IndexedConcept, name) for name in Member._fields))
    trees: dict[str, list[Member]] = defaultdict(list)
    for row in session.connection().execute(concepts.join(AnalysisRow).where(*mine)):
        trees[row[0]].append(Member._make(row))
    for tree in trees.values():
        tree.sort(key=lambda member: (member.start, member.level))  # a step before its actions
    graph = TypeGraph(files, trees)
    kept[:] = [(files, graph)]
    return graph


@lru_cache(maxsize=_OWNERS)
def _kept(database: Hashable, owner: str) -> list[tuple[list[_File], TypeGraph]]:
    return []
