import { useMutation } from "@tanstack/react-query";
import { useEffect } from "react";
import { api, unwrap } from "../api/client";
import { byId, refresh } from "../api/queries";
import { titleOf } from "../api/title";
import type { AnalysisEntry } from "../api/types";
import { getDraft, setDraft, useDraft } from "../shell/drafts";

export const LONGEST_TITLE = 300;

/** An analysis's title. A new one is kept, also through a reload, until the server has it. */
export function useRename(entry: AnalysisEntry) {
  const { id } = entry;
  const name = `title ${id}`;
  const unsaved = useDraft(name);
  const { mutate, error } = useMutation({
    scope: { id: name },
    async mutationFn(title: string) {
      const request = { ...byId(id), body: { title }, keepalive: true };
      await unwrap(api.PATCH("/api/v1/analyses/{id}", request));
      await refresh();
      if (getDraft(name) === title) setDraft(name, null);
    },
  });
  useEffect(() => {
    if (unsaved !== null) mutate(unsaved);
  }, [unsaved, mutate]);

  return {
    title: unsaved ?? titleOf(entry),
    rename: (title: string) => setDraft(name, title),
    failure: error &&
      unsaved !== null && {
        error: { message: `The title is not saved. ${error.message}` },
        retry: () => mutate(unsaved),
      },
  };
}
