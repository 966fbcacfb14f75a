import { useEffect, useState, useSyncExternalStore } from "react";
import { api, unwrap } from "../api/client";
import { byId, noticeSignOut } from "../api/queries";
import { Editor, type TreeStore } from "../hierarchy/editor";

const ROUTE = "/api/v1/analyses/{id}/concepts";

function treeStore(id: string): TreeStore {
  const under = (etag: string) => ({ params: { path: { id }, header: { "if-match": etag } } });
  return {
    read: () => unwrap(api.GET(ROUTE, byId(id))),
    write: (etag, concepts) =>
      unwrap(api.PUT(ROUTE, { ...under(etag), body: { concepts: [...concepts] } })),
    reset: (etag) => unwrap(api.DELETE(ROUTE, under(etag))),
  };
}

/** Editors whose work the server does not have yet. Coming back to the page finds them again. */
const unsaved = new Map<string, Editor>();

addEventListener("beforeunload", (event) => {
  if (unsaved.size) event.preventDefault();
});

async function openEditor(id: string) {
  const kept = unsaved.get(id);
  if (kept) return kept;
  const store = treeStore(id);
  const editor = new Editor(store, await store.read());
  editor.subscribe(() => {
    if (editor.state.status === "saved") unsaved.delete(id);
    else unsaved.set(id, editor);
    if (editor.state.error) noticeSignOut(editor.state.error);
  });
  return editor;
}

const never = () => () => {};

/** The editor of a finished analysis, once its tree has been read. */
export function useEditor(id: string, finished: boolean) {
  const [editor, setEditor] = useState<Editor>();
  const [error, setError] = useState<Error>();
  useEffect(() => {
    if (finished) openEditor(id).then(setEditor, setError);
  }, [id, finished]);
  useSyncExternalStore(editor?.subscribe ?? never, () => editor?.state);
  return { editor, error };
}
