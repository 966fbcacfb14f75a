import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { Download, GraduationCap, LibraryBig, Rows3, SearchX, Trash2 } from "lucide-react";
import { useEffect, useState } from "react";
import { Link } from "wouter";
import { DeleteDialog } from "../analysis/DeleteDialog";
import { ExportDialog } from "../exports/ExportDialog";
import { api, unwrap } from "../api/client";
import { isWorking } from "../api/queries";
import type { AnalysisEntry } from "../api/types";
import { comparisonOf } from "../compare/address";
import { setDraft, useDraft } from "../shell/drafts";
import { useUrlParam } from "../shell/useUrlParam";
import { Empty, Failure, Loading } from "../ui";
import { EntryCard, UploadCard } from "./cards";
import { Example } from "./Example";
import { useTeach, useTeachings } from "./teaching";
import { useUploads } from "./uploads";

const PAGE = 48;
const POLL_MS = 1000;
const SELECTION = "library selection";

/** Kept with the tab, so that it is there again after a look at one of them. */
const setCheckedIds = (ids: Iterable<string>) => setDraft(SELECTION, [...ids].join(" ") || null);

function useEntries(q: string, kind: string | null, order: string | null, enabled = true) {
  const query = {
    q: q.trim() || undefined,
    kind: kind === "video" || kind === "chess" ? kind : undefined,
    order: order === "least_confident" ? order : "newest",
    limit: PAGE,
  } as const;
  return useInfiniteQuery({
    queryKey: ["analyses", query],
    enabled,
    queryFn: ({ pageParam: cursor, signal }) =>
      unwrap(api.GET("/api/v1/analyses", { params: { query: { ...query, cursor } }, signal })),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next_cursor,
    placeholderData: keepPreviousData,
    // One poll serves every job, where a stream each would use up the browser's connections.
    refetchInterval: ({ state }) =>
      state.data?.pages.some(({ items }) => items.some(isWorking)) && POLL_MS,
  });
}

/** Past analyses, and those on their way. */
export function Shelf() {
  const [words, setQ] = useUrlParam("title");
  const q = words ?? "";
  const [kind, setKind] = useUrlParam("kind");
  const [order, setOrder] = useUrlParam("order");
  const checkedIds = new Set(useDraft(SELECTION)?.split(" "));
  const [exporting, setExporting] = useState<AnalysisEntry[] | "all" | null>(null);
  const [deleting, setDeleting] = useState<AnalysisEntry[] | null>(null);
  const uploads = useUploads();
  const [teach, teaching] = [useTeach(), useTeachings(1).data?.items[0]];
  const list = useEntries(q, kind, order);
  // The order by confidence leaves out what has none yet, so the newest of those go first.
  const byConfidence = order === "least_confident";
  const newest = useEntries(q, kind, null, byConfidence).data?.pages[0]?.items ?? [];
  const unrated = byConfidence ? newest.filter(({ confidence }) => confidence === null) : [];
  const rated = newest.flatMap(({ id, confidence }) => (confidence === null ? [] : id)).join();
  const { refetch } = list;
  useEffect(() => {
    if (byConfidence) void refetch();
  }, [byConfidence, rated, refetch]);

  const listed = list.data?.pages.flatMap(({ items }) => items) ?? [];
  const entries = [...unrated, ...listed.filter(({ id }) => !unrated.some((it) => it.id === id))];
  const checked = entries.filter(({ id }) => checkedIds.has(id));
  const finished = checked.filter(({ status }) => status === "done");
  const videos = finished.filter(({ kind }) => kind === "video");
  const filtered = Boolean(q || kind || order);
  const empty = list.isSuccess && !entries.length && !uploads.length;

  function toggle(id: string) {
    const next = new Set(checkedIds);
    if (!next.delete(id)) next.add(id);
    setCheckedIds(next);
  }

  if (empty && !filtered && !list.isPlaceholderData) {
    return (
      <>
        <Example />
        <Empty icon={LibraryBig} title="Your library is empty">
          What you analyse is kept here. To add a folder from a terminal, run{" "}
          <code>conceptree add FOLDER</code>.
        </Empty>
      </>
    );
  }
  return (
    <section className="stack" aria-labelledby="shelf">
      <div className="shelf-bar row wrap">
        <h2 id="shelf">Library</h2>
        <input
          type="search"
          aria-label="Filter by title"
          placeholder="Filter by title"
          value={q}
          onChange={(event) => setQ(event.target.value)}
        />
        <select
          aria-label="Kind"
          value={kind ?? ""}
          onChange={(event) => setKind(event.target.value)}
        >
          <option value="">Everything</option>
          <option value="video">Videos</option>
          <option value="chess">Chess</option>
        </select>
        <select
          aria-label="Order"
          value={order ?? ""}
          onChange={(event) => setOrder(event.target.value)}
        >
          <option value="">Newest first</option>
          <option value="least_confident">Least confident first</option>
        </select>
        <button className="button" onClick={() => setExporting("all")}>
          <Download /> Export all
        </button>
      </div>
      {teaching ? (
        <div className="row wrap small">
          <Link className="row grow" href={`/teachings/${teaching.id}`}>
            <GraduationCap /> Review what was labelled like your corrections
          </Link>
          <Link href="/teachings">All teachings</Link>
        </div>
      ) : (
        entries.some(({ edited, kind }) => edited && kind === "video") && (
          <p className="row small muted">
            <GraduationCap /> Select the videos that you have corrected, to label the others like
            them.
          </p>
        )
      )}
      {list.error && <Failure error={list.error} retry={list.refetch} />}
      {list.isPending && <Loading />}
      {empty && (
        <Empty icon={SearchX} title="Nothing here matches">
          {q && (
            <Link href={`/search?q=${encodeURIComponent(q)}`}>
              Look inside the videos for “{q}”
            </Link>
          )}
        </Empty>
      )}
      <ul className="shelf bare-list">
        {uploads.map((upload) => (
          <UploadCard key={upload.key} upload={upload} />
        ))}
        {entries.map((entry) => (
          <EntryCard
            key={entry.id}
            entry={entry}
            checked={checkedIds.has(entry.id)}
            onCheck={() => toggle(entry.id)}
            onExport={() => setExporting([entry])}
            onDelete={() => setDeleting([entry])}
          />
        ))}
      </ul>
      {list.hasNextPage && (
        <button
          className="button"
          disabled={list.isFetchingNextPage}
          onClick={() => void list.fetchNextPage()}
        >
          Show more
        </button>
      )}
      {checked.length > 0 && (
        <div className="bulk-bar card row wrap" role="group" aria-label="Selected analyses">
          <b>{checked.length} selected</b>
          <button
            className="button quiet"
            onClick={() => setCheckedIds(entries.map(({ id }) => id))}
          >
            Select all
          </button>
          <button className="button quiet" onClick={() => setCheckedIds([])}>
            Clear
          </button>
          <button className="button" onClick={() => setDeleting(checked)}>
            <Trash2 /> Delete
          </button>
          {videos.length > 0 && (
            <button
              className="button"
              disabled={teach.isPending}
              onClick={() => teach.mutate(videos)}
            >
              <GraduationCap /> Label the others like these
            </button>
          )}
          {videos.length > 1 && (
            <Link className="button" href={comparisonOf(videos.toReversed())}>
              <Rows3 /> Compare
            </Link>
          )}
          <button
            className="button primary"
            disabled={!finished.length}
            onClick={() => setExporting(finished)}
          >
            <Download /> Export
          </button>
          {teach.error && <Failure error={teach.error} />}
        </div>
      )}
      {exporting && <ExportDialog analyses={exporting} onClose={() => setExporting(null)} />}
      {deleting && <DeleteDialog analyses={deleting} onClose={() => setDeleting(null)} />}
    </section>
  );
}
