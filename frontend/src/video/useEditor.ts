import { useEffect, useState, useSyncExternalStore } from "react";
import { api, unwrap } from "../api/client";
import { byId, noticeSignOut, refresh, regenerated } from "../api/queries";
import type { AnalysisDetail } from "../api/types";
import { Editor, type TreeStore, type Unsaved } from "../hierarchy/editor";
import type { Tree } from "../hierarchy/tree";
import { getDraft, setDraft } from "../shell/drafts";

const ROUTE = "/api/v1/analyses/{id}/concepts";

/** The server leaves cautions and pictures as they are, unless it is told that there are none. */
const toSave = (tree: Tree) =>
  tree.map((step) => ({
    ...step,
    cautions: step.cautions ?? [],
    picture: step.picture ?? null,
    children: step.children.map((action) => ({ ...action, picture: action.picture ?? null })),
  }));

function treeStore(id: string): TreeStore {
  const under = (etag: string) => ({ params: { path: { id }, header: { "if-match": etag } } });
  return {
    read: () => unwrap(api.GET(ROUTE, byId(id))),
    write: (etag, { concepts, ingredients }, amend) =>
      unwrap(
        api.PUT(ROUTE, {
          ...under(etag),
          body: { concepts: toSave(concepts), ingredients, amend },
        }),
      ),
    title: async (step) => (await regenerated(id, step)).title,
    reset: (etag) => unwrap(api.DELETE(ROUTE, under(etag))),
    restore: (etag, revision) =>
      unwrap(
        api.POST("/api/v1/analyses/{id}/revisions/{revision}/restore", {
          params: { ...under(etag).params, path: { id, revision } },
        }),
      ),
  };
}

/** Editors whose work the server does not have yet. Coming back to the page finds them again. */
const unsaved = new Map<string, Editor>();
const watchers = new Set<() => void>();
let changes = 0;

const draftOf = (id: string) => `edits ${id}`;

addEventListener("beforeunload", (event) => {
  unsaved.forEach((editor) => void editor.flush());
  if (unsaved.size) event.preventDefault();
});
addEventListener("pagehide", () => {
  for (const [id, editor] of unsaved) setDraft(draftOf(id), JSON.stringify(editor.unsaved()));
});

async function openEditor(id: string) {
  const kept = unsaved.get(id);
  if (kept) return kept;
  const store = treeStore(id);
  const editor = new Editor(store, await store.read());
  let basedOn = editor.saved.based_on;
  editor.subscribe(() => {
    if (editor.state.status !== "saved") unsaved.set(id, editor);
    else if (unsaved.delete(id)) setDraft(draftOf(id), null);
    if (editor.state.error) noticeSignOut(editor.state.error);
    // Another answer of the model's has other options and warnings too.
    if (basedOn !== editor.saved.based_on) void refresh();
    basedOn = editor.saved.based_on;
    changes++;
    watchers.forEach((watcher) => watcher());
  });

  const leftUnsaved = getDraft(draftOf(id));
  if (leftUnsaved) {
    setDraft(draftOf(id), null);
    editor.resume(JSON.parse(leftUnsaved) as Unsaved);
  }
  return editor;
}

function watch(watcher: () => void) {
  watchers.add(watcher);
  return () => watchers.delete(watcher);
}

/** The editors of these analyses that have work to save. */
export function useUnsaved(ids: string[] | "all") {
  useSyncExternalStore(watch, () => changes);
  return [...unsaved].flatMap(([id, editor]) => (ids === "all" || ids.includes(id) ? editor : []));
}

const never = () => () => {};

/** The editor of a finished analysis, once its tree has been read. */
export function useEditor({ id, status, revision }: AnalysisDetail) {
  const [editor, setEditor] = useState<Editor>();
  const [error, setError] = useState<Error>();
  const finished = status === "done";
  useEffect(() => {
    if (finished) openEditor(id).then(setEditor, setError);
  }, [id, finished]);
  useEffect(() => editor?.catchUp(revision), [editor, revision]);
  useSyncExternalStore(editor?.subscribe ?? never, () => editor?.state);
  return { editor, error };
}
