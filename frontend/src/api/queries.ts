import { MutationCache, QueryCache, QueryClient, useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { api, ApiError, unwrap } from "./client";
import type { AnalysisDetail, AnalysisEntry, Schemas } from "./types";

const POLL_MS = 1500;

export const rereadSession = () => void queryClient.invalidateQueries({ queryKey: ["session"] });

/** A session that has ended brings back the sign-in form. */
export function noticeSignOut(error: Error) {
  if (!(error instanceof ApiError) || error.status !== 401) return;
  if (error.code === "owner_changed") rereadSession();
  else queryClient.setQueryData(["session"], null);
}

export const queryClient = new QueryClient({
  queryCache: new QueryCache({ onError: noticeSignOut }),
  mutationCache: new MutationCache({ onError: noticeSignOut }),
  defaultOptions: {
    // The server is usually on this machine, and answers when the browser thinks itself offline.
    queries: {
      networkMode: "always",
      retry: (failures, error) => failures < 2 && error instanceof ApiError && error.status === 0,
    },
    mutations: { networkMode: "always" },
  },
});

export const byId = (id: string) => ({ params: { path: { id } } });

export const regenerated = (id: string, concept_id: string) =>
  unwrap(
    api.GET("/api/v1/analyses/{id}/concepts/{concept_id}/regenerated", {
      params: { path: { id, concept_id } },
    }),
  );

export const isWorking = ({ status }: Pick<AnalysisEntry, "status">) =>
  status === "queued" || status === "running";

/** The address that it was fetched from, unless it was uploaded. */
export const linkOf = ({ source }: Pick<AnalysisEntry, "source">) =>
  /^https?:\/\//i.test(source) ? source : undefined;

/** After a change to an analysis or to the library, read again whatever is on show. */
export const refresh = () =>
  queryClient.invalidateQueries({
    predicate: ({ queryKey }) => ["analysis", "analyses", "tree"].includes(queryKey[0] as string),
  });

/** One analysis, kept current while it is being worked on. */
export function useAnalysis(id: string | undefined) {
  const query = useQuery({
    queryKey: ["analysis", id],
    queryFn: () => unwrap(api.GET("/api/v1/analyses/{id}", byId(id!))),
    enabled: id !== undefined,
    // Events bring progress sooner, but a proxy may hold them back.
    refetchInterval: ({ state: { data } }) =>
      data &&
      (isWorking(data)
        ? 4 * POLL_MS
        : (data.playback === "preparing" || data.refinement !== null) && POLL_MS),
  });

  const working = query.data !== undefined && isWorking(query.data);
  useEffect(() => {
    if (!working) return;
    const queryKey = ["analysis", id];
    const events = new EventSource(`/api/v1/analyses/${id}/events`);
    let draftsSeen = 0;
    let stageSeen: string | undefined;
    events.onmessage = (message: MessageEvent<string>) => {
      const event = JSON.parse(message.data) as Schemas["AnalysisState"];
      const { status, progress, drafts } = event;
      if (isWorking(event)) {
        queryClient.setQueryData<AnalysisDetail>(queryKey, (old) =>
          old && isWorking(old) ? { ...old, status, progress } : old,
        );
      } else events.close();
      // A link's video comes with its title.
      const fetched = stageSeen === "link" && progress?.stage !== "link";
      if (!isWorking(event) || drafts > draftsSeen || fetched)
        void queryClient.invalidateQueries({ queryKey });
      draftsSeen = drafts;
      stageSeen = progress?.stage;
    };
    return () => events.close();
  }, [id, working]);

  return query;
}
